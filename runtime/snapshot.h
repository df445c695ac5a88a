// A copy of a machine's whole changing state.
#ifndef RUNTIME_SNAPSHOT_H
#define RUNTIME_SNAPSHOT_H

#include "runtime/machine.h"

// Starts as {0}. Taking another snapshot into it reuses its buffer.
typedef struct {
    uint8_t *bytes; // Ranges of memory, each behind its address and size.
    size_t size_bytes, capacity_bytes;
} Snapshot;

void snapshot_take(Snapshot *snapshot, Machine *machine);
// Into the same machine, or into another with the same class table, core and heap options.
void snapshot_restore(const Snapshot *snapshot, Machine *machine);
void snapshot_free(Snapshot *snapshot);

// Hashes what a program or a viewer can see: counts, threads, the usable slots of their frames,
// statics and the heap. It is the same at the same moment, however the machine came there.
uint64_t machine_fingerprint(const Machine *machine);

#endif
