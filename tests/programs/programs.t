#!/usr/bin/env bash
# Every program prints what OpenJDK printed, on both cores.
. tests/lib/programs.sh

compile_programs
for source in "${programs[@]}"; do
    check_program "$source" --core stack
    check_program "$source" --core register
done
done_testing
