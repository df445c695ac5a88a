// The single rows around a view: the header, the heap at a glance, and the timeline.
#ifndef HEAP_VIZ_PANES_BARS_H
#define HEAP_VIZ_PANES_BARS_H

#include "heap-viz/draw/pen.h"

typedef struct {
    const char *title;
    const char *status; // "step 12 · thread main"
    const char *const *tabs;
    int tab_count, current_tab;
} Header;

void header_draw(const Header *header, Pen pen);

enum { MAX_BAR_SPACES = 8 };

typedef struct {
    const char *name;
    uint64_t used_bytes, size_bytes;
} BarSpace;

typedef struct {
    BarSpace spaces[MAX_BAR_SPACES];
    int space_count;
    uint64_t collections;
} HeapBar;

void heap_bar_draw(const HeapBar *bar, Pen pen);

typedef struct {
    uint32_t depth;
    uint32_t mark; // A character, or 0. It is drawn in place of the depth.
} TimelineColumn;

typedef struct {
    const TimelineColumn *columns;
    int count, present;
} Timeline;

// The depth of calls as a skyline, as tall as `area`. With more than two rows, the marks and the
// present each have one to themselves.
void timeline_draw(const Timeline *timeline, Canvas *canvas, Rect area);

#endif
