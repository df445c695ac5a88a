#!/usr/bin/env bash
# Programs written after the tuning. They show what to expect of others, so never tune to them.
. scripts/bench/lib.sh

against_interpreter 'The same, on programs that played no part in tuning' unseen
