#!/usr/bin/env bash
# -e SNIPPET
. tests/lib/tap.sh

# gives SNIPPET OUTPUT NAME
gives() {
    run "$twinvm" run -e "$1"
    is "$status $out$err" "0 $2" "$3"
}

gives 'int a = 20, b = 7; a + b // A comment; with a semicolon.' 27 'statements, then a value'
gives 'record P(int x) {} int twice(int n) { return 2 * n; }
    var all = new ArrayList<P>(); for (int i : new int[] {1, 2}) { all.add(new P(twice(i))); } all' \
    '[P[x=2], P[x=4]]' 'classes and methods among the statements'
gives 'void greet() { System.out.println("}" + 1); } greet()' \
    '}1twinvm: javac folded the constants, so that arithmetic is not in the code; to see it, use variables: int a = 20, b = 7; a + b' \
    'an ending that has no value'
gives 'int f() { int a = 1; return a + 2 + 3; }' 6 'a lone method is called, and nothing is folded in a + 2 + 3'

run "$twinvm" disasm -e '20 + 7'
like "$out|$err" 'bipush 27.*\|twinvm: javac folded' '20 + 7 is folded, and we say so'
run "$twinvm" disasm -e 'int sum(int a, int b) { return a + b; }'
like "$out" 'iadd.*add-int' 'a bare method is listed'
run "$twinvm" run -e 'int sum(int a, int b) { return a + b; }'
contains "$status $err" '2 twinvm: the snippet has nothing to run' 'but cannot be run'
run "$twinvm" run -e 'nope + 1'
like "$status $err" '^2 Snippet.java:[0-9]+: error: cannot find symbol' 'javac'\''s error is shown'

compile "$scratch/library" lessons/examples/Sum.java
run "$twinvm" run -cp "$scratch/library" -e 'Sum.sum(20, 7)'
is "$status $out$err" '0 27' 'a snippet may use the classes of -cp'
done_testing
