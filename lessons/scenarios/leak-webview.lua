local leak = dofile("shared/leak.lua")

return {
    title = "WebView",
    summary = "A browser engine holds its views, and stays loaded until its process ends.",
    apps = {
        { name = "leaky", activity = "leaks.webview.Leaky" },
        { name = "fixed", activity = "leaks.webview.Fixed" },
        { name = "fixed:web", activity = "leaks.webview.Fixed$Page" },
    },
    ---@param phone Device
    play = function(phone)
        leak.try(phone, "leaky", "webview")
        phone:launch("fixed")
        phone:tap("open", [[The fix shows the page in a process of its own, and destroys each
            WebView.]])
        leak.rotate_and_wait(phone)
        phone:back("That process has ended, and even the engine's memory is free again.")
    end,
}
