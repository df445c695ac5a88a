#include "runtime/gc/sweep.h"

#include "runtime/gc/cycle.h"
#include "runtime/gc/free_list.h"
#include "runtime/gc/prefetch.h"

void sweep_swap_bitmaps(Machine *machine)
{
    Heap *heap = heap_of(machine);
    const Space *boot = &heap->spaces[BOOT_SPACE];
    Address marks = heap->mark_bits;
    bitmap_copy_range(machine, marks, heap->live_bits, boot->start, boot->top);
    heap->mark_bits = heap->live_bits;
    heap->live_bits = marks;
    heap->cycle.has_swapped = true;
}

void sweep_end(Machine *machine)
{
    Heap *heap = heap_of(machine);
    for (uint32_t i = 0; i < heap->space_count; i++)
        bitmap_clear_range(machine, heap->mark_bits, heap->spaces[i].start, heap->spaces[i].top);
    heap->cycle.is_tracing = heap->cycle.has_swapped = false;
}

static inline bool free_next(Machine *machine, Ref object)
{
    cycle_of(machine)->next = (Work){.action = ACTION_FREE, .object = object};
    return true;
}

// `stage` counts the spaces that are done, and `cursor` is an address in the next.
bool sweep_find(Machine *machine)
{
    Heap *heap = heap_of(machine);
    Cycle *cycle = &heap->cycle;
    for (; cycle->stage < heap->space_count; cycle->stage++) {
        const Space *space = &heap->spaces[cycle->stage];
        Address from = (Address)max_u64(cycle->cursor, space->start);
        if (space->fate != FATE_SWEPT || from >= space->top)
            continue;
        Ref object = bitmap_next_except(machine, sweep_former_bits(heap), sweep_kept_bits(heap),
                                        from, space->top);
        if (object != 0) {
            cycle->cursor = object;
            prefetch_past_stretch(machine, from, object);
            return free_next(machine, object);
        }
    }
    return false;
}

void sweep_act(Machine *machine)
{
    Heap *heap = heap_of(machine);
    Ref object = heap->cycle.next.object;
    bitmap_clear(machine, sweep_former_bits(heap), object);
    free_list_release(machine, space_of(heap, object), object);
    heap->cycle.work_ns += OBJECT_NS;
}

static bool find_on_live_stack(Machine *machine)
{
    Heap *heap = heap_of(machine);
    List *candidates = &heap->lists[LIST_CANDIDATES];
    while (candidates->count > 0) {
        Ref object = list_get(machine, candidates, candidates->count - 1);
        prefetch_past_slot(machine, list_slot(candidates, candidates->count), -1);
        if (!bitmap_test(machine, sweep_kept_bits(heap), object))
            return free_next(machine, object);
        candidates->count--;
    }
    return false;
}

static void free_from_live_stack(Machine *machine)
{
    heap_of(machine)->lists[LIST_CANDIDATES].count--;
    sweep_act(machine);
}

const Task sweep_task = {NULL, sweep_find, sweep_act};
const Task sweep_stack_task = {NULL, find_on_live_stack, free_from_live_stack};
const Task sweep_end_task = {.act = sweep_end};
