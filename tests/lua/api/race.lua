-- a race made by hand loses an update, also in a replay and on the register core
local vm = twinvm.load(arg[1] .. "/Race.class")

local function running()
    for _, thread in ipairs(vm:threads()) do
        if thread.running then
            return thread.number
        end
    end
end

local function run_until_storing(thread)
    assert(vm:choose(thread) and running() == thread)
    vm:run(function()
        return vm:next().mnemonic == "putstatic"
    end)
    assert(running() == thread)
end

-- The choices keep main running until both threads have started.
vm:go("Race.java:10")
vm:choose(running())
vm:move("line")
vm:choose(running())
vm:move("line")
local threads = vm:threads()
run_until_storing(threads[#threads - 1].number)
local fork = vm:position()
run_until_storing(threads[#threads].number)
assert(vm:run() == "ended" and vm:output() == "1\n")

vm:go(0)
assert(vm:run() == "ended" and vm:output() == "1\n" and vm:twins() == "in step")
vm:set { core = "register" }
assert(vm:statics("Race").count == 1)
vm:set { core = "both" }

-- Another choice discards that future.
vm:go(fork)
assert(vm:choose(threads[#threads - 1].number))
assert(vm:run() == "ended" and vm:output() == "2\n")
assert(not vm:choose(99))
