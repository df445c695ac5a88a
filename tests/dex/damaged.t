#!/usr/bin/env bash
# A dex file with one fault is refused, with the place and the cause.
. tests/lib/tap.sh

smali assemble -o "$scratch/Whole.dex" tests/dex/Whole.smali
ok 'the sound file runs' "$twinvm" run "$scratch/Whole.dex"
perl tests/dex/damage.pl "$scratch/Whole.dex" "$scratch" <<<'Same | code+16=14 | -' >/dev/null
ok 'and so does a copy with no damage' "$twinvm" run "$scratch/Same.dex"

while IFS='|' read -r name judge message; do
    dex=$scratch/${name% }.dex
    run "$twinvm" run "$dex"
    like "$status $err" "^[12] .*${dex##*/}: offset 0x[0-9a-f]+: .*${message# }" "$name"
    if [[ $judge == *dexdump* ]]; then
        run dexdump -c "$dex"
        like "$status" '^[1-9]' 'as dexdump agrees'
    fi
done < <(perl tests/dex/damage.pl "$scratch/Whole.dex" "$scratch" <tests/dex/damaged.txt)

run "$twinvm" inspect "$scratch/NoOpcode.dex"
contains "$out" '0x3e is not a Dalvik opcode' 'inspect shows code that it cannot decode, and why'

done_testing
