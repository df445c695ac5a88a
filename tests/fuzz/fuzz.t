#!/usr/bin/env bash
# A short, seeded run of each libFuzzer target, for `make fuzz`. FUZZ_SECONDS=1200 makes it long.
# An input that fails is kept in the folder below; give it to the target to see the fault again.
. tests/lib/tap.sh

targets=$build/sanitize-clang/tests/fuzz
seconds=${FUZZ_SECONDS:-10}
ok 'the seeds are made' tests/fuzz/seeds.sh "$twinvm" "$scratch"

for pair in class:classes dex:dex translate:classes; do
    name=${pair%:*}
    mkdir "$scratch/$name-corpus"
    TWINVM_HOME=$build RUN_SECONDS=$((seconds + 120)) run "$targets/${name}_fuzz" -seed=1 \
        -max_total_time="$seconds" -timeout=30 -artifact_prefix="$targets/$name-" \
        "$scratch/$name-corpus" "$scratch/${pair#*:}"
    like "$status $(tail -n 30 <<<"$err")" '^0 .*Done [0-9]{2,} runs' "$name: ${err##*$'\n'}"
done

done_testing
