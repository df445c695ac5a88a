#!/usr/bin/env bash
# Our dex files in other people's tools, and theirs in ours.
. tests/lib/programs.sh

# check_dex SOURCE DEX NAME: the file gives the output that is expected of the source.
check_dex() {
    local stem=${1%.java} input=/dev/null options=()
    [[ -f $stem.in ]] && input=$stem.in
    [[ -f $stem.options ]] && read -ra options <"$stem.options"
    run "$twinvm" run ${options[@]+"${options[@]}"} --main "${stem##*/}" "$2" <"$input"
    same_file "$scratch/stdout" "$stem.out" "$3"
}

# These print what docs/dex.md lists as different in a dex file.
declare -A differences=(
    [NullMistakes]='null messages' [Traces]='frames of lambdas' [Copying]='a stack trace'
    [Reflecting]='nests' [Finalizing]='registers that keep an object alive'
)

compile_programs
for source in "${programs[@]}"; do
    name=$(basename "$source" .java)
    run "$twinvm" dex -o "$scratch/$name.dex" "$scratch/classes/$name.class"
    ok "dexdump accepts $name" dexdump -c "$scratch/$name.dex"
    if [[ ${differences[$name]:-} ]]; then
        skip "$name runs from its dex" "it shows ${differences[$name]}"
    else
        check_dex "$source" "$scratch/$name.dex" "$name runs from its dex"
    fi
done

"$twinvm" dex -o "$scratch/all.dex" "$scratch/classes"
baksmali disassemble -o "$scratch/smali" "$scratch/all.dex"
smali assemble --api 26 -o "$scratch/again.dex" "$scratch/smali"
for source in tests/programs/language/*.java; do
    check_dex "$source" "$scratch/again.dex" "${source##*/} runs from baksmali's text"
done

compile "$scratch/traps" tests/dex/Traps.java
"$twinvm" dex -o "$scratch/Traps.dex" "$scratch/traps"
java -cp "$scratch/traps" Traps >"$scratch/Traps.out"
for expected in "$scratch/Traps.out" tests/programs/language/{RegisterTraps,TryFinally,IntegerEdges,CompoundAssign}.out; do
    name=$(basename "$expected" .out)
    PYTHON=/usr/bin/python3 enjarify -o "$scratch/$name.jar" "$scratch/$name.dex" >/dev/null
    run java -cp "$scratch/$name.jar" "$name"
    same_file "$scratch/stdout" "$expected" "java runs enjarify's jar of $name"
done

for name in commons-collections3 commons-lang3; do
    "$twinvm" dex -o "$scratch/$name.dex" "/usr/share/java/$name.jar"
    ok "dexdump accepts $name" dexdump -c "$scratch/$name.dex"
    ok "the listing of $name agrees with dexdump" perl tests/dex/agree.pl "$twinvm" "$scratch/$name.dex"
    run "$twinvm" disasm "$scratch/$name.dex"
    is "$status$err" 0 "$name is read back and verified"
done

# Files from dx, d8 and smali, of versions 035 to 039.
examples=/usr/share/doc/androguard/examples
for file in "$examples"/tests/{*.dex,fdroid/*.dex,multidex/multidex.apk,hello-world.apk}; do
    run "$twinvm" disasm "$file"
    is "$status" 0 "${file##*/} loads, verifies and lists"
done
for file in "$examples"/tests/{okhttp.d8.039,okhttp.dx.038,StringTests,FillArrays}.dex; do
    ok "the listing of ${file##*/} agrees with dexdump" perl tests/dex/agree.pl "$twinvm" "$file"
done

# write_classes FOLDER COUNT LINES BODY: COUNT classes, each of LINES lines. Each line has its own NAME.
write_classes() {
    mkdir "$1"
    perl -e 'my ($folder, $count, $lines, $body) = @ARGV;
        for my $class (1 .. $count) {
            open my $file, ">", "$folder/C$class.java" or die;
            print $file "abstract class C$class {\n", map({ "$body\n" =~ s/NAME/x${class}_$_/gr } 1 .. $lines), "}\n";
        }' "$@"
}

write_classes "$scratch/strings" 4 9000 'static final String NAME = "text NAME";'
echo 'class Last { public static void main(String[] a) { System.out.println("~last"); } }' >"$scratch/strings/Last.java"
"$twinvm" dex -o "$scratch/strings.dex" "$scratch/strings"
ok 'the 70,000th string takes a jumbo index' grep -aq 'const-string/jumbo v[0-9]*, "~last"' <(dexdump -d "$scratch/strings.dex")
run "$twinvm" run "$scratch/strings.dex"
is "$out" '~last' 'and is found'

# The lock of each method lies beyond v255, where monitor-enter cannot name it.
sum() {
    echo "synchronized long $1(long first) { long x0 = first;"
    for ((i = 1; i <= 150; i++)); do echo "long x$i = x$((i - 1)) + 1;"; done
    echo "return ($(printf 'x%d + ' {1..150}) x0) / first; }"
}
cat >"$scratch/Wide.java" <<JAVA
class Wide {
    static $(sum ofClass) $(sum ofObject)
    public static void main(String[] args) {
        Wide wide = new Wide();
        try { wide.ofObject(0); } catch (ArithmeticException e) { System.out.print(Thread.holdsLock(wide)); }
        System.out.println(" " + ofClass(1) + " " + wide.ofObject(1) + " " + Thread.holdsLock(Wide.class));
    }
}
JAVA
"$twinvm" dex -o "$scratch/wide.dex" "$scratch/Wide.java"
run "$twinvm" run "$scratch/wide.dex"
is "$out" 'false 11476 11476 false' 'synchronized methods with over 256 registers lock and unlock'

# With their constructors and Object's, these have 65,536 methods.
write_classes "$scratch/methods" 15 4368 'abstract void NAME();'
compile "$scratch/methods/classes" "$scratch"/methods/*.java
"$twinvm" dex -o "$scratch/methods.dex" "$scratch/methods/classes"
contains "$(dexdump -f "$scratch/methods.dex" | head -n 30)" 'method_ids_size     : 65536' '65,536 methods fit'
echo 'interface More { void more(); }' >"$scratch/More.java"
compile "$scratch/methods/classes" "$scratch/More.java"
run "$twinvm" dex -o "$scratch/methods.dex" "$scratch/methods/classes"
like "$status $err" '^2 .*too many methods.*65537.*65536' 'one more is refused'

done_testing
