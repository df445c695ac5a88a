#!/usr/bin/env bash
# Every lesson of the course passes its own check, and fits the smallest screen.
. tests/lib/tap.sh

for name in $("$twinvm" lesson --list | cut -d' ' -f1); do
    run "$twinvm" lesson --check "$name"
    is "$status $(grep -E '^(not ok|#)' <<<"$out")" '0 ' "$name"
done
done_testing
