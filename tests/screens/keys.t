#!/usr/bin/env bash
# The live view's lists and panes: breakpoints, the method area, counts, and a deadlock of locks.
. tests/lib/screen.sh

compile "$scratch" tests/screens/programs/Locks.java

screen_open 80 24 "$twinvm" step lessons/examples/Catch.java
press X && enter throw && press X
shows_row '● throw of any exception' 'X adds a breakpoint, and lists it'
press Escape
shows_no '─ Breakpoints' 'Esc closes the list'
press c
shows_row '▶.* idiv' 'the run stops at the throw'

screen_open 80 24 "$twinvm" step "$scratch/Locks.class"
press c
shows_row 'main.*ReentrantLock.*"other"' 'a deadlock of locks says who holds each'
press q 2 Right
shows_row 'static +answer.* 42' 'the method area shows a static field'
press Right Right Right
shows 'Boxing shares one object' 'and the box caches'
press Right
shows_row 'resolve Thread.start for Locks' 'and the log of class loading'
press 4 Right
shows 'executed, by method' 'the counts break down by method'
press 1 h
shows 'Restarted with a small heap' 'h restarts with a small heap'
press / && enter 'no such words'
shows 'There is no "no such words" here' 'a search that fails says so'
done_testing
