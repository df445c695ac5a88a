return dofile("shared/leak.lua").scenario {
    folder = "collection",
    title = "Collection",
    summary = "A long-lived list holds Views, and each View its Activity.",
    fix = "The fix removes what it added.",
}
