#!/usr/bin/env bash
# What history costs a long run, and time travel 10^9 instructions in, with 16 MB of heap in use.
. scripts/bench/lib.sh

build_typist
javac -g -d "$scratch" scripts/bench/history/Tables.java scripts/bench/programs/*.java

heading 'Continue in the live view, against run on both cores (target: at most 1.3×)' program \
    'both runs (s)' 'continue (s)' cost
for program in Calls Loops Maps Streams Trees 'Tables 400' 'Tables 4000'; do
    both=$(seconds 3 "$twinvm run --seed 0 --core stack -cp $scratch $program")
    both+=" + $(seconds 3 "$twinvm run --seed 0 --core register -cp $scratch $program")"
    read -ra words <<<"$program"
    key_ms=$(for _ in 1 2 3; do
        "$scratch/typist" 80 24 300 quit c "$twinvm" step -cp "$scratch" "${words[@]}" | cut -d' ' -f3
    done | sort -n | sed -n 1p)
    row "$program" "$(calculate %.2f "$both")" "$(calculate %.2f "$key_ms / 1000")" \
        "$(calculate %.2f "$key_ms / 1000 / ($both)")"
done

heading 'Time travel: the slowest of 200 steps, 200 steps back and 40 jumps' \
    'heap that keeps changing' 'in use' 'step' 'back' 'jump' 'history'
for busy in 400 4000; do
    "$twinvm" script scripts/bench/history/travel.lua "$scratch/Tables.class" "$busy" >"$scratch/figures"
    read -r step back jump history used <"$scratch/figures"
    row "$((busy / 40))%" "$(calculate '%.0f MB' "$used")" "$(calculate '%.2f ms' "$step")" \
        "$(calculate '%.1f ms' "$back")" "$(calculate '%.0f ms' "$jump")" \
        "$(calculate '%.0f MB' "$history")"
done
