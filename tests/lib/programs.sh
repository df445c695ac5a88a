# shellcheck shell=bash
# Runs the programs of tests/programs. Beside NAME.java lie NAME.out and, where they are needed,
# NAME.in, NAME.exit and NAME.options (for `twinvm run`).
. tests/lib/tap.sh

programs=(tests/programs/*/*.java)

compile_programs() { compile "$scratch/classes" "${programs[@]}"; }

# check_program SOURCE [OPTION...]
check_program() {
    local stem=${1%.java} input=/dev/null expected_status=0 options=()
    local name="${stem#tests/programs/} ${*:2}"
    [[ -f $stem.in ]] && input=$stem.in
    [[ -f $stem.exit ]] && expected_status=$(<"$stem.exit")
    [[ -f $stem.options ]] && read -ra options <"$stem.options"
    run "$twinvm" run ${options[@]+"${options[@]}"} "${@:2}" -cp "$scratch/classes" "${stem##*/}" <"$input"
    if [[ $status == "$expected_status" ]]; then
        same_file "$scratch/stdout" "$stem.out" "$name"
    else
        fail "$name" "status $status, not $expected_status" "$(head -n 12 "$scratch/stderr")"
    fi
}
