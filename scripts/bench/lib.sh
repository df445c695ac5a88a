# shellcheck shell=bash
# What the sections of the benchmark share. They run from the root of the repository.
set -euo pipefail

export twinvm=${BUILD:-build}/twinvm
scratch=$(mktemp -d "${TMPDIR:-/tmp}/twinvm-bench.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache XDG_STATE_HOME=$scratch/state LC_ALL=C.UTF-8
PATH=$(scripts/library/find-jdk "${JDK:-}")/bin:$PATH

# Compiles the programs into $scratch, and prints their names.
compile_programs() {
    javac -g -d "$scratch" scripts/bench/programs/*.java scripts/bench/startup/*.java
    for program in ${ONLY:-scripts/bench/programs/*.java}; do basename "$program" .java; done
}

# seconds RUNS 'COMMAND' [OPTION...]: its shortest time, which is the least disturbed. The options
# are hyperfine's. What the command printed is left in $scratch/output.
seconds() {
    hyperfine --shell=none --runs "${RUNS:-$1}" --export-json "$scratch/time.json" --style none \
        --output "$scratch/output" "${@:3}" "$2" 2>"$scratch/errors" ||
        { cat "$scratch/errors" >&2 && return 1; }
    jq '.results[0].min' "$scratch/time.json"
}

# megabytes COMMAND...: the most memory that it had.
megabytes() {
    /usr/bin/time -f %M -o "$scratch/memory" "$@" >/dev/null
    calculate %.1f "$(<"$scratch/memory") / 1024"
}

# calculate FORMAT EXPRESSION
calculate() { awk "BEGIN { printf \"$1\", $2 }"; }

row() { printf '| %s ' "$@" && echo '|'; }

# heading TITLE COLUMN...
heading() {
    printf '\n### %s\n\n' "$1"
    row "${@:2}"
    printf '|---%s|\n' "$(printf '|--:%.0s' "${@:3}")"
}
