#!/usr/bin/env bash
# Each of the translator's savings, on the smallest method that shows it.
. tests/lib/tap.sh

compile "$scratch/classes" tests/translate/Forms.java
run "$twinvm" disasm --core register "$scratch/classes/Forms.class"

# becomes METHOD MNEMONICS NAME
becomes() {
    is "$(awk -v method="Forms.$1(" '
        /^[^ ]/ { inside = index($0, method) }
        inside && $1 ~ /^[0-9a-f]+:$/ { printf "%s%s", space, $2; space = " " }' <<<"$out")" "$2" "$3"
}

becomes sum 'add-int return' 'loads are folded into operands'
contains "$out" 'add-int v0, v1, v2' 'the parameters are the last registers'
becomes store 'add-int return' 'a store is folded into a result'
becomes twoAddresses 'mul-int add-int/2addr return' 'a result takes the register of an operand'
becomes literals 'rsub-int shr-int/lit8 return' 'constants become literals'
becomes choice 'const/4 if-ge const/4 return' 'a comparison needs no goto'
becomes arms 'if-eqz return return' 'each arm of a choice returns for itself'
becomes cast 'check-cast invoke-virtual move-result return' 'a cast works in place'
becomes nullForNull 'if-nez return-object return-object' 'what was found to be null is returned as null'
becomes table 'const/4 new-array fill-array-data return-object' 'an initialiser becomes data'
becomes shared 'const/4 aget aput return-void' 'a constant is loaded once'
contains "$out" '0005: goto 0002' "a loop's constant is loaded before it"
becomes append 'invoke-virtual invoke-virtual return-void' 'appends need no move-result'
becomes range 'invoke-static/range move-result-wide return-wide' 'parameters are passed on in place'
becomes rangeOfResults 'add-long mul-long neg-long invoke-static/range move-result-wide return-wide' \
    'arguments are born in their range'
becomes flag 'aget-byte aput-byte aget-boolean return' 'byte and boolean arrays are told apart'
done_testing
