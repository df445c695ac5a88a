return dofile("shared/leak.lua").scenario {
    folder = "animator",
    title = "Animator",
    summary = "An endless animation holds a View, and that its Activity.",
    fix = "The fix cancels it in onDestroy.",
}
