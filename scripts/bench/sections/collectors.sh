#!/usr/bin/env bash
# Each collector against the generational one, and against itself with ten times the heap, the
# live objects and the garbage.
. scripts/bench/lib.sh

javac -d "$scratch" scripts/bench/heap/Garbage.java
heading 'Collectors, on programs that do little but allocate (target: at most 3×, and growth near 10×)' \
    program collector 'time (s)' \
    'to generational' 'ten times the work (s)' growth
for program in trees cache arrays; do
    for collector in generational refcount mark-sweep copying mark-compact dalvik art; do
        command="$twinvm run --gc $collector -cp $scratch"
        small=$(seconds 3 "$command -Xms16m -Xmx56m Garbage $program 1")
        large=$(seconds 1 "$command -Xms160m -Xmx560m Garbage $program 10")
        [[ $collector == generational ]] && base=$small
        row "$program" "$collector" "$(calculate %.2f "$small")" "$(calculate %.1f "$small / $base")" \
            "$(calculate %.2f "$large")" "$(calculate %.1f "$large / $small")"
    done
done
