-- What a device counts of an app, and the limits on what it keeps.
local phone = twinvm.device {
    file = "tests/device/Unruly.java",
    apps = { { name = "mine", activity = "Unruly" } },
}
phone:launch("mine")
phone:tap("count")
local counted = phone:methods("mine")["Unruly.countDown"]
assert(counted.calls == 1 and counted.back_edges == 99)

phone:tap("cursors")
assert(#phone:leaks("mine") == 1000)

local before = #phone:log()
phone:tap("shout")
local shouted = 0
for _, line in ipairs { table.unpack(phone:log(), before + 1) } do
    shouted = shouted + (line.text:find("^\27") and 1 or 0)
end
assert(shouted == 200, shouted)

for _ = 1, 500 do
    phone:tap("shout")
end
local log = phone:log()
assert(#log == 100001 and log[#log].text == "the log is full")
