// Writes what the analyses of a heap found, for `twinvm heap`.
#ifndef SIM_REPORT_HEAP_REPORT_H
#define SIM_REPORT_HEAP_REPORT_H

#include "runtime/analysis/census.h"
#include "sim/report/table.h"

typedef struct {
    ReportStyle style;
    uint64_t most_rows; // Of a table, as text. CSV has them all.
    const HeapGraph *graph;
} HeapReport;

void text_add_heap_totals(Text *text, const HeapReport *report);
void text_add_histogram(Text *text, const HeapReport *report);
// The dominator tree, and a leak trace for each place where much of the heap piles up.
void text_add_retainers(Text *text, const HeapReport *report);
// The trace to the oldest object of a class that is strongly reachable. False when there is none.
bool text_add_trace_to_class(Text *text, const HeapReport *report, const char *name);
void text_add_growth(Text *text, const HeapReport *report, const Census *before,
                     const Census *after);

#endif
