// HotSpot's Serial collector. Most objects die young, so new ones go to Eden, and a young
// collection copies out the few that live. Those that keep surviving are promoted to the old
// generation, which only a full collection, a mark-compact of everything, ever frees.
#include "runtime/gc/collectors/generational.h"

#include "runtime/gc/compact.h"
#include "runtime/gc/cycle.h"
#include "runtime/gc/log.h"
#include "runtime/gc/references.h"
#include "runtime/gc/tlab.h"
#include "runtime/gc/trace.h"

#include <string.h>

enum { PLAN_YOUNG, PLAN_FULL };
enum { HOTSPOT_ALIGNMENT = 64 * KB, STRESS_FULL_INTERVAL = 16, PROMOTION_PADDING = 3 };

static uint32_t to_index(const Heap *heap)
{
    return SURVIVOR_0 + SURVIVOR_1 - heap->generations.from;
}

// ---- Sizes

// HotSpot sizes its spaces in steps of 64 KB, which would leave nothing of a small heap.
static uint64_t round_down(uint64_t size_bytes)
{
    uint64_t step = size_bytes >= HOTSPOT_ALIGNMENT ? HOTSPOT_ALIGNMENT : OBJECT_ALIGNMENT;
    return size_bytes - size_bytes % step;
}

static uint64_t young_share(const HeapOptions *options, uint64_t heap_bytes)
{
    uint64_t share_bytes = heap_bytes / (setting_or(options->new_ratio, 2) + 1);
    return round_down(options->young_bytes != 0 ? options->young_bytes : share_bytes);
}

static uint64_t survivor_share(const HeapOptions *options, uint64_t young_bytes)
{
    return round_down(young_bytes / (setting_or(options->survivor_ratio, 8) + 2));
}

static uint32_t initial_old_bytes(const HeapOptions *options, const Heap *heap)
{
    uint64_t young_bytes = young_share(options, heap->initial_bytes);
    return (uint32_t)(young_bytes < heap->initial_bytes ? heap->initial_bytes - young_bytes
                                                        : young_bytes);
}

static void size_young(const HeapOptions *options, Heap *heap, uint64_t young_bytes)
{
    uint64_t survivor_bytes = survivor_share(options, young_bytes);
    space_set_capacity(&heap->spaces[EDEN], young_bytes - 2 * survivor_bytes);
    space_set_capacity(&heap->spaces[SURVIVOR_0], survivor_bytes);
    space_set_capacity(&heap->spaces[SURVIVOR_1], survivor_bytes);
    heap->generations.ages.desired_bytes =
        (uint32_t)(survivor_bytes * setting_or(options->target_survivor_percent, 50) / 100);
}

static void lay_out(Layout *layout)
{
    Heap *heap = layout->heap;
    const HeapOptions *options = layout->options;
    uint64_t young_bytes = young_share(options, heap->max_bytes);
    uint64_t survivor_bytes = survivor_share(options, young_bytes);
    layout_space(layout, initial_old_bytes(options, heap), heap->max_bytes - young_bytes);
    layout_space(layout, 0, young_bytes - 2 * survivor_bytes);
    layout_space(layout, 0, survivor_bytes);
    layout_space(layout, 0, survivor_bytes);
    size_young(options, heap, young_share(options, heap->initial_bytes));
    AgeTable *ages = &heap->generations.ages;
    ages->threshold = ages->max_threshold = setting_or(options->max_tenuring_threshold, MAX_AGE);
    heap->generations.from = SURVIVOR_0;
}

// The young generation follows the old one, but can change only while it is empty.
static void resize(Machine *machine)
{
    Heap *heap = heap_of(machine);
    const HeapOptions *options = &machine->options.heap;
    Space *old = &heap->spaces[OLD];
    space_resize(machine, old, initial_old_bytes(options, heap));
    if (heap_used_bytes(heap) > space_used(old) || options->young_bytes != 0)
        return;
    uint64_t young_bytes = round_down(space_capacity(old) / setting_or(options->new_ratio, 2));
    young_bytes = max_u64(young_bytes, young_share(options, heap->initial_bytes));
    size_young(options, heap, min_u64(young_bytes, young_share(options, heap->max_bytes)));
}

static uint32_t capacity_bytes(const Heap *heap)
{
    return space_capacity(&heap->spaces[OLD]) + space_capacity(&heap->spaces[EDEN]) +
           space_capacity(&heap->spaces[SURVIVOR_0]);
}

// ---- The young collection

static void begin_young(Machine *machine)
{
    Heap *heap = heap_of(machine);
    Generations *generations = &heap->generations;
    memset(generations->ages.bytes, 0, sizeof generations->ages.bytes);
    generations->before = generational_sizes(heap);
    evacuate_begin(machine, to_index(heap), OLD);
}

// The youngest age at which the survivors, added up from age 1, pass their share of the space.
static uint32_t next_threshold(const AgeTable *ages)
{
    uint64_t total_bytes = 0;
    for (uint32_t age = 1; age < ages->max_threshold; age++) {
        total_bytes += ages->bytes[age];
        if (total_bytes > ages->desired_bytes)
            return age;
    }
    return ages->max_threshold;
}

// Each new sample counts for a quarter.
static uint32_t blend(uint32_t average, uint32_t sample)
{
    return (uint32_t)(((uint64_t)average * 3 + sample) / 4);
}

static void note_promotion(Generations *generations, uint32_t promoted_bytes)
{
    uint32_t average = generations->average_promoted_bytes;
    average = average == 0 ? promoted_bytes : blend(average, promoted_bytes);
    uint32_t deviation =
        promoted_bytes > average ? promoted_bytes - average : average - promoted_bytes;
    generations->average_promoted_bytes = average;
    generations->promoted_deviation_bytes = blend(generations->promoted_deviation_bytes, deviation);
}

static void end_young(Machine *machine)
{
    Heap *heap = heap_of(machine);
    Generations *generations = &heap->generations;
    evacuate_end(machine);
    generations->from = to_index(heap);
    generations->ages.threshold = next_threshold(&generations->ages);
    note_promotion(generations, heap->cycle.promoted_bytes);
    // An old generation that has had to grow, or could not, is collected next.
    if (heap->cycle.has_failed_promotion ||
        space_capacity(&heap->spaces[OLD]) > generations->before.old.capacity_bytes) {
        generations->needs_full = true;
        heap->requests |= 1U << heap->cycle.cause;
    }
}

static bool is_young_collection_safe(const Heap *heap)
{
    const Generations *generations = &heap->generations;
    const Space *old = &heap->spaces[OLD];
    uint64_t room_bytes = old->reserved_end - old->top;
    uint64_t padded_bytes = generations->average_promoted_bytes +
                            (uint64_t)PROMOTION_PADDING * generations->promoted_deviation_bytes;
    return !generations->needs_full && space_is_empty(&heap->spaces[to_index(heap)]) &&
           (room_bytes >= padded_bytes || room_bytes >= heap_used_bytes(heap) - space_used(old));
}

// ---- The full collection

static void begin_full(Machine *machine)
{
    Heap *heap = heap_of(machine);
    heap->generations.needs_full = false;
    heap->generations.before = generational_sizes(heap);
    heap->cycle.into = heap->cycle.spill = OLD;
    trace_begin_marking(machine);
}

static void end_full(Machine *machine)
{
    Heap *heap = heap_of(machine);
    const Space *old = &heap->spaces[OLD];
    if (space_is_empty(&heap->spaces[heap->generations.from]) &&
        !space_is_empty(&heap->spaces[to_index(heap)]))
        heap->generations.from = to_index(heap);
    // Any old object may point to those that did not fit beside it.
    if (heap_used_bytes(heap) > space_used(old))
        cards_fill(machine, heap->front.cards, old->start, old->top, CARD_DIRTY);
    resize(machine);
}

// ---- Policy

static void finish(Machine *machine)
{
    if (cycle_of(machine)->plan == PLAN_FULL)
        end_full(machine);
    generational_log_details(machine);
}

static void collect_all(Machine *machine, Cause cause)
{
    cycle_begin(machine, PLAN_FULL, cause, FATE_MOVED);
}

static void collect(Machine *machine, Cause cause)
{
    Heap *heap = heap_of(machine);
    bool may_be_young =
        cause == CAUSE_ALLOCATION ||
        (cause == CAUSE_STRESS && (heap->totals.collections + 1) % STRESS_FULL_INTERVAL != 0);
    if (may_be_young && is_young_collection_safe(heap)) {
        cycle_begin(machine, PLAN_YOUNG, cause, FATE_MOVED);
        heap->cycle.is_full = false;
    } else {
        collect_all(machine, cause);
    }
}

static bool is_born_old(const Machine *machine, uint32_t size_bytes)
{
    uint64_t pretenure_bytes = machine->options.heap.pretenure_bytes;
    return size_bytes > space_capacity(&heap_of(machine)->spaces[EDEN]) ||
           (pretenure_bytes != 0 && size_bytes >= pretenure_bytes);
}

static Address allocate_young(Machine *machine, uint32_t size_bytes)
{
    Space *eden = &heap_of(machine)->spaces[EDEN];
    if (machine->options.heap.no_tlabs)
        return space_allocate(machine, eden, size_bytes);
    const Thread *thread = running_thread(machine);
    return tlab_allocate(machine, eden, thread == NULL ? 0 : thread->number, size_bytes);
}

static Address allocate_object(Machine *machine, const Class *class, uint32_t size_bytes)
{
    (void)class;
    Heap *heap = heap_of(machine);
    bool is_old = is_born_old(machine, size_bytes);
    Address room = is_old ? 0 : allocate_young(machine, size_bytes);
    // What a collection could not make room for in Eden goes to the old generation too.
    if (room == 0 && (is_old || heap->attempts > 0))
        room = space_allocate(machine, &heap->spaces[OLD], size_bytes);
    return room;
}

// A young collection frees nothing of the old generation.
static bool make_room(Machine *machine, uint32_t size_bytes, uint32_t attempt)
{
    if (attempt > 0 || !is_born_old(machine, size_bytes))
        return collect_then_grow(machine, size_bytes, attempt);
    collect_all(machine, CAUSE_ALLOCATION);
    return true;
}

static void grow(Machine *machine, uint32_t size_bytes)
{
    space_grow_for(&heap_of(machine)->spaces[OLD], size_bytes);
}

static bool describe_space(const Machine *machine, uint32_t index, HeapSpace *space)
{
    static const char *const names[] = {
        [OLD] = "Old", [EDEN] = "Eden", [SURVIVOR_0] = "S0", [SURVIVOR_1] = "S1"};
    space->name = space->short_name = names[index];
    if (index >= SURVIVOR_0)
        space->name = index == heap_of(machine)->generations.from ? "From" : "To";
    space->has_cards = index == OLD;
    space->takes_new_objects = index == EDEN;
    return true;
}

static const Task begin_young_task = {.act = begin_young};
static const Task end_young_task = {.act = end_young};
static const Task begin_full_task = {.act = begin_full};

static const Phase young_phases[] = {
    {"roots", &begin_young_task, PACE_STOPPED,
     "Stop the program for a young collection, which copies what is alive out of Eden and From."},
    {"roots", &trace_roots_task, PACE_STOPPED, NULL},
    {"cards", &trace_cards_task, PACE_STOPPED, NULL},
    {"copy", &trace_grey_task, PACE_STOPPED, NULL},
    {"references", &references_task, PACE_STOPPED, NULL},
    {"clear", &end_young_task, PACE_STOPPED,
     "Only garbage is left in Eden and From: empty both at a stroke, and swap From and To."},
    {0},
};

static const Phase full_phases[] = {
    {"roots", &begin_full_task, PACE_STOPPED,
     "Stop the program for a full collection, which marks both generations and slides what is "
     "alive to the bottom of Old."},
    {"roots", &trace_roots_task, PACE_STOPPED, NULL},
    {"mark", &trace_grey_task, PACE_STOPPED, NULL},
    {"references", &references_task, PACE_STOPPED, NULL},
    COMPACTION_PHASES,
    {0},
};

static const Plan plans[] = {
    [PLAN_YOUNG] = {"Young collection", "Young", young_phases, false},
    [PLAN_FULL] = {"Full collection", "Full", full_phases, false},
};

const Collector generational_collector = {
    .name = "generational",
    .summary =
        "Copies the young objects often, and compacts the old ones seldom (HotSpot's Serial).",
    .plans = plans,
    .cause_names = hotspot_cause_names,
    .has_ages = true,
    .has_write_barrier = true,
    .compacts = true,
    .lay_out = lay_out,
    .allocate = allocate_object,
    .make_room = make_room,
    .grow = grow,
    .collect = collect,
    .finish = finish,
    .capacity_bytes = capacity_bytes,
    .log = log_as_hotspot,
    .describe_space = describe_space,
};
