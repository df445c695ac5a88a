// The heap's use over time: it climbs as the program allocates, and drops at each pause.
#ifndef HEAP_VIZ_HEAP_USE_CHART_H
#define HEAP_VIZ_HEAP_USE_CHART_H

#include "heap-viz/draw/pen.h"
#include "runtime/gc/inspect.h"

typedef struct {
    const HeapSample *samples; // Oldest first.
    int count;
    uint64_t now_ns, used_bytes, capacity_bytes;
} UseChart;

// Shows as many of the latest collections as stay apart: │ for one, ║ for one of the whole heap.
// Only their two ends are measured, so the climb between two is drawn straight. With more than two
// rows, the last has the pauses' lengths. Returns the bytes that the full height stands for.
uint64_t use_chart_draw(const UseChart *chart, Canvas *canvas, Rect area);

#endif
