#!/usr/bin/env bash
# A class takes the first lesson: one student, and then sixty at once, each with five keys a second.
. scripts/bench/lib.sh

# seat NUMBER
seat() {
    XDG_STATE_HOME=$scratch/state-$1 "$scratch/typist" 80 24 200 'step 1 of' $'\r'"$(repeat 8 sb)" \
        "$twinvm" lesson twenty-plus-seven
}

build_typist
heading 'A lesson (target: 50 ms to its first screen, 16 ms a key, 20 MB)' seats \
    'last first screen (ms)' 'mean key (ms)' 'worst key (ms)' 'largest seat (MB)'
for seats in 1 60; do
    for number in $(seq $seats); do seat "$seats-$number" & done | cat >"$scratch/figures"
    (($(wc -l <"$scratch/figures") == seats))
    awk '{ mean += $2; for (i = 1; i <= NF; i++) if ($i > most[i]) most[i] = $i }
        END { printf "| %d | %.0f | %.1f | %.1f | %.1f |\n", NR, most[1], mean / NR, most[3], most[5] / 1024 }' \
        "$scratch/figures"
done
