#!/usr/bin/env bash
# What counting costs: compare against plain runs, and against baksmali on a large jar.
. scripts/bench/lib.sh

heading 'compare --by all, against run on both cores (target: at most 2×)' program 'both runs (s)' 'compare (s)' cost
for program in $(ONLY=${ONLY:-Calls Loops Maps Trees} compile_programs programs); do
    stack=$(seconds 3 "$twinvm run --core stack -cp $scratch $program")
    register=$(seconds 3 "$twinvm run --core register -cp $scratch $program")
    both=$(seconds 3 "$twinvm compare --by all -cp $scratch $program")
    row "$program" "$(calculate %.2f "$stack + $register")" "$(calculate %.2f "$both")" \
        "$(calculate %.2f "$both / ($stack + $register)")"
done

jar=/usr/share/java/dexlib2.jar # It comes with baksmali.
dex=$(seconds 3 "$twinvm dex -o $scratch/jar.dex $jar")
static=$(seconds 3 "$twinvm compare --static $jar")
baksmali=$(seconds 3 "baksmali disassemble -o $scratch/smali $scratch/jar.dex")
heading "dexlib2.jar ($(calculate %.1f "$(wc -c <$jar) / 2 ^ 20") MB), against baksmali listing its dex (target: 5×)" \
    work 'time (s)' speed
row baksmali "$(calculate %.2f "$baksmali")" 1.0
row dex "$(calculate %.2f "$dex")" "$(calculate %.1f "$baksmali / $dex")"
row 'compare --static' "$(calculate %.2f "$static")" "$(calculate %.1f "$baksmali / $static")"
