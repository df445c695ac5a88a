return dofile("shared/leak.lua").scenario {
    folder = "bitmap",
    title = "Bitmap",
    summary = "A cache holds pixels, which are native here, as from Android 8.",
    native_bitmaps = true,
    fix = "The fix drops the Bitmap, and recycles it.",
}
