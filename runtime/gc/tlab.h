// Allocation buffers: zeroed slices of a space, which heap_allocate() fills by bumping a pointer.
// The generational collector gives each thread its own (a TLAB); the others share one.
#ifndef RUNTIME_GC_TLAB_H
#define RUNTIME_GC_TLAB_H

#include "runtime/gc/space.h"

// Zeroed room from this thread's buffer, from a new one, or from beside it. 0 when `space` is full.
Address tlab_allocate(Machine *machine, Space *space, uint32_t thread_number, uint32_t size_bytes);
// Sends the next allocation down the slow path, which finds the right buffer again.
void tlab_park(Heap *heap);
// Gives up every buffer, which leaves the spaces fit to be walked.
void tlab_retire_all(Machine *machine);

// The buffer as it is now. One whose `end` is 0 is not in use.
Tlab tlab_numbered(const Heap *heap, uint32_t index);
// A space's used bytes, without what its buffers have yet to fill.
uint32_t tlab_filled_bytes(const Heap *heap, const Space *space);

#endif
