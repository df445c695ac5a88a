#!/usr/bin/env bash
# Makes the pictures in docs/images from the real screens. Run it from the root, after `make`.
#
#     scripts/screenshots.sh [dark|light [FOLDER]]
. tests/lib/screen.sh
set -e
theme=${1:-dark} folder=${2:-docs/images}
unset NO_COLOR

# picture NAME COLUMNS TEXT: takes it once the screen has that text.
picture() {
    screen_until screen_has "$3" || { printf '%s\nlacks: %s\n' "$screen" "$3" >&2 && exit 1; }
    screen_read_colours
    "$twinvm" script scripts/screen_to_svg.lua "$theme" "$2" <<<"$screen" >"$folder/$1.svg"
    echo "$folder/$1.svg"
}

mkdir -p "$folder"

screen_open 80 24 "$twinvm" step --at 5 lessons/examples/Sum.java
picture code 80 'q quit'

screen_open 80 24 "$twinvm" step --at 'Factorial.java:5#3' lessons/examples/Factorial.java
press 2
picture frames 80 'Method area'

screen_open 132 40 "$twinvm" step --small-heap --at 'Garbage.java:9#9' lessons/examples/Garbage.java
picture large 132 'q quit'

screen_open 80 24 "$twinvm" step --small-heap --at gc:12 lessons/examples/Garbage.java
press 3 s s s s s
picture heap 80 'copy it to To'

screen_open 80 24 "$twinvm" step --at Pictures.java:31 tests/heap/Pictures.java
press 3 g
picture boxes 80 'g map'
