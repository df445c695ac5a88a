#include "runtime/analysis/scrap.h"

enum { BYTES_PER_UNIT = 1024 };

void scrap_add(Scrap *scrap, void *bytes, size_t size_bytes)
{
    VECTOR_PUSH(scrap, (ScrapBlock){bytes, size_bytes});
}

bool scrap_advance(Scrap *scrap, Budget *budget)
{
    for (; scrap->count > 0; scrap->count--) {
        ScrapBlock *block = &scrap->items[scrap->count - 1];
        Budget cost = (Budget)(block->size_bytes / BYTES_PER_UNIT);
        if (*budget <= 0)
            return false;
        if (cost > *budget) { // A large block shrinks where it is.
            block->size_bytes -= (size_t)*budget * BYTES_PER_UNIT;
            block->bytes = reallocate(block->bytes, block->size_bytes, 1);
            *budget = 0;
            return false;
        }
        *budget -= cost;
        free(block->bytes);
    }
    VECTOR_FREE(scrap);
    return true;
}
