// What is kept of each collection: its line for -verbose:gc, its sample, and the totals.
#ifndef RUNTIME_GC_LOG_H
#define RUNTIME_GC_LOG_H

#include "runtime/gc/collector.h"

// Records the collection that has just ended, and announces it.
void log_collection(Machine *machine);
void log_footprint(Heap *heap);

// HotSpot's line and names of causes, which the four textbook collectors borrow.
void log_as_hotspot(Text *line, const Machine *machine);
// "[0.169s][info][gc] GC(0) ", where `tags` is "[info][gc]".
void log_hotspot_prefix(Text *line, const Machine *machine, const char *tags);
extern const char *const hotspot_cause_names[CAUSE_COUNT];

const char *log_cause_name(const Machine *machine);

#endif
