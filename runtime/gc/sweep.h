// Sweeping: freeing, one at a time, the objects that are live by the bitmap but were not marked.
#ifndef RUNTIME_GC_SWEEP_H
#define RUNTIME_GC_SWEEP_H

#include "runtime/gc/collector.h"

extern const Task sweep_task;       // Goes through every space whose fate is FATE_SWEPT.
extern const Task sweep_stack_task; // Looks only at the objects on ART's live stack.
extern const Task sweep_end_task;   // Calls sweep_end().

// Android's way to end marking: the mark bitmap becomes the live one. The program can then
// allocate while the sweep goes on, since the sweep takes only what the old live bitmap has.
void sweep_swap_bitmaps(Machine *machine);
// Clears the mark bitmap for the next collection.
void sweep_end(Machine *machine);

// The two halves of sweep_task.
bool sweep_find(Machine *machine);
void sweep_act(Machine *machine);

// While sweeping: the bitmap of the objects that stay, and the one that has the garbage too.
static inline Address sweep_kept_bits(const Heap *heap)
{
    return heap->cycle.has_swapped ? heap->live_bits : heap->mark_bits;
}

static inline Address sweep_former_bits(const Heap *heap)
{
    return heap->cycle.has_swapped ? heap->mark_bits : heap->live_bits;
}

#endif
