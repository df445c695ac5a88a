#!/usr/bin/env bash
# The stack core runs exactly as many of a program's instructions as HotSpot does.
. tests/lib/tap.sh

compile "$scratch" tests/counts/*.java
names=(Looping Calling Throwing CalledBack)
run java -XX:TieredStopAtLevel=1 -cp "$scratch" StepCounter "$scratch" "${names[@]}"
is "$(wc -l <<<"$out" | tr -d ' ')" ${#names[@]} 'HotSpot steps through every program'

while read -r name steps; do
    run "$twinvm" compare --format json -cp "$scratch" "$name" </dev/null
    is "$(jq '.programs[0].stack.executed' <<<"$out")" "$steps" "$name: compare counts $steps"
    # compare times the unfused loop. A session runs the fused one, and steps in the observed one.
    run "$twinvm" script tests/counts/count.lua "$scratch/$name.class"
    is "$out" "$steps $steps" "$name: so do a run at full speed and single steps"
done <<<"$out"
done_testing
