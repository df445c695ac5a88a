#!/usr/bin/env bash
# Steps that each copy megabytes would take many minutes, so --max-steps must also bound their time,
# however the machine is driven. tests/safety/limits.t has `run`; `heap` drives a session, as a script does.
. tests/lib/tap.sh

compile "$scratch" tests/safety/Greedy.java
cd "$scratch" || exit
ulimit -t 30

run "$twinvm" trace --max-steps 1e6 Greedy.class copy
is "$status $err" '124 twinvm: stopped by --max-steps 1000000: the steps took too long' 'trace'

cat >drive.lua <<'LUA'
local vm = twinvm.load{file = "Greedy.class", args = {"copy"}, max_steps = 1000000}
vm:set{core = "stack"}
local halt, position = vm:run(), vm:position()
print(halt, vm:counts("stack").executed < 900000, vm:step(), vm:position() == position)
print(vm:go("20"), vm:step(20), vm:position())
LUA
run "$twinvm" script drive.lua
is "$out" $'limit\ttrue\tlimit\ttrue\narrived\tarrived\t40' 'a script, which can still see the past again'
done_testing
