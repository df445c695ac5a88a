// Copying (Cheney): a reached object is copied to the end of another space, and leaves its new
// address behind. The copies not yet scanned are the grey objects, so no stack is needed.
//
//     to-space   [ black ...... | grey ...... | free ...... ]
//                               next_top      top
#ifndef RUNTIME_GC_EVACUATE_H
#define RUNTIME_GC_EVACUATE_H

#include "runtime/gc/cards.h"
#include "runtime/gc/prefetch.h"

// Where the new address is left: just past the header, so that the class and serial stay readable.
// Even an object with no fields has room there, as sizes are rounded up.
enum { FORWARDING_OFFSET = sizeof(Object) };

// Empties every space whose fate is FATE_MOVED into the space `into`. With generations, `spill` is
// the old one, and takes what is too old or does not fit; otherwise it is `into` again.
void evacuate_begin(Machine *machine, uint32_t into, uint32_t spill);
Ref evacuate(Machine *machine, Ref object);
// Frees the emptied spaces, unless a promotion has failed and they still hold live objects.
void evacuate_end(Machine *machine);

// Whether an address lies in a space that is being emptied. Those lie above all immune ones.
static inline bool evacuate_covers(const Heap *heap, Address address)
{
    return address >= heap->cycle.moved_start &&
           !space_holds(&heap->spaces[heap->cycle.into], address);
}

static inline Ref evacuate_survivor(const Machine *machine, Ref object)
{
    if (!evacuate_covers(heap_of(machine), object))
        return object;
    uint16_t state = header_of(machine, object)->gc_state;
    if (state & STATE_FORWARDED)
        return *slot_at(machine, object + FORWARDING_OFFSET);
    return state & STATE_STAYS ? object : 0;
}

// The collector's own write barrier: an old object that still points to a young one keeps its card.
static inline void evacuate_store(Machine *machine, Address slot, Ref survivor)
{
    const Heap *heap = heap_of(machine);
    *slot_at(machine, slot) = survivor;
    if (survivor >= heap->cycle.moved_start && slot < heap->cycle.moved_start &&
        !is_boot(heap, slot))
        card_dirty(machine, slot);
}

static inline Ref evacuate_take_grey(Machine *machine)
{
    Heap *heap = heap_of(machine);
    Space *space = &heap->spaces[heap->cycle.into];
    if (space->next_top == space->top)
        space = &heap->spaces[heap->cycle.spill];
    if (space->next_top == space->top)
        return 0;
    Ref object = space->next_top;
    space->next_top += size_of(machine, object);
    prefetch_past_stretch(machine, object, space->next_top);
    return object;
}

typedef enum {
    MOVE_COPY,
    MOVE_PROMOTE_BY_AGE,
    MOVE_PROMOTE_BY_OVERFLOW,
    MOVE_FAIL, // The old generation is full too.
} Move;

// What evacuate() will do with this object.
Move evacuate_choice(const Machine *machine, Ref object, uint32_t size_bytes);

#endif
