return {
    title = "AsyncTask",
    summary = "A live thread holds its task, and that its Activity.",
    apps = {
        { name = "leaky", activity = "leaks.task.Leaky" },
        { name = "fixed", activity = "leaks.task.Fixed" },
    },
    ---@param phone Device
    play = function(phone)
        for _, app in ipairs { "leaky", "fixed" } do
            phone:launch(app, "Press 4 to watch. The Java is in lessons/android/leaks/task.")
            for _ = 1, 3 do
                phone:rotate("Turning the screen destroys the Activity, and makes another.")
            end
            phone:wait(6, "The watcher waits five seconds, collects, and traces what is left.")
        end
        phone:home("The fix cancels the task, whose loop then ends.")
    end,
}
