#!/usr/bin/env bash
# Makes the fuzzers' first inputs from the tests' programs, in FOLDER/classes and FOLDER/dex.
#
#     tests/fuzz/seeds.sh TWINVM FOLDER
set -euo pipefail
twinvm=$1 folder=$2 parts=$2/parts
sources=(tests/programs/language/*.java tests/dex/Traps.java tests/stack/CallSites.java
    lessons/examples/{Catch,Factorial,Garbage,Loop,Race}.java)
assembly=(tests/commands/Sum.j tests/stack/Bytecodes.j tests/translate/traps/Shapes.j)

mkdir -p "$folder"/{classes,dex} "$parts"
javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -g -proc:none -encoding UTF-8 -d "$parts" "${sources[@]}"
jasmin -d "$parts" "${assembly[@]}" >/dev/null
for program in "${sources[@]}" "${assembly[@]}"; do
    name=$(basename "${program%.*}")
    mkdir "$parts/$name"
    find "$parts" -maxdepth 1 \( -name "$name.class" -o -name "$name\$*" \) -exec cp {} "$parts/$name" \;
    cat "$parts/$name"/* >"$folder/classes/$name"
    "$twinvm" dex -o "$folder/dex/$name" "$parts/$name"
done
smali assemble -o "$folder/dex/opcodes" tests/dex/opcodes
smali assemble -o "$folder/dex/unsound" tests/dex/Unsound.smali
rm -r "$parts"
