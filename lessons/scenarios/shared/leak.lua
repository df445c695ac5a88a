-- Makes the scenario for one kind of leak: the same turns of the screen, done first to an app that
-- leaks and then to its fix.

---@class LeakStory
---@field folder string Under lessons/android/leaks.
---@field title string
---@field summary string
---@field fix string What the fixed app does.
---@field native_bitmaps? boolean

local leak = {}

---@param phone Device
function leak.rotate_and_wait(phone)
    for _ = 1, 3 do
        phone:rotate("Turning the screen destroys the Activity, and makes another.")
    end
    phone:wait(6, "The watcher waits five seconds, collects, and traces what is left.")
end

---@param phone Device
---@param app string
---@param folder string
function leak.try(phone, app, folder)
    phone:launch(app, ("Press 4 to watch. The Java is in lessons/android/leaks/%s."):format(folder))
    leak.rotate_and_wait(phone)
end

---@param story LeakStory
---@return Scenario
function leak.scenario(story)
    return {
        title = story.title,
        summary = story.summary,
        native_bitmaps = story.native_bitmaps,
        apps = {
            { name = "leaky", activity = ("leaks.%s.Leaky"):format(story.folder) },
            { name = "fixed", activity = ("leaks.%s.Fixed"):format(story.folder) },
        },
        play = function(phone)
            leak.try(phone, "leaky", story.folder)
            leak.try(phone, "fixed", story.folder)
            phone:home(story.fix)
        end,
    }
end

return leak
