// A file's bytes: its parts, rows that say what each run of bytes means, and a hex dump.
#ifndef HEAP_VIZ_PANES_BYTES_PANE_H
#define HEAP_VIZ_PANES_BYTES_PANE_H

#include "heap-viz/draw/box.h"

typedef struct {
    uint32_t offset, size_bytes; // A heading has no bytes.
    uint32_t depth;
    const char *label, *meaning;
} BytesRow;

typedef struct {
    const char *name;
    uint32_t size_bytes;
} BytesPart;

typedef struct {
    const uint8_t *bytes;
    uint32_t size_bytes;
    const BytesPart *parts;
    int part_count, current_part;

    const BytesRow *rows; // Only those in view, from `scroll.top` on.
    int row_count, current_row;
    Scroll scroll;
} BytesPane;

// How many rows are in view.
int bytes_pane_height(Rect area);
void bytes_pane_draw(const BytesPane *pane, Canvas *canvas, Rect area);

#endif
