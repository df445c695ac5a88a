-- the register core runs add-int when the stack core runs iadd
local vm = twinvm.load(arg[1] .. "/Sum.class")
assert(vm:run("sum") == "arrived")
local before = vm:counts("register").executed
for _, mnemonic in ipairs { "iload_0", "iload_1", "iadd" } do
    assert(vm:next().mnemonic == mnemonic)
    assert(vm:next("register").mnemonic == "add-int" and vm:counts("register").executed == before)
    vm:step()
end
assert(vm:frame().operands[1].value == 27 and vm:frame("register").slots[1].value == 27)
assert(#vm:frames() == 2 and vm:frames()[2].method == "Sum.main")
assert(#vm:code("sum") == 4 and vm:code("Sum.sum").bytes == 4)

local position = vm:position()
assert(vm:peek(function()
    vm:run()
    return vm:output()
end) == "27\n")
assert(vm:position() == position and vm:output() == "")

vm:set { core = "register" }
assert(vm:run() == "ended" and vm:status("register") == 0 and vm:status("stack") == nil)
assert(vm:twins() == "apart")
vm:set { core = "both" }
vm:back()
assert(vm:twins() == "in step" and vm:next("register").mnemonic == "add-int")

vm:go("Sum.java:8")
vm:set { library = true }
vm:run(function()
    return vm:frame().method == "PrintStream.println"
end)
assert(vm:frame("register").method == "PrintStream.println")
vm:back()
assert(vm:next().mnemonic == "invokevirtual" and vm:frame().method == "Sum.main")
