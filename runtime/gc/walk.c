// Finds objects for a viewer, wherever a collection has got to with them.
#include "runtime/gc/compact.h"
#include "runtime/gc/evacuate.h"
#include "runtime/gc/free_list.h"
#include "runtime/gc/sweep.h"
#include "runtime/gc/tlab.h"

void heap_visit_slots(const Machine *machine, Ref object, SlotVisitor visit, void *context)
{
    const Class *class = object_class(machine, object);
    if (class->strength != STRENGTH_STRONG)
        visit(context, object + REFERENT_OFFSET);
    uint32_t count = slot_count(machine, class, object);
    for (uint32_t i = 0; i < count; i++)
        visit(context, slot_numbered(class, object, i));
}

// ---- In the middle of a compaction, the list of live objects is the only guide

static Ref former_address(const Machine *machine, uint32_t index)
{
    return list_get(machine, &heap_of(machine)->lists[LIST_MARK], index);
}

static Ref new_address(const Machine *machine, uint32_t index)
{
    return compact_destination(machine, former_address(machine, index));
}

// Both kinds of address rise with the index.
typedef Ref (*AddressOf)(const Machine *machine, uint32_t index);

// The first index in [low, high) whose address is above `address`, or `high`.
static uint32_t first_above(const Machine *machine, AddressOf address_of, uint32_t low,
                            uint32_t high, Address address)
{
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (address_of(machine, middle) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_slot_fixed(const Machine *machine, Address slot)
{
    const Heap *heap = heap_of(machine);
    const Cycle *cycle = &heap->cycle;
    if (!cycle->has_fixed_roots)
        return false;
    if (cycle->is_sliding || is_boot(heap, slot) ||
        slot >= heap->spaces[heap->space_count - 1].reserved_end)
        return true;
    uint32_t after = first_above(machine, former_address, 0, cycle->fixed_count, slot);
    Ref holder = after == 0 ? 0 : former_address(machine, after - 1);
    return holder != 0 && slot < holder + size_of(machine, holder);
}

static Ref object_bound_for(const Machine *machine, Ref destination)
{
    const Heap *heap = heap_of(machine);
    uint32_t after =
        first_above(machine, new_address, 0, heap->lists[LIST_MARK].count, destination);
    if (after == 0 || new_address(machine, after - 1) != destination)
        return 0;
    return after <= heap->cycle.slid_count ? destination : former_address(machine, after - 1);
}

// ---- References

static bool is_forwarded(const Machine *machine, Ref object)
{
    return (header_of(machine, object)->gc_state & STATE_FORWARDED) != 0;
}

static bool is_still_there(const Machine *machine, Ref object)
{
    Heap *heap = heap_of(machine);
    const Space *space = space_of(heap, object);
    if (object >= space->top)
        return false;
    if (!space->has_free_list)
        return !is_free(machine, object);
    return bitmap_test(machine, heap->live_bits, object) ||
           bitmap_test(machine, heap->mark_bits, object);
}

Ref heap_reference_at(const Machine *machine, Address slot)
{
    const Heap *heap = heap_of(machine);
    Ref object = *slot_at(machine, slot);
    if (is_boot(heap, object))
        return object;
    if (is_slot_fixed(machine, slot))
        return object_bound_for(machine, object);
    if (!is_still_there(machine, object))
        return 0;
    return is_forwarded(machine, object) ? *slot_at(machine, object + FORWARDING_OFFSET) : object;
}

// ---- Cells

static HeapColour colour_while_copying(const Machine *machine, const Space *space, Ref object)
{
    const Heap *heap = heap_of(machine);
    if (evacuate_covers(heap, object)) {
        if (evacuate_survivor(machine, object) == 0)
            return COLOUR_WHITE;
        return bitmap_test(machine, heap->grey_bits, object) ? COLOUR_GREY : COLOUR_BLACK;
    }
    if (space == &heap->spaces[heap->cycle.spill] && object < heap->cycle.card_limit)
        return COLOUR_NONE;
    bool is_waiting = object >= space->next_top || object == heap->cycle.scan.holder;
    return is_waiting ? COLOUR_GREY : COLOUR_BLACK;
}

static HeapColour colour_of(const Machine *machine, const Space *space, Ref object)
{
    const Heap *heap = heap_of(machine);
    if (!heap->cycle.is_tracing || is_boot(heap, object))
        return COLOUR_NONE;
    if (heap->cycle.is_sliding)
        return COLOUR_BLACK;
    if (heap->cycle.is_copying)
        return colour_while_copying(machine, space, object);
    if (bitmap_test(machine, heap->grey_bits, object))
        return COLOUR_GREY;
    return bitmap_test(machine, sweep_kept_bits(heap), object) ? COLOUR_BLACK : COLOUR_WHITE;
}

static Ref pending_destination(const Machine *machine, Ref object)
{
    const Heap *heap = heap_of(machine);
    if (!heap->cycle.is_compacting || is_boot(heap, object))
        return 0;
    if (heap->cycle.is_sliding)
        return bitmap_test(machine, heap->live_bits, object) ? 0
                                                             : compact_destination(machine, object);
    return bitmap_test(machine, heap->mark_bits, object) ? compact_destination(machine, object) : 0;
}

HeapCell heap_cell(const Machine *machine, Ref object)
{
    Heap *heap = heap_of(machine);
    const Collector *collector = collector_of(machine);
    const Space *space = space_of(heap, object);
    const Object *header = header_of(machine, object);
    bool has_moved = is_forwarded(machine, object);
    Ref copy = has_moved ? *slot_at(machine, object + FORWARDING_OFFSET) : object;
    uint32_t number = header->gc_state & STATE_NUMBER;
    return (HeapCell){
        .kind = has_moved ? CELL_MOVED : CELL_OBJECT,
        .address = object,
        .size_bytes = space_rounded(space, size_of(machine, copy)),
        .class = object_class(machine, object),
        .serial = header->serial,
        .colour = colour_of(machine, space, object),
        .age = collector->has_ages ? number : 0,
        .count = collector->has_counts ? number : 0,
        .is_count_stuck = (header->gc_state & STATE_UNCOUNTED) != 0,
        .forwarded_to = has_moved ? copy : pending_destination(machine, object),
    };
}

typedef struct {
    const Machine *machine;
    CellVisitor visit;
    void *context;
    Address from, to; // What is left of the range, within one space.
    bool has_stopped;
    Tlab tlabs[MAX_TLABS];
    uint32_t tlab_count;
} Walk;

static void report(Walk *walk, HeapCell cell)
{
    if (walk->has_stopped || cell.address + cell.size_bytes <= walk->from)
        return;
    walk->from = cell.address + cell.size_bytes;
    walk->has_stopped = !walk->visit(walk->context, &cell);
}

static void report_gap_before(Walk *walk, Address end)
{
    if (walk->from < end)
        report(walk, (HeapCell){CELL_FREE, walk->from, .size_bytes = end - walk->from});
}

static void walk_listed(Walk *walk, const Space *space, AddressOf address_of, uint32_t low,
                        uint32_t high)
{
    uint32_t index = first_above(walk->machine, address_of, low, high, walk->from);
    if (index > low) // The object before may reach into the range.
        index--;
    for (; index < high && !walk->has_stopped; index++) {
        Ref object = address_of(walk->machine, index);
        if (object >= walk->to)
            return;
        if (object >= space->start) {
            report_gap_before(walk, object);
            report(walk, heap_cell(walk->machine, object));
        }
    }
}

// Garbage is being overwritten, so from now on it shows as free.
static void walk_while_sliding(Walk *walk, const Space *space)
{
    const Heap *heap = heap_of(walk->machine);
    walk_listed(walk, space, new_address, 0, heap->cycle.slid_count);
    walk_listed(walk, space, former_address, heap->cycle.slid_count, heap->lists[LIST_MARK].count);
    report_gap_before(walk, walk->to);
}

static HeapCell cell_at(const Walk *walk, Address address)
{
    for (uint32_t i = 0; i < walk->tlab_count; i++)
        if (walk->tlabs[i].top == address && address < walk->tlabs[i].end)
            return (HeapCell){CELL_BUFFER, address, .size_bytes = walk->tlabs[i].end - address};
    if (is_free(walk->machine, address))
        return (HeapCell){CELL_FREE, address, .size_bytes = free_size(walk->machine, address)};
    return heap_cell(walk->machine, address);
}

static void walk_space(Walk *walk, const Space *space)
{
    const Heap *heap = heap_of(walk->machine);
    if (heap->cycle.is_sliding && space->fate == FATE_MOVED) {
        walk_while_sliding(walk, space);
        return;
    }
    Address at = bitmap_previous(walk->machine, heap->live_bits, space->start, walk->from);
    if (heap->cycle.has_swapped)
        at = (Address)max_u64(at, bitmap_previous(walk->machine, heap->mark_bits,
                                                  (Address)max_u64(at, space->start), walk->from));
    for (at = (Address)max_u64(at, space->start); at < walk->to && !walk->has_stopped;) {
        HeapCell cell = cell_at(walk, at);
        report(walk, cell);
        at += cell.size_bytes;
    }
}

uint32_t heap_tlabs(const Machine *machine, Tlab tlabs[MAX_TLABS])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < MAX_TLABS; i++) {
        tlabs[count] = tlab_numbered(heap_of(machine), i);
        count += tlabs[count].end != 0;
    }
    return count;
}

void heap_walk(const Machine *machine, Address from, Address to, CellVisitor visit, void *context)
{
    const Heap *heap = heap_of(machine);
    Walk walk = {.machine = machine, .visit = visit, .context = context};
    walk.tlab_count = heap_tlabs(machine, walk.tlabs);
    for (uint32_t i = 0; i < heap->space_count && !walk.has_stopped; i++) {
        walk.from = (Address)max_u64(from, heap->spaces[i].start);
        walk.to = (Address)min_u64(to, heap->spaces[i].top);
        if (walk.from < walk.to)
            walk_space(&walk, &heap->spaces[i]);
    }
}

void heap_walk_free_list(const Machine *machine, Address start, CellVisitor visit, void *context)
{
    const Heap *heap = heap_of(machine);
    const Space *space = space_of(heap_of(machine), start);
    if (heap->cycle.is_sliding && space->fate == FATE_MOVED)
        return;
    for (uint32_t bin = 0; bin < BIN_COUNT; bin++)
        for (Address hole = space->bins[bin]; hole != 0; hole = chunk_at(machine, hole)->next)
            if (!visit(context,
                       &(HeapCell){CELL_FREE, hole, .size_bytes = free_size(machine, hole)}))
                return;
}

// ---- Serials

uint32_t heap_objects_made(const Machine *machine)
{
    return machine->heap->next_serial - 1;
}

bool heap_has_made(const Machine *machine, uint32_t serial)
{
    const Heap *heap = heap_of(machine);
    return serial < (serial & BOOT_SERIAL_BIT ? heap->next_boot_serial : heap->front.next_serial);
}

typedef struct {
    uint32_t serial;
    Ref object;
} Search;

static bool is_not_sought(void *context, const HeapCell *cell)
{
    Search *search = context;
    if (cell->kind == CELL_OBJECT && cell->serial == search->serial)
        search->object = cell->address;
    return search->object == 0;
}

Ref heap_find_serial(const Machine *machine, uint32_t serial)
{
    const Heap *heap = heap_of(machine);
    if (!heap_has_made(machine, serial))
        return 0;
    if (heap->last_slow_object != 0 && header_of(machine, heap->last_slow_object)->serial == serial)
        return heap->last_slow_object;
    Search search = {.serial = serial};
    Tlab tlab = tlab_numbered(heap, heap->running_tlab);
    heap_walk(machine, tlab.start, tlab.top, is_not_sought, &search);
    Address first = serial & BOOT_SERIAL_BIT ? 0 : heap->spaces[FIRST_SPACE].start;
    if (search.object == 0)
        heap_walk(machine, first, UINT32_MAX, is_not_sought, &search);
    return search.object;
}
