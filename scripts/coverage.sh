#!/usr/bin/env bash
# Reports the lines that the tests ran: by folder, and then the files with the most lines left out.
# BUILD/uncovered.txt lists each of those lines.
#
#     scripts/coverage.sh BUILD FOLDER...
set -euo pipefail
build=$1
shift

# A header's line counts as run if it ran in any file that includes it.
# shellcheck disable=SC2016 # The $ is jq's.
lines='.files[] | .file as $file | .lines[] | "\($file | ltrimstr("./")):\(.line_number) \(.count)"'
for folder in "$@"; do
    find "$build/$folder" -name '*.gcno' -exec gcov --json-format --stdout {} + 2>/dev/null
done | jq -r "$lines" | awk '!/^\// { runs[$1] += $2 } END { for (line in runs) print line, runs[line] }' |
    sort -t: -k1,1 -k2,2n >"$build/lines.txt"
awk '$2 == 0 { print $1 }' "$build/lines.txt" >"$build/uncovered.txt"

awk '{ folder = $1; sub(/\/.*/, "", folder); all[folder]++; all["~all"]++ }
    $2 > 0 { run[folder]++; run["~all"]++ }
    END { for (f in all) printf "%-12s %6d of %6d lines  %5.1f%%\n", f, run[f], all[f], 100 * run[f] / all[f] }' \
    "$build/lines.txt" | LC_ALL=C sort | tr -d '~'
printf '\nLines never run (all are in %s):\n' "$build/uncovered.txt"
cut -d: -f1 "$build/uncovered.txt" | uniq -c | sort -rn | sed -n 1,15p
