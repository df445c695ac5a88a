return dofile("shared/leak.lua").scenario {
    folder = "task",
    title = "AsyncTask",
    summary = "A live thread holds its task, and that its Activity.",
    fix = "The fix cancels the task, whose loop then ends.",
}
