// Reference counting, deferred as Deutsch and Bobrow described it.
//
// An object counts the references to it from the heap and from statics. Counting those in frames
// too would cost something at nearly every instruction, so an object at zero is only a suspect: it
// waits in the zero count table until an allocation checks it against the frames.
//
// A cycle never reaches zero. It stays until a backup trace, which runs only on System.gc() or as
// a last resort. Only that trace frees what weak references, finalizers or the string pool watch.
#include "runtime/gc/cards.h"
#include "runtime/gc/collectors/one_space.h"
#include "runtime/gc/cycle.h"
#include "runtime/gc/free_list.h"
#include "runtime/gc/log.h"
#include "runtime/gc/references.h"
#include "runtime/gc/sweep.h"
#include "runtime/gc/trace.h"

enum { PLAN_CHECK, PLAN_TRACE };

// A heap that is small enough to watch is checked at every allocation. Reading every frame that
// often would make a large one a hundred times slower, so it waits for a batch of suspects.
enum { WATCHABLE_BYTES = 64 * KB, BATCH_OBJECTS = 4096 };

static List *zero_table(const Machine *machine)
{
    return &heap_of(machine)->lists[LIST_NEW];
}

// ---- Counting

static inline void suspect(Machine *machine, Ref object)
{
    header_of(machine, object)->gc_state |= STATE_AT_ZERO;
    list_push(machine, zero_table(machine), object);
}

static inline bool is_counted(const Machine *machine, Ref object)
{
    return !is_boot(heap_of(machine), object) &&
           (header_of(machine, object)->gc_state & STATE_UNCOUNTED) == 0;
}

static inline void increment(Machine *machine, Ref object)
{
    if (!is_counted(machine, object))
        return;
    Object *header = header_of(machine, object);
    header->gc_state++;
    if ((header->gc_state & STATE_NUMBER) == STATE_NUMBER)
        header->gc_state |= STATE_UNCOUNTED; // The count has no room to go higher.
}

static inline void decrement(Machine *machine, Ref object)
{
    if (!is_counted(machine, object))
        return;
    Object *header = header_of(machine, object);
    header->gc_state--;
    if ((header->gc_state & (STATE_NUMBER | STATE_AT_ZERO)) == 0)
        suspect(machine, object);
}

static void store(Machine *machine, Ref holder, Address slot, Ref value)
{
    Ref former = *slot_at(machine, slot);
    *slot_at(machine, slot) = value;
    increment(machine, value);
    decrement(machine, former);
    if (holder != 0 && is_boot(heap_of(machine), holder))
        card_dirty(machine, slot);
}

// ---- Checking the suspects

static void mark_root(void *context, Address slot)
{
    Ref object = *slot_at(context, slot);
    if (!is_boot(heap_of(context), object))
        bitmap_set(context, heap_of(context)->mark_bits, object);
}

static void unmark_root(void *context, Address slot)
{
    Ref object = *slot_at(context, slot);
    if (!is_boot(heap_of(context), object))
        bitmap_clear(context, heap_of(context)->mark_bits, object);
}

static void mark_roots(Machine *machine)
{
    trace_visit_roots(machine, mark_root, machine);
}

// Suspects that a frame holds wait on the mark stack, which then becomes the table.
static bool find_unheld(Machine *machine)
{
    Heap *heap = heap_of(machine);
    List *table = zero_table(machine);
    for (; table->count > 0; table->count--) {
        Ref object = list_get(machine, table, table->count - 1);
        Object *header = header_of(machine, object);
        if (header->gc_state & (STATE_NUMBER | STATE_UNCOUNTED)) {
            header->gc_state &= (uint16_t)~STATE_AT_ZERO;
        } else if (bitmap_test(machine, heap->mark_bits, object)) {
            list_push(machine, &heap->lists[LIST_MARK], object);
        } else {
            heap->cycle.next = (Work){.action = ACTION_RELEASE, .object = object};
            return true;
        }
    }
    list_swap(table, &heap->lists[LIST_MARK]);
    trace_visit_roots(machine, unmark_root, machine);
    return false;
}

// What it pointed to may now be at zero in turn, and so the frees cascade.
static void release(Machine *machine)
{
    Heap *heap = heap_of(machine);
    Ref object = list_pop(machine, zero_table(machine));
    const Class *class = object_class(machine, object);
    uint32_t count = slot_count(machine, class, object);
    for (uint32_t i = 0; i < count; i++)
        decrement(machine, *slot_at(machine, slot_numbered(class, object, i)));
    if (class->strength != STRENGTH_STRONG)
        decrement(machine, *slot_at(machine, object + REFERENT_OFFSET));
    bitmap_clear(machine, heap->live_bits, object);
    free_list_release(machine, &heap->spaces[FIRST_SPACE], object);
    heap->cycle.work_ns += OBJECT_NS + count;
}

// ---- The backup trace

static void forget_dead_suspects(Machine *machine)
{
    List *table = zero_table(machine);
    uint32_t count = table->count;
    table->count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (trace_survivor(machine, list_get(machine, table, i)) != 0)
            list_push(machine, table, list_get(machine, table, i));
}

static void uncount_if_alive(void *context, Address slot)
{
    decrement(context, trace_survivor(context, *slot_at(context, slot)));
}

static void sweep_and_uncount(Machine *machine)
{
    heap_visit_slots(machine, cycle_of(machine)->next.object, uncount_if_alive, machine);
    sweep_act(machine);
}

// ---- Policy

static void check_suspects(Machine *machine, Cause cause)
{
    cycle_begin(machine, PLAN_CHECK, cause, FATE_IMMUNE);
}

static void collect(Machine *machine, Cause cause)
{
    if (cause == CAUSE_ALLOCATION || cause == CAUSE_STRESS)
        check_suspects(machine, cause);
    else
        cycle_begin(machine, PLAN_TRACE, cause, FATE_SWEPT);
}

static void finish(Machine *machine)
{
    Heap *heap = heap_of(machine);
    heap->held_count = zero_table(machine)->count;
    if (heap->cycle.plan == PLAN_TRACE)
        one_space_resize(machine);
}

static bool is_check_due(const Machine *machine)
{
    const Heap *heap = heap_of(machine);
    uint32_t suspects = zero_table(machine)->count;
    if (heap->has_begun_early || heap->has_stressed)
        return false;
    bool is_watchable = one_space_capacity(heap) <= WATCHABLE_BYTES;
    return suspects >= (is_watchable ? 1 : 2 * heap->held_count + BATCH_OBJECTS);
}

static Address allocate_object(Machine *machine, const Class *class, uint32_t size_bytes)
{
    Heap *heap = heap_of(machine);
    if (is_check_due(machine)) {
        heap->has_begun_early = true;
        check_suspects(machine, CAUSE_THRESHOLD);
        return 0;
    }
    Address room = space_allocate(machine, &heap->spaces[FIRST_SPACE], size_bytes);
    if (room == 0)
        return 0;
    if (class->has_finalizer)
        header_of(machine, room)->gc_state = STATE_UNCOUNTED;
    else
        suspect(machine, room);
    return room;
}

static void lay_out(Layout *layout)
{
    one_space_lay_out_free_list(layout);
    layout_object_list(layout, LIST_NEW);
}

static const Task mark_roots_task = {.act = mark_roots};
static const Task release_task = {NULL, find_unheld, release};
static const Task counted_sweep_task = {forget_dead_suspects, sweep_find, sweep_and_uncount};

static const Phase check_phases[] = {
    {"frames", &mark_roots_task, PACE_STOPPED,
     "Counts leave out the frames. Before allocating, check the objects whose count is 0 against "
     "the frames: those that none holds are garbage."},
    {"free", &release_task, PACE_STOPPED, NULL},
    {0},
};

static const Phase trace_phases[] = {
    {"roots", &trace_begin_task, PACE_STOPPED,
     "Stop the program for a backup trace, which finds the cycles that counting cannot free."},
    {"roots", &trace_roots_task, PACE_STOPPED, NULL},
    {"mark", &trace_grey_task, PACE_STOPPED, NULL},
    {"references", &references_task, PACE_STOPPED, NULL},
    {"sweep", &counted_sweep_task, PACE_STOPPED, NULL},
    {"sweep", &sweep_end_task, PACE_STOPPED,
     "The backup trace is over: clear the marks, and go back to counting."},
    {0},
};

static const Plan plans[] = {
    [PLAN_CHECK] = {"Zero count check", NULL, check_phases, true},
    [PLAN_TRACE] = {"Backup trace", "Backup Trace", trace_phases, false},
};

const Collector refcount_collector = {
    .name = "refcount",
    .summary = "Frees an object when no heap or static reference to it is left and no frame holds "
               "it. Cycles stay.",
    .plans = plans,
    .cause_names = hotspot_cause_names,
    .has_counts = true,
    .lay_out = lay_out,
    .allocate = allocate_object,
    .make_room = collect_then_grow,
    .grow = one_space_grow,
    .collect = collect,
    .finish = finish,
    .store = store,
    .capacity_bytes = one_space_capacity,
    .log = log_as_hotspot,
    .describe_space = one_space_describe,
};
