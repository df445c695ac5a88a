return {
    title = "Handler",
    summary = "A delayed message holds its Handler, and that its Activity.",
    apps = {
        { name = "leaky", activity = "leaks.handler.Leaky" },
        { name = "fixed", activity = "leaks.handler.Fixed" },
    },
    ---@param phone Device
    play = function(phone)
        for _, app in ipairs { "leaky", "fixed" } do
            phone:launch(app, "Press 4 to watch. The Java is in lessons/android/leaks/handler.")
            for _ = 1, 3 do
                phone:rotate("Turning the screen destroys the Activity, and makes another.")
            end
            phone:wait(6, "The watcher waits five seconds, collects, and traces what is left.")
        end
        phone:home("The fix removes its messages in onDestroy.")
    end,
}
