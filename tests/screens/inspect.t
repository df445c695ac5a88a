#!/usr/bin/env bash
# twinvm inspect on a terminal.
. tests/lib/screen.sh

"$twinvm" dex -o "$scratch/Sum.dex" -e 'int sum(int a, int b) { return a + b; }'
screen_open 80 24 "$twinvm" inspect "$scratch/Sum.dex"
shows 'header · 112 bytes' 'it opens on the header'
press / && enter map_off
press Enter
shows_row '▶.* map_list:' 'Enter follows an offset'
press b
shows_row '▶000034 .* map_off' 'b goes back'
press Tab
shows_row '▶000070 +string_ids' 'Tab goes to the next part'
press BTab
shows_row '▶000000 +header' 'Shift-Tab goes to the part before'
press Enter
shows 'This row holds no offset' 'Enter on a row with no offset says so'
press / && enter add-int
shows_row '▶[0-9a-f]+ 90 00 01 02 +0000: add-int v0, v1, v2' 'an instruction is beside its bytes'
press / && enter 'no such text'
shows 'No row has that text' 'a search that fails says so'
screen_resize 130 36
shows 'Parts, in bytes' 'a wide screen lists the parts'
press q
shows $'exit status 0\nterminal restored' 'q leaves'

done_testing
