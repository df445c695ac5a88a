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

compile_programs
for source in "${programs[@]}"; do
    name=$(basename "$source" .java)
    run "$twinvm" dex -o "$scratch/$name.dex" "$scratch/classes/$name.class"
    ok "dexdump accepts $name" dexdump -c "$scratch/$name.dex"
    check_dex "$source" "$scratch/$name.dex" "$name runs from its dex"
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
