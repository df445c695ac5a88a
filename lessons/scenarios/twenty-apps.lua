local kinds = { "notes.Notes", "mail.Mail", "game.Game", "gallery.Gallery", "music.Music" }
local apps = {}
for i = 1, 20 do
    local kind = kinds[(i - 1) % #kinds + 1]
    apps[i] = { name = kind:match("%l+") .. (i + #kinds - 1) // #kinds, activity = "apps." .. kind }
end

return {
    title = "Twenty apps",
    summary = "Twenty machines at once, in far less RAM than their RSS adds up to.",
    ram = 96,
    apps = apps,
    ---@param phone Device
    play = function(phone)
        for _, app in ipairs(apps) do
            phone:launch(app.name, [[Each is a machine of its own. Enter opens the one that is
                picked.]])
        end
    end,
}
