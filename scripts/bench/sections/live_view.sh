#!/usr/bin/env bash
# How soon the live view answers a key, and how much it sends. Each key is drawn, also when many
# arrive at once, so the time for a burst gives the mean for one, with tmux's own share included.
. scripts/bench/lib.sh
KEYS=400

in_tmux() { tmux -u -f /dev/null -S "$scratch/tmux.socket" "$@"; }
now() { perl -MTime::HiRes=time -e 'print time'; }
trap 'in_tmux kill-server 2>/dev/null; rm -rf "$scratch"' EXIT

await() {
    local deadline=$((SECONDS + 60))
    until [[ $(in_tmux capture-pane -p) == *"$1"* ]]; do ((SECONDS < deadline)); done
}

# measure TITLE COLUMNS ROWS VIEW KEY STEP-OPTION...
measure() {
    in_tmux new-session -d -x "$2" -y "$3" "$twinvm" step "${@:6}"
    await 'q quit'
    in_tmux send-keys "$4"
    await "[$4 "
    in_tmux pipe-pane "cat >'$scratch/sent'"
    local began ended
    began=$(now)
    in_tmux send-keys -l "$(printf "$5%.0s" $(seq $KEYS))?"
    await Backwards
    ended=$(now)
    in_tmux kill-session
    row "$1" "$2x$3" "$(calculate %.1f "($ended - $began) * 1000 / $KEYS")" \
        "$(($(wc -c <"$scratch/sent") / KEYS))"
}

in_tmux start-server \; set -g exit-empty off \; set -g status off
deep=tests/screens/programs/Deep.java garbage=lessons/examples/Garbage.java
heading 'Keys in the live view' Key Screen 'ms a key' 'bytes sent'
measure 'step, Code' 80 24 1 s $garbage
measure 'back, Code' 80 24 1 b --at 9000 $garbage
measure 'step, Counts' 80 24 4 s $garbage
measure 'step, everything' 160 50 1 s $garbage
measure 'step, Frames, 10,000 frames' 160 50 2 s --at Deep.java:4 $deep
measure 'back, Frames, 10,000 frames' 160 50 2 b --at Deep.java:4 $deep
