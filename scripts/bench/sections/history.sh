#!/usr/bin/env bash
# Time travel 10^9 instructions in, with 16 MB of heap in use.
. scripts/bench/lib.sh

javac -g -d "$scratch" scripts/bench/history/Tables.java
program=$scratch/Tables.class

# Processor time, as Lua's clock gives for the session.
run_seconds() {
    /usr/bin/time -f '%U + %S' -o "$scratch/time" "$twinvm" run --seed 0 --core "$1" "$program" "$2" \
        >/dev/null
    cat "$scratch/time"
}

heading 'Time travel: the slowest of 200 steps, 200 steps back and 40 jumps' \
    'heap that keeps changing' 'in use' 'step' 'back' 'jump' 'history' \
    'continue / run on both (target: 1.3)'
for busy in 400 4000; do
    stack=$(run_seconds stack "$busy")
    register=$(run_seconds register "$busy")
    "$twinvm" script scripts/bench/history/travel.lua "$program" "$busy" >"$scratch/figures"
    read -r continue step back jump history used <"$scratch/figures"
    row "$((busy / 40))%" "$(calculate '%.0f MB' "$used")" "$(calculate '%.2f ms' "$step")" \
        "$(calculate '%.1f ms' "$back")" "$(calculate '%.0f ms' "$jump")" \
        "$(calculate '%.0f MB' "$history")" "$(calculate %.2f "$continue / ($stack + $register)")"
done
