// Tracing: reaching every object that a root leads to, by marking it or by copying it.
//
// An object is white until it is reached, grey until its slots have been looked at, and then
// black. One step reaches one object, turns one black, or begins on one card.
#ifndef RUNTIME_GC_TRACE_H
#define RUNTIME_GC_TRACE_H

#include "runtime/gc/collector.h"
#include "runtime/gc/evacuate.h"

extern const Task trace_begin_task;     // Calls trace_begin_marking().
extern const Task trace_roots_task;     // Reaches what the roots point to.
extern const Task trace_cards_task;     // The same for dirty cards below cycle.card_limit.
extern const Task trace_mod_union_task; // The same for the mod-union table.
extern const Task trace_grey_task;      // Scans grey objects until there is none.

// Every slot outside the heap that points into it. One may come twice.
void trace_visit_roots(const Machine *machine, SlotVisitor visit, void *context);

// Begins marking. What lies in an immune space counts as marked already.
void trace_begin_marking(Machine *machine);
// Reaches `object`, which is white, and says where it is now.
Ref trace_reach(Machine *machine, Ref object);
// Where `object` is now, or 0 if it has not been reached.
static inline Ref trace_survivor(const Machine *machine, Ref object)
{
    const Heap *heap = heap_of(machine);
    if (heap->cycle.is_copying)
        return evacuate_survivor(machine, object);
    return is_boot(heap, object) || bitmap_test(machine, heap->mark_bits, object) ? object : 0;
}

// Points a slot at its object's copy, if that has one. False when the object is still white.
bool trace_update_slot(Machine *machine, Address slot);

// The two halves of trace_grey_task, for phases that trace between steps of their own.
bool trace_find(Machine *machine);
void trace_act(Machine *machine);

#endif
