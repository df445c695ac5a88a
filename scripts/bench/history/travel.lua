-- Prints, for one program: the slowest step, step back and jump among 10^9 positions in
-- milliseconds, the most history in MB, and the heap in use in MB.
local FAR = 1000000000

local vm = twinvm.load { file = arg[1], args = { arg[2] } }
local history = 0

local function milliseconds(move, argument)
    local start = os.clock()
    move(vm, argument)
    history = math.max(history, vm:history())
    return (os.clock() - start) * 1000
end

local function slowest(count, move, argument)
    local worst = 0
    for _ = 1, count do
        worst = math.max(worst, milliseconds(move, argument and argument()))
    end
    return worst
end

vm:run()
assert(vm:position() > FAR, "the program is too short")
vm:go(FAR)
local used = vm:heap().used
local back, step = slowest(200, vm.back), slowest(200, vm.step)
math.randomseed(1)
local jump = slowest(40, vm.go, function()
    return math.random(FAR)
end)
print(step, back, jump, history / 2 ^ 20, used / 2 ^ 20)
