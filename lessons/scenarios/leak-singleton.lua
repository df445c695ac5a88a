return {
    title = "Singleton",
    summary = "A singleton keeps the Context that it was first given.",
    apps = {
        { name = "leaky", activity = "leaks.singleton.Leaky" },
        { name = "fixed", activity = "leaks.singleton.Fixed" },
    },
    ---@param phone Device
    play = function(phone)
        for _, app in ipairs { "leaky", "fixed" } do
            phone:launch(app, "Press 4 to watch. The Java is in lessons/android/leaks/singleton.")
            for _ = 1, 3 do
                phone:rotate("Turning the screen destroys the Activity, and makes another.")
            end
            phone:wait(6, "The watcher waits five seconds, collects, and traces what is left.")
        end
        phone:home("The fix gives it the application's Context.")
    end,
}
