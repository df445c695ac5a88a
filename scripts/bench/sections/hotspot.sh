#!/usr/bin/env bash
# HotSpot's other two ways to run code: its interpreter in C++, and its JIT compilers.
. scripts/bench/lib.sh

java -zero -version 2>/dev/null && has_zero=true || has_zero=false
heading "The stack core against java -zero and HotSpot's JIT" program 'stack (s)' 'java -zero (s)' \
    'our speed' 'java (s)' 'our speed'
for program in $(compile_programs programs); do
    ours=$(seconds 2 "$twinvm run -cp $scratch $program")
    jit=$(seconds 2 "java -cp $scratch $program")
    zero_cells=('not in this JDK' '')
    if $has_zero; then
        zero=$(seconds 1 "java -zero -cp $scratch $program")
        zero_cells=("$(calculate %.2f "$zero")" "$(speed "$zero" "$ours")")
    fi
    row "$program" "$(calculate %.2f "$ours")" "${zero_cells[@]}" "$(calculate %.2f "$jit")" \
        "$(calculate %.2f "$jit / $ours")"
done
