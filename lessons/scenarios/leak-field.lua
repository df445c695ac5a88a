return dofile("shared/leak.lua").scenario {
    folder = "field",
    title = "Static field",
    summary = "A class is a root, and keeps alive what its static fields hold.",
    fix = "The fix clears the field in onDestroy.",
}
