#!/usr/bin/env bash
# Runs the whole benchmark, and puts its tables in a page, after the line "<!-- figures -->".
. scripts/bench/lib.sh

sed '/^<!-- figures -->$/q' "$1" >"$scratch/page"
scripts/bench/run.sh | tee -a "$scratch/page"
cp "$scratch/page" "$1"
echo "wrote $1"
