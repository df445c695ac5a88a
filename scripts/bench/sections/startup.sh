#!/usr/bin/env bash
# Small programs from start to exit, against java.
. scripts/bench/lib.sh

# race WHAT RUNS 'JAVA COMMAND' 'OUR COMMAND' [OPTION...]
race() {
    local java ours
    java=$(seconds "$2" "$3" --warmup 1)
    ours=$(seconds "$2" "$4" --warmup 1 "${@:5}")
    row "$1" "$(calculate %.1f "1000 * $java")" "$(calculate %.1f "1000 * $ours")" \
        "$(calculate %.1f "$java / $ours")"
}

compile_programs >/dev/null
source=scripts/bench/startup/Hello.java
heading 'Start-up' work java twinvm 'java / twinvm'
race 'a compiled Hello (ms)' 20 "java -cp $scratch Hello" "$twinvm run -cp $scratch Hello"
race 'a first Scanner and printf (ms)' 20 "java -cp $scratch Prompt" "$twinvm run -cp $scratch Prompt"
race 'an unchanged Hello.java again (ms)' 5 "java $source" "$twinvm run $source"
race 'a changed Hello.java (ms)' 5 "java $source" "$twinvm run $source" --prepare "rm -rf $XDG_CACHE_HOME"
java=$(megabytes java -cp "$scratch" Hello) ours=$(megabytes "$twinvm" run -cp "$scratch" Hello)
row 'memory for Hello (MB)' "$java" "$ours" "$(calculate %.1f "$java / $ours")"
