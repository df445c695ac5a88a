#!/usr/bin/env bash
# Small programs from start to exit, against java.
. scripts/bench/lib.sh

# race WHAT TARGET RUNS 'JAVA COMMAND' 'OUR COMMAND' [OPTION...]
race() {
    local java ours
    java=$(seconds "$3" "$4" --warmup 1 "${@:6}")
    ours=$(seconds "$3" "$5" --warmup 1 "${@:6}")
    row "$1 (ms)" "$(calculate %.1f "1000 * $java")" "$(calculate %.1f "1000 * $ours")" \
        "$(speed "$java" "$ours")" "$2"
}

compile_programs startup >/dev/null
mkdir "$scratch/source"
source=$scratch/source/Hello.java
cp scripts/bench/startup/Hello.java "$source"
heading 'Start-up' work java twinvm 'java / twinvm' target
race 'a compiled Hello' 4 20 "java -cp $scratch Hello" "$twinvm run -cp $scratch Hello"
java=$(megabytes java -cp "$scratch" Hello) ours=$(megabytes "$twinvm" run -cp "$scratch" Hello)
row 'its memory (MB)' "$java" "$ours" "$(speed "$java" "$ours")" 3
race 'a first Scanner and printf' 1 20 "java -cp $scratch Prompt" "$twinvm run -cp $scratch Prompt"
race 'an unchanged Hello.java again' 20 5 "java $source" "$twinvm run $source"
race 'a changed Hello.java' 1.5 5 "java $source" "$twinvm run $source" --prepare "sh -c 'echo // >>$source'"
