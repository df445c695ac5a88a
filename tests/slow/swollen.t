#!/usr/bin/env bash
# Small files that name one large item again and again are refused, in little memory.
. tests/lib/tap.sh

# A StackMapTable whose one frame names a class of 60,000 letters 65,535 times.
name=$(perl -e 'print "01 ea60", "41" x 60000')
table=$(perl -e 'print "01 000d", unpack "H*", "StackMapTable"')
frame=$(perl -e 'printf "%08x 0001 ff 0000 ffff %s 0000", 9 + 3 * 65535, "07001d" x 65535')
perl tests/stack/malformed.pl "$scratch" >/dev/null <<<"Frames | constants=$name,07 001c,$table; attributes=001e $frame | -"
run "$twinvm" inspect "$scratch/Frames.class"
like "$status $err" '^2 .*too much to show' 'inspect stops inside a row that would take 4 GB'

{
    printf '%s\n' '.class LShared;' '.super Ljava/lang/Object;' '.method static fill([J)V' '.registers 1'
    yes 'fill-array-data p0, :data' | head -n 300
    printf '%s\n' return-void :data '.array-data 8' "$(seq 1000)" '.end array-data' '.end method'
} >"$scratch/Shared.smali"
run "$twinvm" dex -o "$scratch/Shared.dex" "$scratch/Shared.smali"
like "$status $err" '^2 .*payloads that it uses come to more than' 'a shared payload counts each time it is used'

done_testing
