-- a run has up to 32 hooks, counting its goal
local vm = twinvm.load(arg[1] .. "/Sum.class")
for count = 1, 32 do
    vm:on((" "):rep(count) .. "sum", function() end)
end
assert(vm:run() == "ended")
local has_run, reason = pcall(vm.run, vm, "sum")
assert(not has_run and tostring(reason):find("a run may have 32 hooks"), reason)
