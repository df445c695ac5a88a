return {
    title = "Last resort",
    summary = "The low-memory killer spares persistent apps. The kernel's OOM killer does not.",
    apps = {
        { name = "notes", activity = "apps.notes.Notes" },
        { name = "camera", activity = "apps.camera.Camera", persistent = true },
    },
    ---@param phone Device
    play = function(phone)
        phone:launch("notes")
        phone:launch("camera", "camera is persistent. Its adj is under every minfree level's.")
        repeat
            phone:tap("record", [[The OOM killer acts only when nothing can be reclaimed. Badness is
                the pages that a process holds, plus adj thousandths of all memory.]])
        until not phone:app("camera").running
    end,
}
