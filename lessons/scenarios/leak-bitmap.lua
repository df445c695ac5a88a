return {
    title = "Bitmap",
    summary = "A cache holds pixels, which are native here, as from Android 8.",
    native_bitmaps = true,
    apps = {
        { name = "leaky", activity = "leaks.bitmap.Leaky" },
        { name = "fixed", activity = "leaks.bitmap.Fixed" },
    },
    ---@param phone Device
    play = function(phone)
        for _, app in ipairs { "leaky", "fixed" } do
            phone:launch(app, "Press 4 to watch. The Java is in lessons/android/leaks/bitmap.")
            for _ = 1, 3 do
                phone:rotate("Turning the screen destroys the Activity, and makes another.")
            end
            phone:wait(6, "The watcher waits five seconds, collects, and traces what is left.")
        end
        phone:home("The fix drops the Bitmap, and recycles it.")
    end,
}
