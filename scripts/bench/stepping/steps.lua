-- Takes arg[2] single steps, and after each calls the machine's method that arg[3] names.
local vm = twinvm.load(arg[1])
local look = vm[arg[3]]
for _ = 1, tonumber(arg[2]) do
    assert(vm:step() == "arrived")
    look(vm)
end
