#!/usr/bin/env bash
# When its terminal goes away, twinvm ends, even if it was started to ignore the signal.
. tests/lib/screen.sh

compile "$scratch" tests/screens/programs/Endless.java
has_ended() { [[ $(ps -o stat= -p "$(<"$scratch/pid")") != *[RSD]* ]]; }

# drops NAME SETUP KEY ARGUMENT...
drops() {
    screen_open 80 24 sh -c "$2; echo \$\$ >'$scratch/pid'; exec \"\$@\"" sh "$twinvm" "${@:4}"
    press "$3"
    has_ended && fail "$1: it ran until then"
    screen_open 80 24 echo next
    if screen_until has_ended; then pass "$1"; else fail "$1" || kill -9 "$(<"$scratch/pid")"; fi
}

for setup in : 'trap "" HUP'; do
    drops "waiting for a key ($setup)" "$setup" s step "$scratch/Endless.class"
    drops "running ($setup)" "$setup" c step "$scratch/Endless.class"
    drops "in the menu ($setup)" "$setup" Down
    drops "in a lesson ($setup)" "$setup" Enter lesson twenty-plus-seven
done
done_testing
