// ART's concurrent mark-sweep (Android 5 to 7). It pauses once, and has three reaches:
//
//     sticky    only the objects born since the last collection; all older ones count as marked
//     partial   the allocation and large-object spaces
//     full      those and the Zygote space
//
// In the background, where no one notices a pause, it compacts the allocation space into its twin.
#include "runtime/gc/cards.h"
#include "runtime/gc/collectors/android.h"
#include "runtime/gc/compact.h"
#include "runtime/gc/cycle.h"
#include "runtime/gc/log.h"
#include "runtime/gc/references.h"
#include "runtime/gc/sweep.h"
#include "runtime/gc/trace.h"

#include <inttypes.h>

enum { TWIN = ALLOCATION + 1, LARGE };
enum { PLAN_STICKY, PLAN_PARTIAL, PLAN_FULL, PLAN_COMPACT };
enum { USUAL_LARGE_BYTES = 12 * KB, FOREGROUND_FACTOR = 2 };

#define COMPACTION_INTERVAL_NS 100000000000ULL

static const char *const cause_names[CAUSE_COUNT] = {
    [CAUSE_ALLOCATION] = "Alloc",
    [CAUSE_LAST_RESORT] = "Alloc",
    [CAUSE_THRESHOLD] = "Background",
    [CAUSE_EXPLICIT] = "Explicit",
    [CAUSE_STRESS] = "Stress",
    [CAUSE_NATIVE] = "NativeAlloc",
    [CAUSE_ZYGOTE] = "Background",
    [CAUSE_COMPACTION] = "HomogeneousSpaceCompact",
    [CAUSE_TRANSITION] = "CollectorTransition",
};

static void lay_out(Layout *layout)
{
    android_lay_out(layout);
    layout_space(layout, 0, layout->heap->max_bytes)->has_free_list = true;
    Space *large = layout_space(layout, 0, layout->heap->max_bytes);
    large->has_free_list = large->takes_pages = true;
    layout_object_list(layout, LIST_NEW);
    layout_object_list(layout, LIST_CANDIDATES);
}

// A device short of memory gives up the free list in the background, and copies every time.
static bool is_semispace(const Machine *machine)
{
    return machine->options.heap.is_low_memory && heap_of(machine)->android.is_background;
}

// ---- The steps of its own

static void begin_sticky(Machine *machine)
{
    Heap *heap = heap_of(machine);
    heap->cycle.is_tracing = true;
    for (uint32_t i = ZYGOTE; i < heap->space_count; i++)
        bitmap_copy_range(machine, heap->mark_bits, heap->live_bits, heap->spaces[i].start,
                          heap->spaces[i].top);
    const List *born = &heap->lists[LIST_NEW];
    for (uint32_t i = 0; i < born->count; i++)
        bitmap_clear(machine, heap->mark_bits, list_get(machine, born, i));
}

static void begin_marking(Machine *machine)
{
    trace_begin_marking(machine);
    android_clear_cards(machine);
}

// What is allocated from now on goes on an empty stack, and is the next collection's business.
static void swap_stacks(Machine *machine)
{
    Heap *heap = heap_of(machine);
    list_swap(&heap->lists[LIST_NEW], &heap->lists[LIST_CANDIDATES]);
}

static void swap_bitmaps(Machine *machine)
{
    sweep_swap_bitmaps(machine);
    if (cycle_of(machine)->plan != PLAN_STICKY)
        heap_of(machine)->lists[LIST_CANDIDATES].count = 0;
}

static void begin_compaction(Machine *machine)
{
    Heap *heap = heap_of(machine);
    Cycle *cycle = &heap->cycle;
    // The Zygote space must come to lie first, so that compaction may have to be in place.
    bool is_for_zygote = cycle->cause == CAUSE_ZYGOTE;
    cycle->into = cycle->spill =
        is_for_zygote ? ALLOCATION : ALLOCATION + TWIN - heap->android.main;
    cycle->is_moving = true;
    heap->spaces[ALLOCATION].fate = heap->spaces[TWIN].fate = FATE_MOVED;
    heap->lists[LIST_NEW].count = 0;
    begin_marking(machine);
}

static void count_unmarked(Machine *machine)
{
    Heap *heap = heap_of(machine);
    const Space *space = &heap->spaces[heap->android.main];
    for (Ref object = space->start;
         (object = bitmap_next_except(machine, heap->live_bits, heap->mark_bits, object,
                                      space->top)) != 0;
         object += OBJECT_ALIGNMENT)
        heap->cycle.freed.objects++;
}

typedef struct {
    Machine *machine;
    Ref holder;
} ZygoteScan;

static void remember_if_outward(void *context, Address slot)
{
    const ZygoteScan *scan = context;
    const Heap *heap = heap_of(scan->machine);
    if (*slot_at(scan->machine, slot) >= heap->spaces[ZYGOTE].reserved_end)
        *card_at(scan->machine, heap->mod_union, scan->holder) = CARD_DIRTY;
}

// Large objects stay out of the Zygote space, so its mod-union table may not start empty.
static void split(Machine *machine)
{
    android_split(machine);
    const Space *zygote = &heap_of(machine)->spaces[ZYGOTE];
    for (Ref object = zygote->start; object < zygote->top; object += size_of(machine, object))
        heap_visit_slots(machine, object, remember_if_outward, &(ZygoteScan){machine, object});
}

// ---- Policy

// An explicit collection keeps soft references here, where the real one clears them.
static SoftPolicy soft_policy(uint32_t plan, Cause cause)
{
    bool clears = cause == CAUSE_LAST_RESORT ||
                  (plan != PLAN_STICKY && cause != CAUSE_EXPLICIT && cause != CAUSE_STRESS);
    return clears ? SOFT_CLEAR_ALL : SOFT_KEEP_ALL;
}

static void run_plan(Machine *machine, uint32_t plan, Cause cause)
{
    Heap *heap = heap_of(machine);
    if (plan == PLAN_PARTIAL && !heap->android.has_zygote)
        plan = PLAN_FULL;
    if (is_semispace(machine))
        plan = PLAN_COMPACT;
    android_begin(machine, plan, cause, plan >= PLAN_FULL);
    heap->cycle.soft_policy = soft_policy(plan, cause);
}

static void collect(Machine *machine, Cause cause)
{
    const Android *android = &heap_of(machine)->android;
    if (cause == CAUSE_THRESHOLD || cause == CAUSE_ALLOCATION || cause == CAUSE_STRESS)
        run_plan(machine, android->wants_partial ? PLAN_PARTIAL : PLAN_STICKY, cause);
    else if (cause == CAUSE_NATIVE)
        run_plan(machine, PLAN_PARTIAL, cause);
    else if (cause == CAUSE_ZYGOTE || cause == CAUSE_COMPACTION || cause == CAUSE_TRANSITION)
        run_plan(machine, PLAN_COMPACT, cause);
    else
        run_plan(machine, PLAN_FULL, cause);
}

// Sticky collections go on for as long as they free bytes as fast as the larger ones have, and
// leave room enough.
static bool is_sticky_worthwhile(const Heap *heap)
{
    const Android *android = &heap->android;
    const Cycle *cycle = &heap->cycle;
    double freed_bytes = (double)cycle_freed_bytes(cycle);
    bool is_fast = freed_bytes * (double)android->partial_ns >=
                   (double)android->partial_freed_bytes * (double)cycle->total_ns;
    return is_fast && android->partial_ns > 0 &&
           android_capacity(heap) - heap_used_bytes(heap) >= 2 * android->headroom_bytes;
}

static void finish(Machine *machine)
{
    Heap *heap = heap_of(machine);
    Android *android = &heap->android;
    const Cycle *cycle = &heap->cycle;
    if (cycle->plan == PLAN_STICKY) {
        android_shrink(machine);
        android->wants_partial = !is_sticky_worthwhile(heap);
        return;
    }
    if (cycle->plan == PLAN_COMPACT) {
        android->main = cycle->spill;
    } else {
        android->partial_freed_bytes += cycle_freed_bytes(cycle);
        android->partial_ns += cycle->total_ns;
    }
    if (cycle->cause == CAUSE_ZYGOTE && !android->has_zygote)
        split(machine);
    android->wants_partial = false;
    android_resize(machine, android->is_background ? 1 : FOREGROUND_FACTOR);
}

static bool is_large(const Machine *machine, const Class *class, uint32_t size_bytes)
{
    uint64_t given_bytes = machine->options.heap.large_object_bytes;
    return class->element != NULL && class->element_letter != 'L' &&
           size_bytes >= (given_bytes != 0 ? given_bytes : USUAL_LARGE_BYTES);
}

static Address allocate_object(Machine *machine, const Class *class, uint32_t size_bytes)
{
    Heap *heap = heap_of(machine);
    uint32_t index = is_large(machine, class, size_bytes) ? LARGE : heap->android.main;
    Address room = android_allocate(machine, &heap->spaces[index], size_bytes);
    if (room != 0)
        list_push(machine, &heap->lists[LIST_NEW], room);
    return room;
}

// Worth its pause only when there are bytes enough, in holes too small.
static void compact_for(Machine *machine, uint32_t size_bytes)
{
    Heap *heap = heap_of(machine);
    Android *android = &heap->android;
    if ((uint64_t)heap_used_bytes(heap) + size_bytes > android->growth_limit_bytes ||
        heap_time_ns(machine) < android->next_compaction_ns)
        return;
    android->next_compaction_ns = heap_time_ns(machine) + COMPACTION_INTERVAL_NS;
    collect(machine, CAUSE_COMPACTION);
}

static bool make_room(Machine *machine, uint32_t size_bytes, uint32_t attempt)
{
    Heap *heap = heap_of(machine);
    switch (attempt) {
    case 0: collect(machine, CAUSE_ALLOCATION); return true;
    case 1:
    case 2: // Each reach that is wider than the last one tried.
        if (heap->cycle.plan < PLAN_FULL)
            run_plan(machine, heap->cycle.plan + 1, CAUSE_ALLOCATION);
        return true;
    case 4: collect(machine, CAUSE_LAST_RESORT); return true;
    case 6: compact_for(machine, size_bytes); return true;
    case 3:
    case 5:
    case 7: android_grow(machine, size_bytes); return true;
    default: return false;
    }
}

// ---- What it shows

static void add_size(Text *line, uint64_t size_bytes)
{
    if (size_bytes < 3 * KB)
        text_printf(line, "%" PRIu64 "B", size_bytes);
    else if (size_bytes < 2 * MB)
        text_printf(line, "%" PRIu64 "KB", size_bytes / KB);
    else
        text_printf(line, "%" PRIu64 "MB", size_bytes / MB);
}

static void add_duration(Text *line, uint64_t nanoseconds)
{
    uint64_t us = nanoseconds / 1000;
    if (us < 1000)
        text_printf(line, "%" PRIu64 "us", us);
    else if (us < 3000000)
        text_printf(line, "%" PRIu64 ".%03" PRIu64 "ms", us / 1000, us % 1000);
    else
        text_printf(line, "%" PRIu64 ".%03" PRIu64 "s", us / 1000000, us / 1000 % 1000);
}

static void add_log(Text *line, const Machine *machine)
{
    const Heap *heap = heap_of(machine);
    const Cycle *cycle = &heap->cycle;
    text_printf(line, "%s %s GC freed %u(", log_cause_name(machine), cycle_plan(machine)->log_name,
                cycle->freed.objects);
    add_size(line, cycle->freed.bytes);
    text_printf(line, ") AllocSpace objects, %u(", cycle->freed_large.objects);
    add_size(line, cycle->freed_large.bytes);
    text_printf(line, ") LOS objects, %u%% free, ", android_percent_free(heap));
    add_size(line, heap_used_bytes(heap));
    text_add_char(line, '/');
    add_size(line, android_capacity(heap));
    text_add(line, ", paused ");
    add_duration(line, cycle->pause_ns[0]);
    text_add(line, " total ");
    add_duration(line, cycle->total_ns);
}

static bool describe_space(const Machine *machine, uint32_t index, HeapSpace *space)
{
    const Heap *heap = heap_of(machine);
    bool is_shown = android_describe_space(machine, index, space);
    space->has_mod_union = index == ZYGOTE;
    if (index == LARGE) {
        space->name = "Large objects";
        space->short_name = "LOS";
        space->has_cards = false;
        // An object with a mapping of its own goes back to the kernel, and leaves no hole.
        if (machine->options.heap.maps_large_objects)
            space->has_free_list = false;
    } else if (index != ZYGOTE && index != heap->android.main) {
        space->name = space->short_name = "Twin";
        return heap->cycle.is_running && heap->cycle.plan == PLAN_COMPACT;
    } else if (is_semispace(machine) && index != ZYGOTE) {
        space->has_free_list = false;
    }
    return is_shown;
}

static const Task begin_sticky_task = {.act = begin_sticky};
static const Task begin_marking_task = {.act = begin_marking};
static const Task begin_compaction_task = {.act = begin_compaction};
static const Task swap_stacks_task = {.act = swap_stacks};
static const Task swap_bitmaps_task = {.act = swap_bitmaps};
static const Task sweep_unmoved_task = {count_unmarked, sweep_find, sweep_act};

// From the end of concurrent marking. `sweep` is the task that frees.
// clang-format off
#define PAUSE_AND_SWEEP_PHASES(sweep)                                                              \
    {"re-mark", &swap_stacks_task, PACE_STOPPED,                                                   \
     "The one pause: the allocation stack becomes the live stack. Then look at the roots again, "  \
     "and at every card that the program dirtied."},                                               \
    {"re-mark", &trace_roots_task, PACE_STOPPED, NULL},                                            \
    {"re-mark", &trace_cards_task, PACE_STOPPED, NULL},                                            \
    {"re-mark", &trace_grey_task, PACE_STOPPED, NULL},                                             \
    {"references", &references_task, PACE_STOPPED, NULL},                                          \
    {"sweep", &swap_bitmaps_task, PACE_STOPPED,                                                    \
     "Swap the bitmaps, so that the marks become the live bits. The pause ends here."},      \
    {"sweep", sweep, PACE_CONCURRENT, NULL},                                                       \
    {"sweep", &sweep_end_task, PACE_CONCURRENT,                                                    \
     "The sweep is over: clear the marks, and choose how far the next collection will reach."}
// clang-format on

static const Phase sticky_phases[] = {
    {"roots", &begin_sticky_task, PACE_CHECKPOINT,
     "Begin a sticky collection: only the objects on the allocation stack are unmarked. Each "
     "thread marks its own roots, with no pause."},
    {"roots", &trace_roots_task, PACE_CHECKPOINT, NULL},
    {"cards", &trace_cards_task, PACE_CONCURRENT, NULL},
    {"mark", &trace_grey_task, PACE_CONCURRENT, NULL},
    PAUSE_AND_SWEEP_PHASES(&sweep_stack_task),
    {0},
};

static const Phase partial_phases[] = {
    {"roots", &begin_marking_task, PACE_CHECKPOINT,
     "Begin a partial collection, which leaves the Zygote space alone: its dirty cards go to its "
     "mod-union table. Each thread marks its own roots, with no pause."},
    {"roots", &trace_roots_task, PACE_CHECKPOINT, NULL},
    {"mod-union", &trace_mod_union_task, PACE_CONCURRENT, NULL},
    {"mark", &trace_grey_task, PACE_CONCURRENT, NULL},
    PAUSE_AND_SWEEP_PHASES(&sweep_task),
    {0},
};

static const Phase full_phases[] = {
    {"roots", &begin_marking_task, PACE_CHECKPOINT,
     "Begin a full collection, of every space but the image. Each thread marks its own roots, "
     "with no pause."},
    {"roots", &trace_roots_task, PACE_CHECKPOINT, NULL},
    {"mark", &trace_grey_task, PACE_CONCURRENT, NULL},
    PAUSE_AND_SWEEP_PHASES(&sweep_task),
    {0},
};

static const Phase compaction_phases[] = {
    {"roots", &begin_compaction_task, PACE_STOPPED,
     "Stop the program, to pack the live objects of the allocation space together. Large objects "
     "never move."},
    {"roots", &trace_roots_task, PACE_STOPPED, NULL},
    {"mark", &trace_grey_task, PACE_STOPPED, NULL},
    {"references", &references_task, PACE_STOPPED, NULL},
    {"sweep", &sweep_unmoved_task, PACE_STOPPED, NULL},
    COMPACTION_PHASES,
    {0},
};

static const Plan plans[] = {
    [PLAN_STICKY] = {"Sticky collection", "sticky concurrent mark sweep", sticky_phases, false},
    [PLAN_PARTIAL] = {"Partial collection", "partial concurrent mark sweep", partial_phases, false},
    [PLAN_FULL] = {"Full collection", "concurrent mark sweep", full_phases, false},
    [PLAN_COMPACT] = {"Compaction", "marksweep + semispace", compaction_phases, false},
};

const Collector art_collector = {
    .name = "art",
    .summary = "Marks and sweeps beside the program with one pause, mostly just the new objects, "
               "and compacts in the background (Android 5 to 7).",
    .plans = plans,
    .cause_names = cause_names,
    .has_write_barrier = true,
    .compacts = true,
    .has_mod_union = true,
    .lay_out = lay_out,
    .allocate = allocate_object,
    .make_room = make_room,
    .grow = android_grow,
    .collect = collect,
    .finish = finish,
    .store = android_store,
    .capacity_bytes = android_capacity,
    .log = add_log,
    .describe_space = describe_space,
};
