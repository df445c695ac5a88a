#!/usr/bin/env bash
# twinvm trace. The instructions are those that javap lists for Sum.
. tests/lib/tap.sh

sum=lessons/01-twenty-plus-seven/Sum.java
run "$twinvm" trace "$sum"
is "$(awk '$1 ~ /^[0-9]+$/ { printf "%s ", $4 }' <<<"$out")" \
    'bipush bipush invokestatic iload_0 iload_1 iadd ireturn istore_1 getstatic iload_1 invokevirtual return ' \
    'a line for each own instruction, in the order that they run'
like "$out" $'\n +5  Sum.sum:3 +2  iadd +[^\n]*27' 'with its position, place and effect'
like "$out" $'invokevirtual[^\n]*\n +stdout: 27\n' 'and the output where it was printed'

run "$twinvm" trace --core register --format jsonl "$sum"
is "$(jq -c 'select(.method == "Sum.sum") | [.line, .pc, .opcode, .operands]' <<<"$out")" \
    '[3,0,"add-int","v0, v1, v2"]'$'\n''[3,2,"return","v0"]' 'JSON Lines, on the register core'

run "$twinvm" trace --format jsonl -e 'System.out.print("\"\033é\n"); System.exit(3);'
is "$status $(jq -j 'select(.stream) | .text' <<<"$out")" $'3 "\033é' \
    "the program's text and exit status come through"

run "$twinvm" trace --max-steps 1000000 -e 'while (true) { }'
is "$status" 124 '--max-steps ends it'
run "$twinvm" trace --format xml "$sum"
is "$status $err" '2 twinvm: --format xml: a trace is text or jsonl' 'another format is refused'
done_testing
