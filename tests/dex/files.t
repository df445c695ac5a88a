#!/usr/bin/env bash
# twinvm dex and twinvm inspect, against java and Android's own tools.
. tests/lib/tap.sh

dex=$scratch/Traps.dex
compile "$scratch/classes" tests/dex/Traps.java
java -cp "$scratch/classes" Traps >"$scratch/expected"

run "$twinvm" dex -o "$dex" "$scratch/classes"
is "$status$out$err" 0 'dex writes its file quietly'
ok 'dexdump accepts it' dexdump -c "$dex"
ok 'the listing agrees with dexdump' perl tests/dex/agree.pl "$twinvm" "$dex"
run "$twinvm" run "$dex"
same_file "$scratch/stdout" "$scratch/expected" 'it runs as the classes do under java'

dump=$(dexdump -d -a "$dex" | tr -cd '\n -~')
contains "$dump" "DEX version '035'" 'the oldest version that will do is used'
contains "$dump" 'DECLARED_SYNCHRONIZED' 'a synchronized method is marked as such'
like "$dump" 'reg=[0-9]+ traps LTraps;' 'variables are named'
contains "$dump" "line=$(grep -n 'Child child =' tests/dex/Traps.java | cut -d: -f1)" 'lines are numbered'
contains "$dump" 'InnerClass; accessFlags=8 name="Child"' 'nesting is kept'

(cd "$scratch" && cp Traps.dex classes.dex && zip -q Traps.apk classes.dex)
run "$twinvm" run "$scratch/Traps.apk"
same_file "$scratch/stdout" "$scratch/expected" 'it runs from an apk'

# shown_bytes FILE: the bytes in the rows of inspect, in hex.
shown_bytes() { "$twinvm" inspect "$1" | grep -aE '^[0-9a-f]{6} ' | cut -b8-31 | tr -d ' \n'; }
for file in "$dex" "$scratch/classes/Traps.class"; do
    is "$(shown_bytes "$file")" "$(od -An -v -tx1 "$file" | tr -d ' \n')" "inspect shows each byte of ${file##*/} once"
done
run "$twinvm" inspect "$dex"
like "$out" $'checksum: [^\n]*right\n[^\n]*signature: [^\n]*right' 'inspect checks the header'
contains "$out" '"nul\u0000 lone\ud800 pair' 'odd characters are escaped'
run "$twinvm" inspect "$scratch/classes/Traps.class"
javap -c -p "$scratch/classes/Traps.class" | sed -nE 's/^ +([0-9]+: [a-z_0-9]+).*/\1/p' >"$scratch/javap"
sed -nE 's/^.{31} +([0-9]+: [a-z_0-9]+).*/\1/p' "$scratch/stdout" >"$scratch/ours"
same_file "$scratch/ours" "$scratch/javap" 'inspect finds the instructions that javap does'

(cd "$scratch/classes" && zip -q ../Traps.jar ./*.class)
run "$twinvm" inspect "$scratch/Traps.jar"
pools=$(javap -v -p "$scratch"/classes/*.class | sed -n 's/^ *#[0-9]* = Utf8 *//p')
like "$out" "Utf8 +$(wc -l <<<"$pools") +$(sort -u <<<"$pools" | wc -l) " "a jar's repeats are those in javap's pools"
(cd "$scratch/classes" && zip -q ../Child.jar Traps?Child.class)
run "$twinvm" inspect "$scratch/Child.jar"
like "$status $out" '^0 1 class file of' 'a class counts though its superclass is in another jar'

compile "$scratch/reflected" tests/dex/Reflected.java
"$twinvm" dex -o "$scratch/Reflected.dex" "$scratch/reflected"
run "$twinvm" run "$scratch/Reflected.dex"
is "$out" "$(java -cp "$scratch/reflected" Reflected)" 'signatures, records and permits survive in annotations'
run "$twinvm" inspect "$scratch/reflected/Reflected\$Box.class"
like "$out" 'component: #[0-9]+ "labels", of type #[0-9]+ "Ljava/util/List;"' "inspect shows a record's components"

head -c 1000 "$dex" >"$scratch/cut.dex"
run "$twinvm" run "$scratch/cut.dex"
like "$status $err" '^2 .*cut.dex: offset 0x20: file_size says [0-9]+ bytes, but the file has 1000$' 'a short file is refused'
perl -0777 -pe 's/parent/pXrent/' "$dex" >"$scratch/damaged.dex"
run "$twinvm" run "$scratch/damaged.dex"
contains "$err" 'offset 0x8: the file is damaged' 'a wrong checksum is refused'
run "$twinvm" inspect "$scratch/damaged.dex"
contains "$out" 'Adler-32 of the rest: WRONG' 'but the file can be inspected'
run "$twinvm" inspect tests/dex/Traps.java
like "$status $err" '^2 .*not a class, dex, jar or apk file' 'inspect refuses other files'
run "$twinvm" dex "$scratch/classes"
like "$status $err" '^2 .*name the file to write' 'dex needs -o'

done_testing
