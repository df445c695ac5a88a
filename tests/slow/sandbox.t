#!/usr/bin/env bash
# With no screen to press a key on, a lesson that runs away is stopped by the clock.
. tests/lib/tap.sh

printf 'return { title = "t", steps = { function()\n%s\nend } }\n' \
    'while true do pcall(function() while true do end end) end' >"$scratch/endless.lua"
run "$twinvm" lesson --plain "$scratch/endless.lua" </dev/null
like "$status $err" '^2 twinvm: .*endless.lua:2: stopped after 10 seconds' 'pcall cannot hold on'
done_testing
