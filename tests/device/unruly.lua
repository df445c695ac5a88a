return {
    title = "A student's app",
    file = "Unruly.java",
    apps = {
        { name = "notes", activity = "apps.notes.Notes" },
        { name = "mine", activity = "Unruly" },
    },
    play = function(phone)
        phone:launch("notes")
        for _, label in ipairs { "shout", "babble", "absent", "finish" } do
            phone:launch("mine")
            phone:tap(label)
        end
        phone:wait(6)
        for _, label in ipairs { "thread", "fill", "spin" } do
            phone:launch("mine")
            phone:tap(label)
        end
    end,
}
