-- endless output is bounded, and what has scrolled away comes back with the past
local vm = twinvm.load {
    file = arg[1] .. "/Echo.class",
    args = { "endless" },
    input = "",
    max_steps = 40000000,
}
assert(vm:run() == "limit")
assert(#vm:output() == 256 * 1024, #vm:output())
vm:go("Echo.java:9#4")
assert(vm:output() == "0\n1\n2\n")
vm:go(200000)
assert(vm:output():match("(%d+)\n$") + 1 - vm:frame().variables.i <= 1)
assert(vm:output():match("(%d+)\n$") + 1 - vm:frame().variables.i >= 0)
