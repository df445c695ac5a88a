#!/usr/bin/env bash
# twinvm run: its streams, its statuses and its options.
. tests/lib/tap.sh

acts=tests/commands/Acts.java

is "$("$twinvm" run $acts interleave 2>&1; echo " $?")" '0123 7' 'the streams stay in order, and the status is the program'\''s'

mkfifo "$scratch/in" "$scratch/out"
timeout 60 "$twinvm" run $acts ask <"$scratch/in" >"$scratch/out" &
exec 3>"$scratch/in" 4<"$scratch/out"
read -r -t 30 -n 5 prompt <&4
is "$prompt" 'name?' 'a prompt is written before the program waits'
echo Ada >&3
read -r -t 30 answer <&4
is "$answer" Ada 'and the answer reaches it'
exec 3>&- 4<&-
wait

timeout 60 "$twinvm" run $acts spin >"$scratch/out" &
read -r -t 30 line <"$scratch/out"
kill $!
is "$line" spinning 'output appears while the program is busy'

printf '\xef\xbb\xbfGrace\r\n' >"$scratch/name"
run "$twinvm" run --stdin "$scratch/name" $acts ask
is "$out" 'name? Grace' '--stdin, from Notepad'

for act in spin sleep flood; do
    run "$twinvm" run --max-steps 1e6 $acts $act
    is "$status" 124 "--max-steps ends a program that would $act for ever"
done
run bash -c "'$twinvm' run $acts flood | head -n 1"
is "$status $out$err" '0 more' 'a closed pipe ends it quietly'
if [[ -w /dev/full ]]; then
    run bash -c "'$twinvm' run $acts flood >/dev/full"
    is "$status $err" '2 twinvm: cannot write the output: No space left on device' 'a full disk'
fi

run "$twinvm" run $acts deadlock
like "$status $err" '^1 twinvm: deadlock.*main.*other' 'a deadlock is reported, with its threads'

random() { "$twinvm" run "$@" $acts random; }
is "$(random --seed 5)" "$(random --seed=5 --core register)" 'a seed fixes Random, on both cores'
ok 'another seed gives another number' test "$(random --seed 5)" != "$(random --seed 6)"
ok 'and so does no seed' test "$(random)" != "$(random)"
before=$(date +%s)
run "$twinvm" run $acts clock
ok 'the clock is real' test "$out" -ge "$before" -a "$out" -le "$(date +%s)"

run "$twinvm" run $acts assert
is "$status" 0 'assertions are off'
run "$twinvm" run -ea $acts assert
contains "$status $err" '1 Exception in thread "main" java.lang.AssertionError: checked' '-ea turns them on'
ok '-Xss sets the depth' test "$("$twinvm" run -Xss256k $acts dive)" -lt "$(($("$twinvm" run $acts dive) / 3))"
run "$twinvm" run -verbose:gc $acts collect
like "$out|$err" '^\|.*System\.gc' '-verbose:gc goes to stderr'
run "$twinvm" run -verbose:class $acts collect
like "$out|$err" '^\|.*java.lang.Object source: library.* Acts source' 'as does -verbose:class'

mkdir "$scratch/files"
echo quiet | tee "$scratch/files/in.txt" "$scratch/files/old.txt" >"$scratch/secret"
ln -s ../secret "$scratch/files/link"
run "$twinvm" run --files "$scratch/files" $acts files
is "$out$err" false '--files shows no link'
is "$(cd "$scratch/files" && echo * && cat out.txt)" $'in.txt link out.txt\nQUIET' 'and what changed is written back'
run "$twinvm" run --files "$scratch/files" $acts overwrite
is "$status $(<"$scratch/secret")" '2 quiet' 'but never through a link'

for bad in --core=both --seed=x -Xss1x -Xss999g -Xmx --gc=best --max-steps=1e99 --nope --stdin=/none --files=/none; do
    run "$twinvm" run $bad $acts collect
    is "$status $(grep -c '^twinvm: ' <<<"$err")" '2 1' "$bad is refused"
done

for command in $("$twinvm" --help | awk '/^  [a-z]/ { print $1 }'); do
    run "$twinvm" "$command" --help
    like "$status $out" "^0 Usage: twinvm $command.*Example:"$'\n'"  twinvm" "$command --help has an example"
done
done_testing
