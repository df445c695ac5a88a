#!/usr/bin/env bash
# Installed from a clone that is then removed, and unpacked from the tarball, twinvm serves an
# ordinary user whose home cannot be written. It is what was last committed that is tested.
. tests/lib/tap.sh

chmod 755 "$scratch"
git clone -q "file://$root" "$scratch/clone" || { echo '1..0 # SKIP this is no git checkout'; exit; }
# Optimising would take most of the time, and show nothing more.
make_in_clone() { env -u MAKEFLAGS -u MAKELEVEL make -C "$scratch/clone" BUILD=build CFLAGS=-O0 "$@"; }
ok 'make install' make_in_clone install PREFIX="$scratch/Ada's prefix"
ok 'make dist' make_in_clone dist

mkdir -p "$scratch/stage/usr/bin" && touch "$scratch/stage/usr/bin/other"
make_in_clone install DESTDIR="$scratch/stage" PREFIX=/usr >/dev/null
ok 'DESTDIR stages it' test -x "$scratch/stage/usr/bin/twinvm"
make_in_clone uninstall DESTDIR="$scratch/stage" PREFIX=/usr >/dev/null
is "$(cd "$scratch/stage" && find . ! -type d)" ./usr/bin/other 'make uninstall removes just that'

# shellcheck disable=SC2088 # zsh and dash pass it on like this.
HOME=$scratch/own make_in_clone install 'PREFIX=~/.local' >/dev/null
ok 'a ~ in PREFIX is the home folder' test -x "$scratch/own/.local/bin/twinvm"

cd "$scratch" || exit
mkdir home && tar -xzf clone/build/twinvm-*.tar.gz -C home && mv home/twinvm-* 'home/my tools'
rm -rf clone
echo 'class Homework { public static void main(String[] a) { System.out.printf("%d%n", 6 * 7); } }' >home/Homework.java
compile home/classes home/Homework.java
chmod -R a+rX,a-w home
at_exit "chmod -R u+w '$scratch'"

student=(env -i HOME="$scratch/home" LC_ALL=C.UTF-8)
[[ $(id -u) != 0 ]] || student=(setpriv --reuid=65534 --regid=65534 --clear-groups "${student[@]}")

for prefix in "$scratch/Ada's prefix" "$scratch/home/my tools"; do
    name=${prefix##*/} docs=$prefix/share/doc/twinvm
    run "${student[@]}" PATH="$prefix/bin" twinvm --version
    is "$out" "$("$twinvm" --version)" "$name: --version"
    run "${student[@]}" PATH="$prefix/bin:/usr/bin:/bin" twinvm run home/Homework.java
    is "$status $out$err" '0 42' "$name: a student's source"
    # With no folder to compile in, and no tools on the PATH, no compiler can be helping.
    run "${student[@]}" PATH="$prefix/bin" TMPDIR=/none twinvm run --core register home/classes
    is "$status $out$err" '0 42' "$name: a student's classes"
    run "${student[@]}" PATH="$prefix/bin" TMPDIR=/none twinvm lesson --check generations
    like "$status $out" '^0 .*ok 1' "$name: a lesson"
    run "${student[@]}" PATH="$prefix/bin:/usr/bin:/bin" twinvm lesson --check twenty-plus-seven
    like "$status $out" '^0 .*ok 1' "$name: a lesson in which the student edits code"
    ok "$name: the licences" grep -rqi '"classpath" exception' "$docs/openjdk/legal"
    ok "$name: and the changes to OpenJDK" test -f "$docs/NOTICE" -a -d "$docs/openjdk/changes/overlay"
done
is "$(ldd "$prefix/lib/twinvm/twinvm" | awk '$2 == "=>" && !/my tools/ { print $1 }' | sort | xargs)" \
    'libc.so.6 libm.so.6' 'the tarball needs only the C library'
if grep -q '^JAVA_VERSION="17' "$docs/openjdk/release"; then
    ok "and brings JDK 17's StrictMath" "${student[@]}" test -r "$prefix/lib/twinvm/jdk/lib/libjava.so"
fi

run groff -man -Tascii -P-cbou -ww "$prefix/share/man/man1/twinvm.1"
like "$err|$out" '^\|.*twinvm compare .*--expect FILE.*EXIT STATUS' 'the man page has the options, and no fault'

# completes WORD...: prints what Tab offers for the last word.
completes() {
    COMP_WORDS=("$prefix/bin/twinvm" "$@") COMP_CWORD=$#
    _twinvm twinvm "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
    echo "${COMPREPLY[*]}"
}
# shellcheck source=scripts/package/completion.bash
. "$prefix/share/bash-completion/completions/twinvm"
is "$(completes dis), $(completes run --max), $(completes run --gc mark-s), $(completes lesson twenty)" \
    'disasm, --max-steps, mark-sweep, twenty-plus-seven' 'bash completes commands, options, collectors and lessons'
done_testing
