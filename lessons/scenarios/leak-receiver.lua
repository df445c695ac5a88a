return dofile("shared/leak.lua").scenario {
    folder = "receiver",
    title = "Receiver",
    summary = "A receiver that is never unregistered holds its Activity.",
    fix = "The fix unregisters it in onDestroy.",
}
