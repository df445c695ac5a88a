// Amounts as heights, to an eighth of a row: what every chart here is made of.
#ifndef HEAP_VIZ_DRAW_TOWER_H
#define HEAP_VIZ_DRAW_TOWER_H

#include "heap-viz/draw/pen.h"

// One character, as tall as the share. It is `none` only at 0.
const char *share_glyph(uint64_t part, uint64_t whole, const char *none);
// One column of `area`, all of whose height stands for `whole`. It is empty only at 0.
void tower_draw(Canvas *canvas, Rect area, int column, uint64_t part, uint64_t whole, Style style);

#endif
