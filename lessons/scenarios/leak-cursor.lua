return {
    title = "Cursor",
    summary = "An unclosed Cursor holds native memory until it is finalized.",
    apps = {
        { name = "leaky", activity = "leaks.cursor.Leaky" },
        { name = "fixed", activity = "leaks.cursor.Fixed" },
    },
    ---@param phone Device
    play = function(phone)
        for _, app in ipairs { "leaky", "fixed" } do
            phone:launch(app, "Press 4 to watch. The Java is in lessons/android/leaks/cursor.")
            for _ = 1, 3 do
                phone:rotate("Turning the screen destroys the Activity, and makes another.")
            end
            phone:wait(6, "The watcher waits five seconds, collects, and traces what is left.")
        end
        phone:home("The fix closes it, with try-with-resources.")
    end,
}
