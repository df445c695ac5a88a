#!/usr/bin/env bash
# Translated code keeps the JVM's ticks and roots. In a small heap, a root too many or too few shows
# in the log of collections.
. tests/lib/twins.sh

programs=(tests/programs/*/*.java)
compile "$scratch/classes" "${programs[@]}"
for source in "${programs[@]}"; do
    stem=${source%.java} options=(--small-heap)
    [[ -f $stem.options ]] && read -ra options <"$stem.options"
    [[ -f $stem.in ]] && options+=(--stdin "$stem.in")
    twins_agree "${stem#tests/programs/}" "$scratch/classes" "${stem##*/}" "${options[@]}"
done
done_testing
