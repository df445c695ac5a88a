-- hand-written twins keep in step until they differ, and dex runs on one core
local function pair(args)
    return twinvm.load { file = arg[1] .. "/Sum.class", twin = "tests/lua/Sum.smali", args = args }
end

local vm = pair {}
vm:run("sum")
vm:step(2)
assert(vm:next().mnemonic == "iadd" and vm:next("register").mnemonic == "add-int/2addr")
vm:step()
assert(vm:next().mnemonic == "ireturn" and vm:next("register").mnemonic == "return")
assert(vm:run() == "ended" and vm:twins() == "in step" and vm:status("register") == 0)

vm = pair { "differ" }
vm:run(function()
    return vm:output() ~= ""
end)
assert(vm:twins() == "parted")
assert(vm:run() == "ended" and vm:status("register") == 0 and vm:output() == "27\n")
vm:set { core = "register" }
assert(vm:output() == "28\n")
vm:set { core = "both" }
vm:go("Sum.java:3")
assert(vm:twins() == "in step" and vm:frame("register").slots[1].value == 21)

vm = twinvm.load "tests/lua/Sum.smali"
assert(vm:go(4) == "arrived" and vm:next().mnemonic == "add-int/2addr")
assert(vm:back() == "arrived" and vm:next().mnemonic == "invoke-static")
assert(not pcall(vm.frame, vm, "stack"))
