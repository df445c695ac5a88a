return dofile("shared/leak.lua").scenario {
    folder = "library",
    title = "Library",
    summary = "A library keeps the Context that it is handed.",
    fix = "The fix hands it the application's Context.",
}
