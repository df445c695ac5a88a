#!/usr/bin/env bash
# Asking the live view about frames, instructions and objects.
. tests/lib/screen.sh
examples=lessons/examples
cp tests/screens/programs/{Chain,Chinese}.java "$scratch"
compile "$scratch" "$scratch"/*.java

open_at() {
    screen_open 80 24 "$twinvm" step --at "$@"
    screen_until screen_has 'q quit' # An earlier key would stop the move.
}

open_at Catch.java:10 $examples/Catch.java
press Enter
shows 'ArithmeticException thrown in 0–9 goes to 23  ← covers' 'a card lists the handlers'
press q Tab Enter
shows_row 'format +[0-9]{2}[a-z], in [0-9] code unit' "a Dalvik card has the instruction's format"
press q 4 v
shows 'bytes fetched, by kind' 'v breaks down another figure'

open_at Sum.java:4 $examples/Sum.java
press Left Left
shows 'w who wrote  W watch  Tab' 'an int can be watched, but was not made'
press d
shows 'W watch  m made  Enter heap' 'an object was'
press u 2 Down
shows 'Esc done  ←→ pane  Tab' 'the PC offers none of these'
press / && enter 'a int'
shows 'Enter open  w who wrote  W watch  ?' 'and an int in a frame was not made either'

open_at Chain.java:17 "$scratch/Chain.class" 3
press 2 Right / && enter head
shows_row '» +static head Chain #' 'the method area can be searched'
press Enter
shows_row 'static Chain.head' 'and Enter shows that object in the Heap view'
press Escape n
screen_until screen_has 'Chain.java:18'
press E
shows '[int[] #4 =]' 'E marks an array that never left its frame'
shows '↑ escaped' 'and the links, which did'
press G Up Enter
shows_row '^┌─ mark-compact' 'G restarts with another collector'

open_at Chain.java:17 "$scratch/Chain.class" 100000
press 3 / && enter Chain
shows_row 'Chain #[0-9]+ and 99,998 more' 'the path down a long list is found between keys'
press s
screen_until screen_has invokestatic
shows 'retains 16B in 1 object' 'and all is worked out again after a step'
press v v v v
shows 'chain of 100,000' 'the dominators give the list one row'

open_at Chinese.java:4 "$scratch/Chinese.class"
press / && enter 张三
shows_row '» .*"张三"' 'Chinese can be typed'

screen_open 80 24 env TERM=dumb "$twinvm"
shows "cannot draw on a terminal of type 'dumb'" 'a terminal that cannot draw is refused'

done_testing
