-- the machine finds the objects that never left their frame, on either core
local wanted = {
    Lent = "stayed",
    HeldByLent = "stayed",
    Returned = "returned",
    HeldByReturned = "stored",
    Thrown = "native", -- Its stack trace is filled in before it is thrown.
    InStatic = "stored",
    InCallersArray = "stored",
    Hashed = "native",
}
for _, core in ipairs { "stack", "register" } do
    local vm = twinvm.load(arg[1] .. "/Escapes.class")
    vm:set { core = core }
    local ids = {}
    vm:run(function()
        for name in pairs(wanted) do
            local object = vm:objects("Escapes$" .. name)[1]
            ids[name] = object and object.id or ids[name]
        end
    end)
    local found = vm:escapes()
    for name, how in pairs(wanted) do
        assert(found[ids[name]] == how, ("%s: %s is %s"):format(core, name, found[ids[name]]))
    end
end
