// A table of figures for the two cores, each with a bar that grows away from the other's.
//
//     executed        12     ██████│███       6   0.50
#ifndef HEAP_VIZ_PANES_COUNTS_PANE_H
#define HEAP_VIZ_PANES_COUNTS_PANE_H

#include "heap-viz/draw/box.h"
#include "runtime/classes/class.h"

typedef struct {
    const char *label;
    uint64_t of[CORE_COUNT];
    uint64_t full_bar; // The figure that fills a bar.
    bool is_chosen;
} CountsRow;

typedef struct {
    const char *heading; // Of the labels.
    bool has_core[CORE_COUNT];
    const CountsRow *rows;
    int row_count;
} CountsPane;

// Inside a box. Brings the scroll into range.
void counts_pane_draw(const CountsPane *pane, Canvas *canvas, Rect inside, Scroll *scroll);

#endif
