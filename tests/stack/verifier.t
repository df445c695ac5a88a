#!/usr/bin/env bash
# Code that java refuses is refused here too, with the instruction, its need and what it found.
. tests/lib/tap.sh

classes=() messages=()
while IFS='|' read -r class body message; do
    [[ $class == '#'* ]] && continue
    class=${class% }
    classes+=("$class") messages+=("${message# }")
    printf '%s\n' ".class public $class" '.super java/lang/Object' \
        '.method public static main([Ljava/lang/String;)V' '.limit stack 4' '.limit locals 4' \
        "${body//; /$'\n'}" '.end method' >"$scratch/$class.j"
done <tests/stack/unverifiable.txt
jasmin -d "$scratch/classes" "$scratch"/*.j >/dev/null

run java -cp "$scratch/classes" tests/stack/Refusals.java "${classes[@]}"
is "$out" "$(printf '%s\n' "${classes[@]}")" 'java refuses every one'

for i in "${!classes[@]}"; do
    run "$twinvm" run "$scratch/classes/${classes[i]}.class"
    contains "$err" "${messages[i]}" "${classes[i]}"
done
contains "$err" 'java.lang.VerifyError: Recursion.main(String[])' 'the error names the method'
is "$status" 1 'and the program fails'

done_testing
