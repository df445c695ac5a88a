return dofile("shared/leak.lua").scenario {
    folder = "cursor",
    title = "Cursor",
    summary = "An unclosed Cursor holds native memory until it is finalized.",
    fix = "The fix closes it, with try-with-resources.",
}
