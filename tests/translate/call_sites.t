#!/usr/bin/env bash
# Call sites that javac 17 does not write, sound and unsound. smali can spell any of them.
. tests/lib/tap.sh

invoke=Ljava/lang/invoke string='Ljava/lang/String;' object='Ljava/lang/Object;'
lookup="$invoke/MethodHandles\$Lookup;$string$invoke/MethodType;"
concat="$invoke/StringConcatFactory;->makeConcatWithConstants(${lookup}${string}[$object)$invoke/CallSite;"
plain_concat="$invoke/StringConcatFactory;->makeConcat($lookup)$invoke/CallSite;"
lambda="$invoke/LambdaMetafactory;->altMetafactory(${lookup}[$object)$invoke/CallSite;"
switch="Ljava/lang/runtime/SwitchBootstraps;->typeSwitch(${lookup}[$object)$invoke/CallSite;"
enum_switch="Ljava/lang/runtime/SwitchBootstraps;->enumSwitch(${lookup}[$object)$invoke/CallSite;"
record="Ljava/lang/runtime/ObjectMethods;->bootstrap(${lookup}[$object)$object"
sites=0 names=() expected=()

# site NAME EXPECTED SET_UP REGISTERS SITE BOOTSTRAP: a method that prints what the site gives or throws.
site() {
    local move=move-result-object type=$object
    [[ $5 == *')I,'* && $5 != *invoke-* ]] && move=move-result type=I
    names+=("$1") expected+=("$2")
    cat <<END
.method static site$sites()V
    .registers 4
    sget-object v3, Ljava/lang/System;->out:Ljava/io/PrintStream;
    $3
    :start
    invoke-custom {$4}, site$sites($5)@$6
    $move v0
    :end
    invoke-virtual {v3, v0}, Ljava/io/PrintStream;->println($type)V
    return-void
    .catch Ljava/lang/BootstrapMethodError; {:start .. :end} :failed
    :failed
    move-exception v0
    invoke-virtual {v3, v0}, Ljava/io/PrintStream;->println($object)V
    return-void
.end method
END
    sites=$((sites + 1))
}

# refused NAME CAUSE SITE BOOTSTRAP
refused() { site "$1" "*BootstrapMethodError*, but $2" '' '' "$3" "$4"; }

# switch_on NAME EXPECTED SET_UP START: the answers are those of SwitchBootstraps' documentation.
switch_on() {
    site "$1" "$2" "$3"$'\n'"const/4 v1, $4" 'v0, v1' \
        "\"typeSwitch\", (${object}I)I, \"no\", 100000, $string, Ljava/lang/Number;" "$switch"
}

boxed=$'const v0, 100000\ninvoke-static {v0}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;\nmove-result-object v0'
supplier='"get", ()Ljava/util/function/Supplier;'
{
    printf '.class public LSites;\n.super %s\n' "$object"
    site 'makeConcat joins its arguments' 7up $'const/4 v0, 7\nconst-string v1, "up"' 'v0, v1' \
        "\"join\", (I$string)$string" "$plain_concat"
    switch_on 'a switch gives -1 for null' -1 'const/4 v0, 0' 0
    switch_on 'it matches a string' 0 'const-string v0, "no"' 0
    switch_on 'it starts again after a guard fails' 2 'const-string v0, "no"' 1
    switch_on 'it matches a number' 1 "$boxed" 0
    switch_on 'and then its class' 3 "$boxed" 2
    switch_on 'with no match it gives the count of labels' 4 'move-object v0, v3' 0
    site 'an enum switch matches by name' 1 \
        $'sget-object v0, Ljava/lang/Thread$State;->BLOCKED:Ljava/lang/Thread$State;\nconst/4 v1, 0' 'v0, v1' \
        "\"enumSwitch\", (Ljava/lang/Thread\$State;I)I, \"NEW\", \"BLOCKED\"" "$enum_switch"
    refused 'a switch of the wrong type' 'it must take a reference and an int, and give an int' \
        "\"typeSwitch\", ()$object" "$switch"
    refused 'a recipe with too many holes' 'its recipe wants more arguments than there are' \
        "\"join\", ()$string, \"\\u0001\"" "$concat"
    refused 'a recipe that is no string' 'its argument 1 is not a String' "\"join\", ()$string, 1.5" "$concat"
    refused 'a lambda whose body takes too much' 'valueOf takes the wrong number of arguments' \
        "$supplier, ()$object, invoke-static@$string->valueOf(I)$string, ()$object, 0" "$lambda"
    refused 'a lambda whose body gives nothing' 'a void method cannot give the result that is wanted' \
        "$supplier, ()$object, invoke-static@LSites;->site0()V, ()$object, 0" "$lambda"
    refused "another class's record method" 'it is not in the record that it names' \
        "\"toString\", ()$string, $string, \"\"" "$record"
    site 'a recipe with too few holes' '*BootstrapMethodError*, but its recipe leaves out an argument' \
        'const/4 v0, 7' v0 "\"join\", (I)$string, \"none\"" "$concat"
    refused 'a lambda whose body is a field' 'its method handle is of a kind that javac does not make' \
        "$supplier, ()$object, static-get@Ljava/lang/System;->out:Ljava/io/PrintStream;, ()$object, 0" "$lambda"
    refused 'a lambda that is an array' 'its result is not an interface' \
        "\"get\", ()[I, ()V, invoke-static@LSites;->site0()V, ()V, 0" "$lambda"
    site 'a switch with a long for a label' '*BootstrapMethodError*, but label 1 is of a kind that Java 21 does not have' \
        $'const/4 v0, 0\nconst/4 v1, 0' 'v0, v1' "\"typeSwitch\", (${object}I)I, 5L" "$switch"
    site 'a record method that records lack' '*BootstrapMethodError*, but that cannot make a method called copy' \
        'const/4 v0, 0' v0 "\"copy\", (LSites;)$string, LSites;, \"\"" "$record"
    site 'a record component that is a method' "*BootstrapMethodError*, but a component's handle does not read a field" \
        'const/4 v0, 0' v0 "\"toString\", (LSites;)$string, LSites;, \"x\", invoke-static@LSites;->site0()V" "$record"
    printf '.method public static main([%s)V\n.registers 1\n' "$string"
    for ((i = 0; i < sites; i++)); do echo "invoke-static {}, LSites;->site$i()V"; done
    printf 'return-void\n.end method\n'
} >"$scratch/Sites.smali"

smali assemble --api 28 -o "$scratch/sites.dex" "$scratch/Sites.smali"
run "$twinvm" run "$scratch/sites.dex"
for ((i = 0; i < sites; i++)); do
    read -r line
    # shellcheck disable=SC2053 # What is expected is a pattern.
    if [[ $line == ${expected[i]} ]]; then pass "${names[i]}"; else fail "${names[i]}" "got: $line" "$err"; fi
done <<<"$out"
done_testing
