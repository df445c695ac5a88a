#!/usr/bin/env bash
# The programs that the interpreters are tuned on.
. scripts/bench/lib.sh

read -ra programs <<<"$(compile_programs programs | xargs)"
against_interpreter 'Speed against java -Xint (target: 3× in the mean, and none under 1.5×)' "${programs[@]}"
