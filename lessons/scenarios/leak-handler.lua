return dofile("shared/leak.lua").scenario {
    folder = "handler",
    title = "Handler",
    summary = "A delayed message holds its Handler, and that its Activity.",
    fix = "The fix removes its messages in onDestroy.",
}
