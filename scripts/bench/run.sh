#!/usr/bin/env bash
# Measures twinvm against other tools in the same run, and prints Markdown tables.
#
#     make bench                       every section: each is a file in scripts/bench/sections/
#     make bench BENCH='speed'         some sections
#     ONLY='Calls Trees' RUNS=1 ...    some programs, and fewer runs of each
set -euo pipefail

(($# > 0)) || set -- scripts/bench/sections/*.sh
for section; do
    bash "scripts/bench/sections/$(basename "$section" .sh).sh"
done
