#!/usr/bin/env bash
# Each core against HotSpot's interpreter, from start to exit. The outputs must be the same.
. scripts/bench/lib.sh

heading 'Speed, as a multiple of java -Xint' program 'java -Xint (s)' 'stack (s)' speed \
    'register (s)' speed
logarithms=(0 0) cores=(stack register) count=0
for program in $(compile_programs); do
    java=$(seconds 3 "java -Xint -cp $scratch $program")
    mv "$scratch/output" "$scratch/expected"
    cells=("$program" "$(calculate %.2f "$java")")
    for i in 0 1; do
        ours=$(seconds 3 "$twinvm run --core ${cores[i]} -cp $scratch $program")
        cmp "$scratch/output" "$scratch/expected"
        cells+=("$(calculate %.2f "$ours")" "$(calculate %.2f "$java / $ours")")
        logarithms[i]+=" + log($java / $ours)"
    done
    row "${cells[@]}"
    count=$((count + 1))
done
row '**geometric mean**' '' '' "$(calculate '**%.2f**' "exp((${logarithms[0]}) / $count)")" \
    '' "$(calculate '**%.2f**' "exp((${logarithms[1]}) / $count)")"
