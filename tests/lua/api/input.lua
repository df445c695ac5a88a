-- input is recorded, and new input in the past replaces it
local vm = twinvm.load(arg[1] .. "/Echo.class")
assert(vm:run() == "input")
vm:type("one")
assert(vm:run() == "input" and vm:output() == "<one>\n")
vm:type("two")
vm:type(nil)
assert(vm:run() == "ended" and vm:output() == "<one>\n<two>\n")

vm:go(0)
assert(vm:output() == "" and vm:run() == "ended" and vm:output() == "<one>\n<two>\n")

vm:go("Echo.java:6#2")
vm:type("other")
assert(vm:run() == "input" and vm:output() == "<one>\n<other>\n")
