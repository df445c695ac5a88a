#!/usr/bin/env bash
# Going through a program one instruction at a time, against a debugger on HotSpot. Its time leaves
# out starting both JVMs, where ours is from start to exit.
. scripts/bench/lib.sh
STEPS=500000 JDI_STEPS=20000

javac -g -d "$scratch" scripts/bench/programs/Calls.java scripts/bench/stepping/Stepper.java
jdi=$(java -cp "$scratch" Stepper "$scratch" Calls $JDI_STEPS)

# measure WHAT 'COMMAND' [OPTION...]
measure() {
    local ours
    ours=$(seconds 3 "${@:2}")
    row "$1" "$(calculate %.2f "1e6 * $ours / $STEPS")" "$(speed "$jdi / $JDI_STEPS" "$ours / $STEPS")"
}

heading 'Single steps against JDI (target: 50×)' work 'µs a step' speed
row 'JDI' "$(calculate %.2f "1e6 * $jdi / $JDI_STEPS")" 1.0
# --max-steps ends it with a status that is not 0, so the lines are counted instead.
measure trace "$twinvm trace --max-steps $STEPS -cp $scratch Calls" --ignore-failure
(($(wc -l <"$scratch/output") > STEPS * 98 / 100))
script="$twinvm script scripts/bench/stepping/steps.lua $scratch/Calls.class $STEPS"
measure 'vm:step() on both cores' "$script position"
measure 'the same, and vm:next() with its sentence' "$script next"
