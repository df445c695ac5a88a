#!/usr/bin/env bash
# Text stays text in every report, and a report that cannot be written ends cleanly.
. tests/lib/tap.sh

# Java allows no such names, but a class file does. Each keeps its length.
name=$'=\e[2J|"\n'
compile "$scratch/$name" tests/safety/Loud.java
cd "$scratch" || exit
perl -0777 -pi -e 's/QQQQQQQQ/=\e]0|"\a\n/; s/WWWWWWWW/\ec\xc2\x9b\r,+x/; s/Loud\.java/\e]0x\a.jav/' "./$name/Loud.class"
echo expected >answer.txt
head -c 99 "$name/Loud.class" >"$name.class"

# is_tame NAME ARGUMENT...: it says something, and no control character but tabs and line feeds.
is_tame() {
    run "$twinvm" "${@:2}" </dev/null
    local said=$out$err
    if [[ -n $said && $status -lt 3 && $said != *[$'\a\r\e\u009b\u202e']* ]]; then
        pass "$1"
    else
        fail "$1" "status $status" "$(grep $'[\a\r\e\u009b\u202e]' <<<"$said" | cat -v | head -n 5)"
    fi
}

is_tame 'a listing' disasm "$name"
is_tame 'a trace' trace "$name" print
is_tame 'a trace as JSON' trace --format jsonl "$name" print
ok 'which parses' jq -e . stdout
is_tame 'an inspection' inspect --text "$name/Loud.class"
for format in text markdown csv json; do
    is_tame "a comparison as $format" compare --by all --format $format "$name"
    [[ $format == csv ]] && is "$(grep -cE '(^|,)"?[=+@]' <<<"$out")" 0 'with no formula'
    [[ $format == json ]] && ok 'which parses' jq -e . stdout
    [[ $format == markdown ]] && is "$(grep -c '^|.*[^|]$' <<<"$out")" 0 'with no row broken'
    is_tame "wrong output as $format" compare --expect answer.txt --format $format "$name" -- print
done
is_tame 'the collectors' compare --gc all "$name"
is_tame 'a heap report' heap "$name"
is_tame 'a heap report as csv' heap --format csv "$name"
is_tame 'a deadlock' run "$name" deadlock
is_tame 'the classes loaded' run -verbose:class "$name"
is_tame 'a damaged file' run "$name.class"
is_tame 'a missing file' run "$name.java"
is_tame 'an unknown command' "$name"
is_tame 'an unknown option' run "-$name"

sum=$root/lessons/examples/Sum.java
for command in "disasm $sum" "trace $sum" "compare $sum" "heap $sum" 'lesson --list' --help; do
    read -ra words <<<"$command"
    run perl -e 'pipe R, W; close R; open STDOUT, ">&W"; exec @ARGV' "$twinvm" "${words[@]}"
    is "$err" '' "${words[0]} into a closed pipe is quiet"
    [[ -w /dev/full ]] || continue
    run bash -c '"$@" >/dev/full' _ "$twinvm" "${words[@]}"
    like "$status $err" '^2 twinvm: [^'$'\n'']*No space left on device$' "${words[0]} onto a full disk says so"
done
echo 'while true do print(1) end' >endless.lua
run bash -c '"$@" | head -n 1' _ "$twinvm" script endless.lua
is "$status $out$err" '0 1' 'a script that prints for ever ends with its pipe'
if [[ -w /dev/full ]]; then
    run "$twinvm" dex -o /dev/full "$sum"
    is "$status $err" '2 twinvm: /dev/full: No space left on device' 'and so does dex'
fi
done_testing
