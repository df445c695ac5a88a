// Shares the rows of the heap's map among its spaces. All are drawn at one scale, wrapped like
// text, and what does not fit is scrolled.
#ifndef HEAP_VIZ_HEAP_MAP_LAYOUT_H
#define HEAP_VIZ_HEAP_MAP_LAYOUT_H

#include "heap-viz/draw/box.h"

typedef struct {
    uint32_t capacity_bytes;
    uint32_t needed_bytes; // The rest is empty, and is left out when room is short.
    uint32_t anchor_bytes; // The place to keep in view.
    bool has_cursor;       // It gets rows before the others do.
    int table_count;       // Rows of side tables.

    int first_row, row_count; // The result: which of its rows to draw.
} MapSpace;

// Scales are numbered from the closest, 0. This gives one's bytes to a column.
uint32_t map_scale(int zoom);
// From here on a column stands for many objects.
enum { FIRST_DENSE_ZOOM = 6, LAST_ZOOM = 47 };

typedef struct {
    MapSpace *spaces;
    int space_count;
    int columns, rows;
} MapLayout;

// The closest scale that shows what each space needs, or else gives each a single row.
int map_fitting_zoom(const MapLayout *layout);
// Whether there is room for side tables under each row, and not just under each space.
bool map_can_interleave(const MapLayout *layout, int zoom);
// With `shows_empty`, spare rows go to the empty ends of the spaces.
void map_share_rows(const MapLayout *layout, int zoom, bool is_interleaved, bool shows_empty);

#endif
