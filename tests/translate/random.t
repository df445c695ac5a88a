#!/usr/bin/env bash
# A few random programs. tests/slow/random_programs.t runs many.
. tests/lib/twins.sh

check_random_programs 1 12
done_testing
