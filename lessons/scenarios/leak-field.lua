return {
    title = "Static field",
    summary = "A class is a root, and so is what its static fields hold.",
    apps = {
        { name = "leaky", activity = "leaks.field.Leaky" },
        { name = "fixed", activity = "leaks.field.Fixed" },
    },
    ---@param phone Device
    play = function(phone)
        for _, app in ipairs { "leaky", "fixed" } do
            phone:launch(app, "Press 4 to watch. The Java is in lessons/android/leaks/field.")
            for _ = 1, 3 do
                phone:rotate("Turning the screen destroys the Activity, and makes another.")
            end
            phone:wait(6, "The watcher waits five seconds, collects, and traces what is left.")
        end
        phone:home("The fix clears the field in onDestroy.")
    end,
}
