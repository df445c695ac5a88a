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

# damage_site NAME PLACE+OFFSET=BYTES PATTERN: Custom.smali's file, with one fault.
damage_site() {
    perl tests/dex/damage.pl "$scratch/Custom.dex" "$scratch" <<<"$1 | $2 | -" >/dev/null
    run "$twinvm" run "$scratch/$1.dex"
    like "$status $err" "^[12] .*$1.dex: offset 0x[0-9a-f]+: $3" "$1"
}
smali assemble --api 28 -o "$scratch/Custom.dex" tests/dex/Custom.smali
damage_site ShortSite site+0=02 'a call site cannot have 2 values'
damage_site NoBootstrap site+1=04 'a call site needs a method.handle here'
damage_site UnknownHandle handles+0=09 'no method handle is of kind 9'

printf '%s\n' '.class public LSigned;' '.super Ljava/lang/Object;' \
    '.annotation system Ldalvik/annotation/Signature; value = { 1 } .end annotation' \
    '.method public static main([Ljava/lang/String;)V .registers 1 return-void .end method' >"$scratch/Signed.smali"
run "$twinvm" run "$scratch/Signed.smali"
like "$status $err" '^2 .*offset 0x[0-9a-f]+: this annotation needs a string here' 'a signature made of numbers'

run "$twinvm" inspect "$scratch/NoOpcode.dex"
contains "$out" '0x3e is not a Dalvik opcode' 'inspect shows code that it cannot decode, and why'

done_testing
