#!/usr/bin/env bash
# Ten times the input takes about ten times the time and memory. The bounds are loose, since they
# only have to tell that from a hundred times.
# shellcheck disable=SC2317 # The loop at the end calls these by name.
. tests/lib/tap.sh
cd "$scratch" || exit

# Each of these prints the members of a class Main, of size $1.
classes() {
    seq "$1" | awk '{ print "static class C" $1 " { static int f() { return " $1 "; } }"; body = body "C" $1 ".f();" }
        END { print "public static void main(String[] a) {" body "}" }'
}
methods() {
    seq "$1" | awk '{ print "static int n" $1 "; static void m" $1 "() { n" $1 "++; }"; body = body "m" $1 "();" }
        END { print "public static void main(String[] a) {" body "}" }'
}
branches() {
    seq "$1" | awk '{ body = body "if (n % 7 == " $1 % 7 ") n += " $1 ";\n" }
        END { print "public static void main(String[] a) { int n = a.length;" body "}" }'
}
lambdas() {
    seq "$(($1 / 2))" | awk '{ body = body "((Runnable) () -> {}).run();\n" }
        END { print "public static void main(String[] a) {" body "}" }'
}
objects() {
    echo "public static void main(String[] a) { var all = new java.util.HashMap<String, int[]>();
        for (int i = 0; i < $1 * 100; i++) all.put(\"k\" + i, new int[2]); }"
}
threads() {
    echo "public static void main(String[] a) { for (int i = 0; i < $1; i++)
        new Thread(() -> java.util.concurrent.locks.LockSupport.parkNanos(1000000000)).start(); }"
}
output() {
    echo "public static void main(String[] a) { for (int i = 0; i < $1 * 1000; i++) System.out.println(i); }"
}

# Prints hundredths of a second of user time, and kilobytes.
cost() {
    /usr/bin/time -o cost -f '%U %M' "$twinvm" "$@" >/dev/null </dev/null &&
        awk '{ print int($1 * 100), $2 }' cost
}

# grows NAME COMMAND SMALL LARGE
grows() {
    local words time memory large_time large_memory
    read -ra words <<<"$2"
    read -r time memory < <(cost "${words[@]}" "$3")
    read -r large_time large_memory < <(cost "${words[@]}" "$4")
    ok "$1, $2: $time to $large_time cs, $memory to $large_memory KB" \
        test "$large_time" -le $((30 * (time + 1))) -a "$large_memory" -le $((12 * memory))
}

for kind in classes methods branches lambdas objects threads output; do
    for size in 300 3000; do
        mkdir "$kind$size"
        echo "class Main { $($kind $size) }" >Main.java
        compile "$kind$size" Main.java
    done
    for command in 'run --seed 1' 'compare --by all' disasm; do
        grows "$kind" "$command" "${kind}300" "${kind}3000"
    done
done

# Files that each lead to the next: as sources, which come from the cache, and in a jar.
for size in 300 3000; do
    mkdir "files$size"
    awk -v size=$size 'BEGIN { for (i = 0; i <= size; i++) { file = "files" size "/C" i ".java"
        print "class C" i " { static void f() { C" (i + 1) % size ".f(); }" >file
        print (i == size ? "public static void main(String[] a) {} }" : "}") >file; close(file) } }'
    "$twinvm" compile "files$size/C$size.java"
    (cd "classes$size" && zip -qr "../$size.jar" .)
done
grows 'source files' run files300/C300.java files3000/C3000.java
grows 'entries of a jar' disasm 300.jar 3000.jar
done_testing
