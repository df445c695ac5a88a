#!/usr/bin/env bash
# Random programs agree with java on both cores, with and without debug information. For 2,000:
#
#     RANDOM_PROGRAMS=2000 tests/slow/random_programs.t
. tests/lib/twins.sh

first=${RANDOM_SEED:-1000}
for ((seed = first; seed < first + ${RANDOM_PROGRAMS:-200}; seed += 200)); do
    check_random_programs "$seed" 100
    check_random_programs $((seed + 100)) 100 -g:none
done
done_testing
