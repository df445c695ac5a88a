#!/usr/bin/env bash
# The whole of `twinvm heap`, of which running the program is a part.
. scripts/bench/lib.sh

javac -g -d "$scratch" scripts/bench/heap/Crowd.java
heading 'Histogram, dominators and leak traces of a list with random links' objects 'twinvm run' \
    'twinvm heap' 'with --hprof' memory
for count in 100000 1000000; do
    program="$scratch/Crowd.class $count"
    row "$count" "$(calculate '%.2f s' "$(seconds 3 "$twinvm run $program")")" \
        "$(calculate '%.2f s' "$(seconds 3 "$twinvm heap $program")")" \
        "$(calculate '%.2f s' "$(seconds 3 "$twinvm heap --hprof $scratch/dump $program")")" \
        "$(megabytes "$twinvm" heap "$scratch/Crowd.class" "$count") MB"
done
