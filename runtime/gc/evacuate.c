#include "runtime/gc/evacuate.h"

#include "runtime/gc/cycle.h"

#include <string.h>

void evacuate_begin(Machine *machine, uint32_t into, uint32_t spill)
{
    Heap *heap = heap_of(machine);
    Cycle *cycle = &heap->cycle;
    cycle->is_tracing = cycle->is_copying = true;
    cycle->into = into;
    cycle->spill = spill;
    cycle->moved_start = heap->spaces[into == spill ? FIRST_SPACE : spill + 1].start;
    cycle->card_limit = heap->spaces[spill].top;
    heap->spaces[into].next_top = heap->spaces[into].top;
    heap->spaces[spill].next_top = heap->spaces[spill].top;
    heap->spaces[into].fate = heap->spaces[spill].fate = FATE_IMMUNE;
}

inline Move evacuate_choice(const Machine *machine, Ref object, uint32_t size_bytes)
{
    const Heap *heap = heap_of(machine);
    if (heap->cycle.into == heap->cycle.spill)
        return MOVE_COPY;
    const Space *into = &heap->spaces[heap->cycle.into];
    const Space *old = &heap->spaces[heap->cycle.spill];
    uint32_t age = header_of(machine, object)->gc_state & STATE_NUMBER;
    bool is_young = age < heap->generations.ages.threshold;
    if (is_young && size_bytes <= into->end - into->top)
        return MOVE_COPY;
    if (size_bytes > old->reserved_end - old->top)
        return MOVE_FAIL;
    return is_young ? MOVE_PROMOTE_BY_OVERFLOW : MOVE_PROMOTE_BY_AGE;
}

// The object counts as its own copy, and the full collection that follows will deal with it.
static Ref leave_in_place(Machine *machine, Ref object)
{
    Heap *heap = heap_of(machine);
    heap->cycle.has_failed_promotion = true;
    header_of(machine, object)->gc_state |= STATE_STAYS;
    bitmap_set(machine, heap->grey_bits, object);
    list_push(machine, &heap->lists[LIST_MARK], object);
    return object;
}

static inline Ref copy_to(Machine *machine, Space *space, Ref object, uint32_t size_bytes)
{
    Heap *heap = heap_of(machine);
    if (UNLIKELY(size_bytes > space->end - space->top))
        space_grow_for(space, size_bytes);
    Ref copy = space_take(machine, space, size_bytes);
    memcpy(machine_at(machine, copy), machine_at(machine, object), size_bytes);
    bitmap_set(machine, heap->live_bits, copy);
    header_of(machine, object)->gc_state |= STATE_FORWARDED;
    *slot_at(machine, object + FORWARDING_OFFSET) = copy;
    heap->totals.copied_bytes += size_bytes;
    heap->cycle.work_ns += size_bytes / COPIED_BYTES_PER_NS;
    return copy;
}

static inline void grow_older(Machine *machine, Ref survivor, uint32_t size_bytes)
{
    Object *header = header_of(machine, survivor);
    header->gc_state++;
    uint32_t age = header->gc_state & STATE_NUMBER;
    heap_of(machine)->generations.ages.bytes[age] += size_bytes;
}

Ref evacuate(Machine *machine, Ref object)
{
    Heap *heap = heap_of(machine);
    Cycle *cycle = &heap->cycle;
    uint32_t size_bytes = size_of(machine, object);
    Move move = evacuate_choice(machine, object, size_bytes);
    if (move == MOVE_FAIL)
        return leave_in_place(machine, object);
    uint32_t space = move == MOVE_COPY ? cycle->into : cycle->spill;
    Ref copy = copy_to(machine, &heap->spaces[space], object, size_bytes);
    if (move != MOVE_COPY)
        cycle->promoted_bytes += size_bytes;
    else if (cycle->into != cycle->spill)
        grow_older(machine, copy, size_bytes);
    return copy;
}

// Makes a space hold plain objects again, as the full collection expects.
static void remove_forwarding(Machine *machine, const Space *space)
{
    for (Address at = space->start; at < space->top;) {
        Object *header = header_of(machine, at);
        if (!is_free(machine, at) && (header->gc_state & STATE_FORWARDED))
            tag_as_free(machine, at, size_of(machine, *slot_at(machine, at + FORWARDING_OFFSET)));
        if (is_free(machine, at)) {
            at += free_size(machine, at);
        } else {
            header->gc_state &= (uint16_t)~STATE_STAYS;
            at += size_of(machine, at);
        }
    }
}

void evacuate_end(Machine *machine)
{
    Heap *heap = heap_of(machine);
    for (uint32_t i = FIRST_SPACE; i < heap->space_count; i++) {
        Space *space = &heap->spaces[i];
        if (space->fate == FATE_MOVED && heap->cycle.has_failed_promotion)
            remove_forwarding(machine, space);
        else if (space->fate == FATE_MOVED)
            space->top = space->start;
    }
    heap->cycle.is_tracing = heap->cycle.is_copying = false;
}
