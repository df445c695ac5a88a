-- objects, statics, hooks, events and the collector's steps can be read
local vm = twinvm.load { file = arg[1] .. "/Chain.class", gc = "mark-sweep" }
assert(vm:statics("Chain").head == nil)
local made = 0
vm:on("new Chain", function()
    made = made + 1
end)
vm:set { gc_steps = true }
vm:run("gc")
assert(made == 3 and #vm:objects("Chain") == 3)

local head = vm:object(vm:statics("Chain").head)
assert(head.class == "Chain" and head.fields.size == -3 and head.bytes == 32)
assert(vm:object(head.fields.next).fields.size == -2)
local parts = vm:object(head.fields.parts).fields
assert(parts.length == 2 and parts[1] == 1.5)

local garbage = vm:histogram().Chain.garbage
assert(garbage.objects == 1 and garbage.bytes == 32 and vm:reach(head.id) == "strong")
local path = vm:path(head.fields.next)
assert(path.root == "static Chain.head" and path[1] == head.id and #path == 2)
assert(vm:retained(head.fields.parts).bytes == vm:object(head.fields.parts).bytes)
assert(vm:leak_trace(head.fields.next, "stale"):find("Leaking: YES %(stale%)"))
assert(#vm:roots() > 0 and vm:class("Chain").status == "initialised")

local sentence = vm:heap().collection.next
vm:step(5)
vm:back(5)
assert(vm:heap().collection.next == sentence and #vm:events("gc") == 0)
vm:move("finish")
assert(vm:heap().collection == nil and #vm:objects("Chain") == 2 and #vm:events("gc") == 1)

local events = {}
for _, event in ipairs(vm:events("classes")) do
    events[#events + 1] = event.text
end
assert(table.concat(events, "\n"):find("load Chain\n.*verify Chain.main\n.*resolve Chain.head"))
