// Sliding compaction (LISP 2), after marking: choose each live object's new address, point every
// reference at the new addresses, and only then move the objects. Their order never changes.
//
// The objects of every space whose fate is FATE_MOVED go to the space cycle.into, and on to the
// spaces after it as each fills. Marked objects elsewhere keep their addresses.
#ifndef RUNTIME_GC_COMPACT_H
#define RUNTIME_GC_COMPACT_H

#include "runtime/gc/collector.h"

extern const Task compact_forward_task, compact_fix_roots_task, compact_fix_task,
    compact_slide_task, compact_end_task;

// The phases of every plan that compacts, from the end of its marking.
// clang-format off
#define COMPACTION_PHASES                                                                          \
    {"addresses", &compact_forward_task, PACE_STOPPED, NULL},                                      \
    {"pointers", &compact_fix_roots_task, PACE_STOPPED,                                            \
     "Every live object has a new address: point the roots there, before anything moves."},        \
    {"pointers", &compact_fix_task, PACE_STOPPED, NULL},                                           \
    {"slide", &compact_slide_task, PACE_STOPPED, NULL},                                            \
    {"slide", &compact_end_task, PACE_STOPPED,                                                     \
     "The live objects lie side by side, and all above them is free. Nothing was swept."}
// clang-format on

// New addresses are kept in a table beside the heap, with room for one in every 16 bytes.
enum { FORWARDING_SPAN = SMALLEST_OBJECT_BYTES / sizeof(Ref) };

static inline Address forwarding_slot(const Heap *heap, Ref object)
{
    uint32_t index = (object - heap->spaces[FIRST_SPACE].start) / SMALLEST_OBJECT_BYTES;
    return heap->forwarding + index * (uint32_t)sizeof(Ref);
}

// 0 until it has been chosen.
static inline Ref compact_destination(const Machine *machine, Ref object)
{
    const Heap *heap = heap_of(machine);
    return is_boot(heap, object) ? object : *slot_at(machine, forwarding_slot(heap, object));
}

// The address that the next step will choose for this object.
Ref compact_next_address(const Machine *machine, Ref object);

#endif
