return {
    title = "Animator",
    summary = "An endless animation holds a View, and that its Activity.",
    apps = {
        { name = "leaky", activity = "leaks.animator.Leaky" },
        { name = "fixed", activity = "leaks.animator.Fixed" },
    },
    ---@param phone Device
    play = function(phone)
        for _, app in ipairs { "leaky", "fixed" } do
            phone:launch(app, "Press 4 to watch. The Java is in lessons/android/leaks/animator.")
            for _ = 1, 3 do
                phone:rotate("Turning the screen destroys the Activity, and makes another.")
            end
            phone:wait(6, "The watcher waits five seconds, collects, and traces what is left.")
        end
        phone:home("The fix cancels it in onDestroy.")
    end,
}
