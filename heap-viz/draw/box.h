// The borders of panes, and scrolling inside them.
#ifndef HEAP_VIZ_DRAW_BOX_H
#define HEAP_VIZ_DRAW_BOX_H

#include "heap-viz/draw/pen.h"

// What a box takes from its area.
enum { BOX_COLUMNS = 4, BOX_ROWS = 2 };

// Clears `area`, draws a border, and gives the inside less a column of margin on either side.
Rect box_draw(Canvas *canvas, Rect area, const char *title);
// The same, in a role of its own. The pane that the keys act on has a heavy border.
Rect box_draw_styled(Canvas *canvas, Rect area, const char *title, Style style, bool has_focus);
// A remark at the right end of the bottom border.
void box_footnote(Canvas *canvas, Rect area, Style style, const char *note);

// Which rows of a list are in view. It starts as {0}.
typedef struct {
    int top;
} Scroll;

// Scrolls as little as will show `row` with some rows around it, so that a step changes few cells.
void scroll_reveal(Scroll *scroll, int row, int row_count, int height);
// Marks the border to the right of `rows`, a part of a box's inside, if some rows are out of view.
void scroll_draw_bar(Canvas *canvas, Rect rows, Scroll scroll, int row_count);

#endif
