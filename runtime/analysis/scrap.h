// Blocks of memory that are given back a slice at a time. The analyses of ten million objects fill
// a gigabyte, and freeing that at once takes a tenth of a second.
#ifndef RUNTIME_ANALYSIS_SCRAP_H
#define RUNTIME_ANALYSIS_SCRAP_H

#include "runtime/analysis/budget.h"
#include "runtime/base/vector.h"

typedef struct {
    void *bytes;
    size_t size_bytes;
} ScrapBlock;

// Starts as {0}.
typedef VECTOR(ScrapBlock) Scrap;

// Takes over a block from allocate(), or NULL.
void scrap_add(Scrap *scrap, void *bytes, size_t size_bytes);
// Leaves the vector empty.
#define SCRAP_VECTOR(scrap, vector)                                                                \
    (scrap_add(scrap, (vector)->items, (vector)->capacity * sizeof *(vector)->items),              \
     (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)

// True once all is freed.
bool scrap_advance(Scrap *scrap, Budget *budget);

#endif
