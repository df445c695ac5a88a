return {
    title = "Inner class",
    summary = "A long-lived inner object holds its outer one, by this$0.",
    apps = {
        { name = "leaky", activity = "leaks.inner.Leaky" },
        { name = "fixed", activity = "leaks.inner.Fixed" },
    },
    ---@param phone Device
    play = function(phone)
        for _, app in ipairs { "leaky", "fixed" } do
            phone:launch(app, "Press 4 to watch. The Java is in lessons/android/leaks/inner.")
            for _ = 1, 3 do
                phone:rotate("Turning the screen destroys the Activity, and makes another.")
            end
            phone:wait(6, "The watcher waits five seconds, collects, and traces what is left.")
        end
        phone:home("The fix makes the class static.")
    end,
}
