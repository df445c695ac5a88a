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
        local function rotate_and_wait()
            for _ = 1, 3 do
                phone:rotate("Turning the screen destroys the Activity, and makes another.")
            end
            phone:wait(6, "The watcher waits five seconds, collects, and traces what is left.")
        end
        phone:launch("leaky", "Press 4 to watch. The Java is in lessons/android/leaks/webview.")
        rotate_and_wait()
        phone:launch("fixed")
        phone:tap("open", [[The fix shows the page in a process of its own, and destroys each
            WebView.]])
        rotate_and_wait()
        phone:back("That process has ended, and even the engine's memory is free again.")
    end,
}
