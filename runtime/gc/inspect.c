// The heap's status, spaces and side tables, for a viewer.
#include "runtime/gc/inspect.h"

#include "runtime/gc/cards.h"
#include "runtime/gc/cycle.h"
#include "runtime/gc/log.h"
#include "runtime/gc/tlab.h"

#include <string.h>

static void list_phases(const Machine *machine, HeapStatus *status)
{
    const Phase *phases = cycle_plan(machine)->phases;
    for (const Phase *phase = phases; phase->task != NULL; phase++) {
        if (phase == phases || strcmp(phase->name, phase[-1].name) != 0)
            status->phases[status->phase_count++] = phase->name;
        if (phase == cycle_phase(machine))
            status->phase = status->phase_count - 1;
    }
}

HeapStatus heap_status(const Machine *machine)
{
    const Heap *heap = heap_of(machine);
    const Collector *collector = collector_of(machine);
    HeapStatus status = {
        .collector = collector->name,
        .summary = collector->summary,
        .has_ages = collector->has_ages,
        .has_counts = collector->has_counts,
        .has_write_barrier = collector->has_write_barrier && heap->has_barrier,
        .collections = heap->totals.collections,
        .last_log = heap->last_log,
        .has_fault = heap->has_fault,
        .is_collecting = heap->cycle.is_running,
    };
    if (status.is_collecting) {
        status.is_concurrent =
            cycle_phase(machine)->pace == PACE_CONCURRENT && !heap->cycle.is_awaited;
        status.kind = cycle_plan(machine)->title;
        status.cause = log_cause_name(machine);
        list_phases(machine, &status);
    }
    return status;
}

HeapFocus heap_focus(const Machine *machine)
{
    const Heap *heap = heap_of(machine);
    if (heap->has_fault)
        return (HeapFocus){.object = heap->fault.object, .holder = heap->fault.holder};
    if (!heap->front.is_paused)
        return (HeapFocus){0};
    return (HeapFocus){heap->cycle.next.object, heap->cycle.next.holder, heap->cycle.next.slot};
}

static bool describe(const Machine *machine, uint32_t index, HeapSpace *view)
{
    const Heap *heap = heap_of(machine);
    const Space *space = &heap->spaces[index];
    *view = (HeapSpace){
        .start = space->start,
        .top = space->top,
        .capacity_bytes = space_capacity(space),
        .used_bytes = tlab_filled_bytes(heap, space),
        .takes_new_objects = index != BOOT_SPACE,
        .has_free_list = space->has_free_list,
    };
    if (index != BOOT_SPACE)
        return collector_of(machine)->describe_space(machine, index, view);
    view->capacity_bytes = space_tables_end(space) - space->start;
    view->is_boot = view->has_cards = true;
    view->has_mod_union = heap->mod_union != 0;
    view->name = view->short_name = view->has_mod_union ? "Image" : "Boot";
    return true;
}

uint32_t heap_spaces(const Machine *machine, HeapSpace spaces[MAX_HEAP_SPACES])
{
    uint32_t space_count = heap_of(machine)->space_count;
    // An old generation lies below the young one, but is drawn after it.
    uint32_t first = collector_of(machine)->has_ages ? FIRST_SPACE + 1 : FIRST_SPACE;
    uint32_t count = 0;
    for (uint32_t index = first; index < space_count; index++)
        count += describe(machine, index, &spaces[count]);
    for (uint32_t index = first; index-- > 0;)
        count += describe(machine, index, &spaces[count]);
    return count;
}

const char *heap_space_name(const Machine *machine, Address address)
{
    const Heap *heap = heap_of(machine);
    HeapSpace view;
    for (uint32_t index = 0; index < heap->space_count; index++)
        if (space_holds(&heap->spaces[index], address) && describe(machine, index, &view))
            return view.name;
    return NULL;
}

uint32_t heap_table_grain(const Machine *machine, HeapTable table)
{
    return table <= TABLE_MOD_UNION ? card_bytes(heap_of(machine)) : OBJECT_ALIGNMENT;
}

bool heap_table_any(const Machine *machine, HeapTable table, Address from, Address to)
{
    Heap *heap = heap_of(machine);
    const Address tables[] = {heap->front.cards, heap->mod_union, heap->live_bits, heap->mark_bits};
    to = (Address)min_u64(to, space_of(heap, from)->top);
    if (from >= to || tables[table] == 0)
        return false;
    if (table <= TABLE_MOD_UNION)
        return cards_next_dirty(machine, tables[table], from, to) != 0;
    return bitmap_next(machine, tables[table], from, to) != 0;
}

// NULL for a list that is no stack of objects just now, or that this collector does not show.
static const char *stack_name(const Machine *machine, ListName name)
{
    const Heap *heap = heap_of(machine);
    const Collector *collector = collector_of(machine);
    bool is_empty = heap->lists[name].count == 0;
    switch (name) {
    case LIST_MARK:
        if (heap->cycle.is_compacting || (heap->cycle.is_running && !heap->cycle.is_tracing))
            return NULL;
        return is_empty && (collector->has_ages || collector == &copying_collector) ? NULL
                                                                                    : "mark stack";
    case LIST_NEW:
        if (collector->has_counts)
            return "zero count table";
        return collector == &art_collector ? "allocation stack" : NULL;
    case LIST_CANDIDATES: return collector == &art_collector ? "live stack" : NULL;
    case LIST_DISCOVERED: return is_empty ? NULL : "discovered references";
    case LIST_FINALIZABLE: return is_empty ? NULL : "finalizer queue";
    case LIST_CLEARED: return is_empty ? NULL : "cleared references";
    default: return NULL;
    }
}

uint32_t heap_stacks(const Machine *machine, HeapStack stacks[MAX_HEAP_STACKS])
{
    uint32_t count = 0;
    for (ListName name = 0; name < LIST_COUNT; name++) {
        const List *list = &heap_of(machine)->lists[name];
        stacks[count] = (HeapStack){stack_name(machine, name), list->items, list->count};
        count += stacks[count].name != NULL;
    }
    return count;
}

AgeTable heap_ages(const Machine *machine)
{
    return collector_of(machine)->has_ages ? heap_of(machine)->generations.ages : (AgeTable){0};
}
