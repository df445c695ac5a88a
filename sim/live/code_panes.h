// Fills and draws the Code view: the source, the twins side by side, and Next.
#ifndef SIM_LIVE_CODE_PANES_H
#define SIM_LIVE_CODE_PANES_H

#include "sim/live/live.h"

typedef enum { CURSOR_NONE, CURSOR_SOURCE, CURSOR_LISTING, CURSOR_VALUES } CursorPane;

// In the core that has the focus. The row counts from 0, and is in range.
typedef struct {
    CursorPane pane;
    int row;
} CodeCursor;

// Where `area` is short, the source goes first, and then Next.
void code_panes_draw(Live *live, CodeCursor cursor, Canvas *canvas, Rect area);

#endif
