#!/usr/bin/env bash
# Linkage errors and exhaustion are caught as they are under java.
. tests/lib/tap.sh

compile "$scratch" tests/runtime/Limits.java tests/runtime/linkage/before/Stale.java
compile "$scratch/after" tests/runtime/linkage/after/Changed.java
cp "$scratch/Shape.class" "$scratch/after/"
cp "$scratch"/after/*.class "$scratch"
rm "$scratch/Gone.class"

for program in Stale Limits; do
    run java -Xmx8m -XX:+UseSerialGC -cp "$scratch" "$program"
    expected=$out
    is "$status" 0 "$program runs under java"
    for core in stack register; do
        run "$twinvm" run --core "$core" -Xmx8m -cp "$scratch" "$program"
        is "$out" "$expected" "$program fails alike on the $core core"
    done
done

# The library is mapped, as HotSpot's shared archive is, so only the program's classes count.
run "$twinvm" run "-XX:MaxMetaspaceSize=$(($(wc -c <"$scratch/Limits.class") + 1))" \
    -cp "$scratch" Limits metaspace
is "$out" 'java.lang.OutOfMemoryError: Metaspace' 'running out of Metaspace can be caught'
done_testing
