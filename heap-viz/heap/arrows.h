// Finds ways for arrows between boxes. Arrows to the same box join, so that aliases show as one
// line with branches; any other two only cross, and then the upright one passes over.
#ifndef HEAP_VIZ_HEAP_ARROWS_H
#define HEAP_VIZ_HEAP_ARROWS_H

#include "heap-viz/draw/box.h"

typedef struct Router Router;

// Arrows stay inside `area`.
Router *router_create(Canvas *canvas, Rect area);
void router_destroy(Router *router);

// Keeps arrows out of a box, or out of the cell where another will start.
void router_block(Router *router, Rect area);

typedef struct {
    int x, y; // Its first cell.
    bool starts_leftwards;
    int target; // Any number above 0 that is the box's own.
    Rect box;
    Style style;
} Arrow;

// False, with nothing drawn, when there is no way, or the search has gone on too long.
bool router_draw(Router *router, const Arrow *arrow);

#endif
