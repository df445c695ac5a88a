#!/usr/bin/env bash
# Whole scenarios of the Android device, from booting to the last line of the log.
. scripts/bench/lib.sh

heading 'The device' scenario 'time (ms)' 'memory (MB)'
for scenario in zygote killer leak-handler twenty-apps; do
    time=$(seconds 5 "$twinvm device --headless $scenario")
    row "$scenario" "$(calculate %.0f "1000 * $time")" "$(megabytes "$twinvm" device --headless "$scenario")"
done
