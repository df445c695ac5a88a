#!/usr/bin/env bash
# A short, seeded run of libFuzzer on the dex reader, verifier, writer and inspector.
# FUZZ_SECONDS=1200 makes it a long one.
. tests/lib/tap.sh

ok 'the target builds' clang -std=gnu11 -I. -g -fwrapv -fsanitize=fuzzer,address,undefined \
    -fno-sanitize-recover=all -o "$scratch/fuzz" tests/fuzz/dex_fuzz.c \
    runtime/{base,code}/*.c runtime/library.c vm-stack/{class_file,constant_pool}.c \
    runtime/classes/{access,class,class_table,descriptor,layout,literal_text,symbol}.c \
    vm-register/{annotations,code,constant_pool,de*,encode*,listing,opcodes,verify*}.c \
    translate/dex/*.c sim/inspect/{inspection,dex_*}.c -lz -lmd -lm

mkdir "$scratch/corpus"
"$twinvm" dex -o "$scratch/corpus/traps" tests/dex/Traps.java
smali assemble -o "$scratch/corpus/opcodes" tests/dex/opcodes
smali assemble -o "$scratch/corpus/unsound" tests/dex/Unsound.smali
seconds=${FUZZ_SECONDS:-8}
TWINVM_LIBRARY=$build/library.bin RUN_SECONDS=$((seconds + 60)) run "$scratch/fuzz" -seed=1 \
    -max_total_time="$seconds" -timeout=10 -artifact_prefix="$build/" "$scratch/corpus"
like "$status ${err##*$'\n'}" '^0 Done [0-9]{3,} runs' 'no damaged file crashes, hangs or leaks'

done_testing
