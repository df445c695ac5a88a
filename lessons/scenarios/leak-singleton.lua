return dofile("shared/leak.lua").scenario {
    folder = "singleton",
    title = "Singleton",
    summary = "A singleton keeps the Context that it was first given.",
    fix = "The fix gives it the application's Context.",
}
