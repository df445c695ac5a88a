// The choice of collector and its flags. Zero asks for the default.
#ifndef RUNTIME_GC_HEAP_OPTIONS_H
#define RUNTIME_GC_HEAP_OPTIONS_H

#include "runtime/base/error.h"

typedef struct {
    const char *collector;
    uint64_t initial_bytes, max_bytes, young_bytes; // -Xms, -Xmx, -Xmn
    bool small;                                     // --small-heap
    bool stress;                                    // Collect and check at every allocation.
} HeapOptions;

#endif
