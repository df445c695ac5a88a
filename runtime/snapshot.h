// A copy of a machine's whole changing state.
#ifndef RUNTIME_SNAPSHOT_H
#define RUNTIME_SNAPSHOT_H

#include "runtime/gc/heap.h"

// Starts as {0}. Taking another snapshot into it reuses its buffer.
typedef struct {
    uint8_t *bytes; // Ranges of memory, each behind its address and size.
    size_t size_bytes, capacity_bytes;
} Snapshot;

void snapshot_take(Snapshot *snapshot, Machine *machine);
// Into the same machine, or into another with the same class table, core and heap options.
void snapshot_restore(const Snapshot *snapshot, Machine *machine);
void snapshot_free(Snapshot *snapshot);

// The two halves of the above, for those who keep copies in a form of their own. Memory outside
// the ranges may hold anything. The caches must be forgotten before memory is overwritten.
void machine_visit_ranges(Machine *machine, RangeVisitor visit, void *context);
void machine_forget_caches(Machine *machine);

// Hashes what a program or a viewer can see: counts, threads, the usable slots of their frames,
// statics and the heap. It is the same at the same moment, however the machine came there.
uint64_t machine_fingerprint(const Machine *machine);

#endif
