#!/usr/bin/env bash
# The teacher's side: personal numbers, sheets, grading, worksheets and progress.
. tests/lib/tap.sh

quiz=$scratch/quiz state=$XDG_STATE_HOME/twinvm
mkdir "$quiz" "$scratch/class"
cp lessons/template/Sum.java "$quiz"
cat >"$quiz/lesson.lua" <<'LUA'
local n = lesson.vary(2, 1000, 999999)
return { title = "A *quiz*", program = "Sum.java", steps = {
    function(vm)
        lesson.ask { question = ("Twice %d?"):format(n), answer = 2 * n, wrong = "Add again." }
        lesson.ask { question = "Which?", choices = { "this", "it's that" }, answer = false }
        lesson.task { text = "Go into sum.", done = function() return #vm:frames() == 2 end }
    end,
    function()
        lesson.edit { text = "Print 13.", solution = { "a + b", "a - b" },
            done = function(mine) mine:run() return mine:output() == "13\n", "It ran.", 4 end }
    end,
} }
LUA
sed 's/a + b/a - b/' "$quiz/Sum.java" >"$scratch/right.java"
number_of() { "$twinvm" lesson --worksheet --student "$1" "$quiz" | grep -oE 'Twice [0-9]+' | tr -dc 0-9; }
# take REPLIES OPTION...: the replies are between commas.
take() { run "$twinvm" lesson "${@:2}" "$quiz" < <(tr , '\n' <<<"$1"); }
grade() { run "$twinvm" lesson --answers "$@" "$quiz"; }

n=$(number_of ada)
is "$(number_of ADA)" "$n" 'an ID gives the same numbers each time, in either case'
ok 'and another ID gives others' test "$(number_of bob)" != "$n"

ada=$scratch/class/ada.txt
take "5,$((2 * n)),b,s,s,b,s,s,file $scratch/right.java" --student ada --sheet "$ada"
like "$(<"$ada")" "^twinvm answer sheet, format 1.*Hash: [0-9a-f]{16}.Student: ada.*Answer: $((2 * n)).Earlier: 5.*Answer: step x2, back, step x2.*\\| +return a - b;" \
    'the sheet has the ID, the hash, the answers, the moves and the code'
grade "$ada"
like "$status $out" '^0 ok 1 .*by ada.*# score 4.1\.\.5$' 'a right sheet passes'

# changed SED_SCRIPT PATTERN NAME: what the grader says of the sheet after that change.
changed() {
    sed -E "$1" "$ada" >"$scratch/changed.txt"
    grade "$scratch/changed.txt"
    like "$status $out" "$2" "$3"
}
changed $'1s/^/\xef\xbb\xbf/; s/$/  \r/' '^0 ' 'so does one with a BOM, CRLF and trailing spaces'
changed $'1s/^/Dear teacher,\\n\\n/; /^[^|]/y/ablnrsw/ABLNRSW/; s/^/\t/; s/: /:\xc2\xa0/' '^0 ' \
    'or with a greeting, capitals, tabs and no-break spaces'
changed 's/^Answer: [0-9]+/Answer: 6/' '^1 .*not ok 2 .*answered 6' 'a wrong answer fails, whatever its Result says'
changed 's/, step x2$//' '^1 .*not ok 4 .*these moves do not do it' 'so do moves that fall short'
changed 's/step x2, back.*/continue x99999999999/' '^1 .*not ok 4 ' 'or never end'
changed 's/return a - b;/while (true) a++;/' '^1 .*not ok 5 ' 'and code that never ends'
changed 's/^Student: ada/Student: bob/' '^1 .*not ok 2 ' "and another student's numbers"
changed 's/^Hash: .*/Hash: 0/' '^1 not ok 1 .*another lesson or version.*ok 2 ' 'another version is flagged'
changed '4q' '^1 not ok 1 - the sheet is empty' 'a sheet with no answers fails'
changed 'd' '^1 not ok 1 .*no answer sheet' 'so does an empty file'
changed 's/format 1/format 2/' '^1 not ok 1 .*format 1 only' 'a newer format is refused'
changed 's/^\[1.2\]/[1.1]/' '^1 not ok 1 .*:[0-9]+: item 1.1 is there twice' 'a repeated item is refused'
iconv -t UTF-16 "$ada" >"$scratch/wide.txt"
grade "$scratch/wide.txt"
contains "$out" 'save it as UTF-8' 'UTF-16 is refused with the cure'
grade "$ada" --student bob
contains "$out" 'not ok 1 - the sheet is not that of bob' '--student takes only that student'

take hint,b --student '=1+1' --sheet "$scratch/class/eve.txt"
touch "$scratch/class/.DS_Store"
grade "$scratch/class"
is "$status $(tr -d '\r' <<<"$out")" "1 file,student,right,out_of,first_try,item_1.1,item_1.2,item_1.3,item_2.1,score_2.1,problem
ada.txt,ada,4,4,3,1,1,1,1,4,
eve.txt,'=1+1,1,4,1,0,1,0,0,," 'a folder is graded as CSV, with no mark for what was shown'

take 4 --sheet "$quiz/Sum.java"
like "$status $err" '^2 .*no answer sheet' '--sheet does not write over another file'
take 4 --student bob --sheet "$ada"
like "$status $err" "^2 .*another student's" "nor over another student's"

run "$twinvm" lesson --worksheet "$quiz"
like "$out" '^# A \\\*quiz\\\*.*return a \+ b;.*\*\*1.1\*\* Twice 2\?.*Answer: ' 'a worksheet has the source and the questions'
lacks "$out" 'a - b' 'and no solution'
run "$twinvm" lesson --key "$quiz"
like "$out" 'The answer is 4\..*return a - b;' 'the key has both'

for id in 1 2 3 4 5 6 7 8; do
    "$twinvm" lesson --student "s$id" 1 <<<$'\n\n\nquit' >/dev/null &
done
wait
is "$(grep -c 'twenty-plus-seven.s[1-8]' "$state/progress.json")" 8 'eight terminals at once lose no progress'
run "$twinvm" lesson --list --student s3
like "$out" '^twenty-plus-seven .*twice \(at step 2\)' '--list shows it'
echo '{"format": 1, "less' >"$state/progress.json"
take 4
contains "$out" 'progress.json was damaged. It is now progress.json.old1' 'damage is reported'
is "$(<"$state/progress.json.old1")" '{"format": 1, "less' 'and the file is set aside whole'
echo '{"format": 2}' >"$state/progress.json"
take 4
like "$out $(<"$state/progress.json")" 'from a newer twinvm.* \{"format": 2\}$' 'a newer file is left alone'
take 5 --restart
like "$(cat "$state"/sheets/quiz-*.txt{,.old1})" 'Answer: 5.*Answer: 4' '--restart keeps the old sheet'
done_testing
