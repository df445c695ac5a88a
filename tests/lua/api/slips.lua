-- each slip in a call is named, and leaves the machine fit for use
local file = arg[1] .. "/Sum.class"
local vm = twinvm.load(file)

local function refused(words, call, ...)
    local has_run, reason = pcall(call, ...)
    assert(not has_run and tostring(reason):find(words, 1, true), reason)
end

refused("a program is a path or a table", twinvm.load, 7)
refused("give one of 'file' and 'snippet'", twinvm.load, {})
refused("a field has no name", twinvm.load, { file })
refused("'gc' should be a string, not a number", twinvm.load, { file = file, gc = 1 })
refused("'seed' should be a whole number", twinvm.load, { file = file, seed = 0.5 })
refused("no line of the program has", vm.run_to, vm, "absent")
refused("the program has no class Absent", vm.statics, vm, "Absent")
refused("no code for a method absent", vm.code, vm, "absent")
refused("no live thread has that number", vm.frame, vm, "stack", 9)
refused("a count cannot be negative", vm.step, vm, -1)

assert(vm:run() == "ended" and vm:output() == "27\n")
assert(vm:next() == nil and vm:path(12345) == nil and vm:reach(12345) == "freed")
assert(vm:history() > 0)
