#!/usr/bin/env bash
# The limits of docs/limits.md that take large inputs to reach. The rest are in tests/safety/limits.t
# and tests/unit/loading_test.c.
. tests/lib/limits.sh

compile "$scratch" tests/safety/{Greedy,Oversized}.java
cd "$scratch" || exit
java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC Oversized

mkdir crowd && perl -e 'open F, ">crowd/$_" for 0 .. 100000'
refuses 40 'crowd: holds more than 100000 files' 'a crowded folder' run crowd
refuses 1100 'Rows.class: .*8388608 rows' 'a file with too much to explain' inspect Rows.class

# A machine. `compare` does not write its files back.
mkdir files
throws 500 'OutOfMemoryError' 'objects that await finalize()' run -Xmx1g Greedy.class mortals
throws 40 'OutOfMemoryError: more than 65000 objects' 'monitors' run -Xss64m Greedy.class monitors
throws 30 'LinkageError: .*512 ancestors' 'ancestors' run -cp ancestors.jar Greedy.class classes
throws 300 'LinkageError: .*98304 classes' 'classes' run -cp classes.jar Greedy.class classes
throws 300 'OutOfMemoryError' 'names of no class' run Greedy.class names
throws 400 'LinkageError: .*786432 methods' 'methods' run -cp methods.jar Greedy.class classes
for case in '120 files' '600 file' '1500 disk'; do
    capped "${case% *}" compare --files files --expect /dev/null Greedy.class -- "${case#* }"
    like "$status $out" '^1 .*is extra: "java.io.(IO|FileNotFound)Exception' "${case#* } under --files"
done

# A method.
throws 30 'ClassFormatError: .*main has 65536 bytes' 'JVM code' run Code.class
refuses 30 'Slots.class: .*not a legal method descriptor' 'parameter slots' run Slots.class
refuses 30 'Dimensions.class: .*not a legal method descriptor' 'array dimensions' run Dimensions.class
throws 120 'VerifyError: Types.main.*split it up' 'types that the verifier keeps' run Types.class
throws 30 'VerifyError: Nested.main.*32 deep' 'subroutines' run Nested.class
throws 30 'VerifyError: Wide.main is too large to translate' 'the translator' run --core register Wide.class

# write_smali CLASS MEMBERS CODE
write_smali() {
    printf '%s\n' ".class public L$1;" '.super Ljava/lang/Object;' "$2" \
        '.method public static main([Ljava/lang/String;)V' '.registers 1' "$3" '.end method' >"$1.smali"
}
write_smali Units '' "return-void
.array-data 8 $(yes 0 | head -n 262144) .end array-data"
write_smali Handlers '' "$(seq 16385 | sed 's/.*/:a& throw p0 :b& .catchall {:a& .. :b&} :b&/') return-void"
write_smali Deep ".annotation system Ldalvik/annotation/Signature; value = $(printf '{%.0s' {0..65}) 1 $(printf '}%.0s' {0..65}) .end annotation" return-void
write_smali Fields "$(seq 65536 | sed 's/.*/.field f&:B/')" return-void
smali assemble -o code.dex Units.smali Handlers.smali Deep.smali
smali assemble -o fields.dex Fields.smali
throws 40 'VerifyError: .*Units.main.*1048576 code units' 'Dalvik code' run --main Units code.dex
throws 40 'ClassFormatError: code.dex: .*16384 handlers' 'Dalvik handlers' run --main Handlers code.dex
refuses 40 'code.dex: .*nested more than 64 deep' 'nested constants' run --main Deep code.dex
refuses 40 'fields.dex: .*65535 fields' 'members of a dex class' run fields.dex
done_testing
