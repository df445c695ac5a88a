# shellcheck shell=bash
# Checks translated code by running it: against java, and against the stack core.
. tests/lib/tap.sh

# twins_agree NAME CLASS_PATH CLASS [OPTION...]: both cores print the same, collect at the same
# points with the same results, and end at the same tick. The output is left in $scratch/register.out.
twins_agree() {
    local core
    [[ -d $scratch/timed ]] || compile "$scratch/timed" tests/translate/Timed.java
    for core in stack register; do
        timeout 300 "$twinvm" run --core $core --seed 1 -verbose:gc "${@:4}" -cp "$2:$scratch/timed" \
            Timed "$3" </dev/null >"$scratch/$core.out" 2>"$scratch/$core.log"
        cat "$scratch/$core.out" >>"$scratch/$core.log"
    done
    if grep -q '^ended at ' "$scratch/stack.log"; then
        same_file "$scratch/register.log" "$scratch/stack.log" "$1 keeps the twins in step"
    else
        fail "$1 keeps the twins in step" "$(tail "$scratch/stack.log")"
    fi
}

# runs_as_java NAME CLASS_PATH CLASS [OPTION...]
runs_as_java() {
    java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$2" "$3" >"$scratch/java.out" ||
        fail "$1 runs under java"
    twins_agree "$@"
    same_file "$scratch/register.out" "$scratch/java.out" "$1 prints what java does"
}

# check_random_programs FIRST_SEED COUNT [JAVAC_OPTION...]
check_random_programs() {
    local folder=$scratch/random
    rm -rf "$folder"
    [[ -d $scratch/generator ]] || compile "$scratch/generator" tests/translate/random/*.java
    java -XX:TieredStopAtLevel=1 -cp "$scratch/generator" RandomPrograms "$folder" "$1" "$2"
    compile "$folder/classes" "${@:3}" "$folder"/*.java
    runs_as_java "each random program from $1 to $(($1 + $2 - 1))" "$folder/classes" Batch --small-heap
}
