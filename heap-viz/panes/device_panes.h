// The Device view's picture of RAM, and its table of processes.
#ifndef HEAP_VIZ_PANES_DEVICE_PANES_H
#define HEAP_VIZ_PANES_DEVICE_PANES_H

#include "heap-viz/draw/page.h"

typedef struct {
    char letter;
    const char *name; // NULL leaves it out of the legend.
    Style style;
    uint64_t size_bytes;
} RamPart;

// Two lines: the parts to scale, and what their letters mean.
void ram_bar_write(Page *page, const RamPart *parts, size_t count, int width);

typedef struct {
    uint32_t pid;
    char letter;
    const char *name;
    const char *ending; // In place of all the rest, for a process that is no more. Or NULL.
    const char *state;
    int32_t score_adj, oom_adj;
    uint64_t rss_bytes, pss_bytes, uss_bytes, zram_bytes;
    uint32_t copies;
} ProcessRow;

void process_heading_write(Page *page);
void process_row_write(Page *page, const ProcessRow *row);

// One line, with a tower for each size, and the largest as tall as the line.
void skyline_write(Page *page, Style style, const uint64_t *sizes, size_t count);

// Moves right so that `string` ends just before `column`.
void page_write_right(Page *page, Style style, const char *string, int column);

#endif
