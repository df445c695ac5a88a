#!/usr/bin/env bash
# Code that has broken other translators runs as it does under java.
. tests/lib/twins.sh

classes=$scratch/classes
awk -f tests/translate/traps/Huge.awk >"$scratch/Huge.java"
compile "$classes" tests/translate/traps/Traps.java "$scratch/Huge.java"
jasmin -d "$classes" tests/translate/traps/Shapes.j >&2

runs_as_java Traps "$classes" Traps --small-heap
runs_as_java Shapes "$classes" Shapes --small-heap
runs_as_java Huge "$classes" Huge --small-heap
done_testing
