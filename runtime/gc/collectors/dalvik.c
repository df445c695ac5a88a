// Dalvik's collector (Android 2.3 to 4.4): a mark-sweep that moves nothing and keeps its marks in
// a bitmap, so that it leaves alone the pages that an app shares with Zygote.
//
// It can mark beside the program, between two short pauses. Whatever the program writes meanwhile
// dirties a card, and the second pause scans those cards again.
#include "runtime/gc/collectors/android.h"
#include "runtime/gc/cycle.h"
#include "runtime/gc/log.h"
#include "runtime/gc/references.h"
#include "runtime/gc/sweep.h"
#include "runtime/gc/trace.h"

enum { PLAN_STOPPED, PLAN_CONCURRENT };

static const char *const cause_names[CAUSE_COUNT] = {
    [CAUSE_ALLOCATION] = "GC_FOR_ALLOC", [CAUSE_LAST_RESORT] = "GC_BEFORE_OOM",
    [CAUSE_THRESHOLD] = "GC_CONCURRENT", [CAUSE_EXPLICIT] = "GC_EXPLICIT",
    [CAUSE_STRESS] = "GC_STRESS",        [CAUSE_NATIVE] = "GC_EXTERNAL_ALLOC",
    [CAUSE_ZYGOTE] = "GC_EXPLICIT",
};

// An immune Zygote space is marked from the start, but still scanned.
static void begin_marking(Machine *machine)
{
    Heap *heap = heap_of(machine);
    const Space *zygote = &heap->spaces[ZYGOTE];
    trace_begin_marking(machine);
    if (zygote->fate == FATE_IMMUNE)
        bitmap_copy_range(machine, heap->grey_bits, heap->live_bits, zygote->start, zygote->top);
    heap->cycle.finger = zygote->start;
    android_clear_cards(machine);
}

static void collect(Machine *machine, Cause cause)
{
    Heap *heap = heap_of(machine);
    bool is_partial = cause == CAUSE_THRESHOLD || cause == CAUSE_ALLOCATION ||
                      cause == CAUSE_NATIVE || cause == CAUSE_STRESS;
    bool is_concurrent =
        heap->android.is_concurrent && (cause == CAUSE_THRESHOLD || cause == CAUSE_EXPLICIT);
    android_begin(machine, is_concurrent ? PLAN_CONCURRENT : PLAN_STOPPED, cause,
                  !is_partial || !heap->android.has_zygote);
    if (cause != CAUSE_LAST_RESORT)
        heap->cycle.soft_policy = cause == CAUSE_STRESS ? SOFT_KEEP_ALL : SOFT_KEEP_HALF;
}

static void finish(Machine *machine)
{
    Heap *heap = heap_of(machine);
    if (heap->cycle.cause == CAUSE_ZYGOTE && !heap->android.has_zygote)
        android_split(machine);
    android_resize(machine, 1);
}

static Address allocate_object(Machine *machine, const Class *class, uint32_t size_bytes)
{
    (void)class;
    return android_allocate(machine, &heap_of(machine)->spaces[ALLOCATION], size_bytes);
}

static unsigned milliseconds(uint64_t nanoseconds)
{
    return (unsigned)(nanoseconds / 1000000);
}

static void add_log(Text *line, const Machine *machine)
{
    const Heap *heap = heap_of(machine);
    const Cycle *cycle = &heap->cycle;
    bool is_old = machine->options.heap.is_android_2_3;
    uint32_t freed_bytes = cycle->freed.bytes;
    bool is_little = freed_bytes > 0 && freed_bytes < KB;
    text_printf(line, "%s freed %s%uK, %u%% free %uK/%uK, ", log_cause_name(machine),
                is_little ? "<" : "", is_little ? 1 : freed_bytes / KB, android_percent_free(heap),
                heap_used_bytes(heap) / KB, android_capacity(heap) / KB);
    if (is_old)
        text_printf(line, "external %uK/%uK, ", (unsigned)(heap->android.native_bytes / KB),
                    (unsigned)(heap->android.native_watermark / KB));
    text_printf(line, "paused %ums", milliseconds(cycle->pause_ns[0]));
    if (cycle->plan == PLAN_CONCURRENT)
        text_printf(line, "+%ums", milliseconds(cycle->pause_ns[1]));
    if (!is_old)
        text_printf(line, ", total %ums", milliseconds(cycle->total_ns));
}

static const Task begin_task = {.act = begin_marking};
static const Task swap_task = {.act = sweep_swap_bitmaps};

static const char swap_sentence[] =
    "Swap the bitmaps: the marks become the live bits. What was live and is not marked is garbage.";
static const char end_sentence[] =
    "The sweep is over: clear the mark bitmap, and set the heap's next limit from what is alive.";

static const Phase stopped_phases[] = {
    {"roots", &begin_task, PACE_STOPPED, "Stop the program for the whole of a mark and a sweep."},
    {"roots", &trace_roots_task, PACE_STOPPED, NULL},
    {"mark", &trace_grey_task, PACE_STOPPED, NULL},
    {"references", &references_task, PACE_STOPPED, NULL},
    {"sweep", &swap_task, PACE_STOPPED, swap_sentence},
    {"sweep", &sweep_task, PACE_STOPPED, NULL},
    {"sweep", &sweep_end_task, PACE_STOPPED, end_sentence},
    {0},
};

static const Phase concurrent_phases[] = {
    {"roots", &begin_task, PACE_STOPPED,
     "First pause: clean the cards and mark the roots. The rest is marked while the program runs."},
    {"roots", &trace_roots_task, PACE_STOPPED, NULL},
    {"mark", &trace_grey_task, PACE_CONCURRENT, NULL},
    {"re-mark", &idle_task, PACE_STOPPED,
     "Second pause: the program may have moved references, so look at the roots again, and at "
     "every card that it dirtied."},
    {"re-mark", &trace_roots_task, PACE_STOPPED, NULL},
    {"re-mark", &trace_cards_task, PACE_STOPPED, NULL},
    {"re-mark", &trace_grey_task, PACE_STOPPED, NULL},
    {"references", &references_task, PACE_STOPPED, NULL},
    {"sweep", &swap_task, PACE_STOPPED, swap_sentence},
    {"sweep", &sweep_task, PACE_CONCURRENT, NULL},
    {"sweep", &sweep_end_task, PACE_CONCURRENT, end_sentence},
    {0},
};

static const Plan plans[] = {
    [PLAN_STOPPED] = {"Collection", NULL, stopped_phases, false},
    [PLAN_CONCURRENT] = {"Concurrent collection", NULL, concurrent_phases, false},
};

const Collector dalvik_collector = {
    .name = "dalvik",
    .summary = "Marks and sweeps beside the program, with two short pauses (Android 2.3 to 4.4).",
    .plans = plans,
    .cause_names = cause_names,
    .has_write_barrier = true,
    .lay_out = android_lay_out,
    .allocate = allocate_object,
    .make_room = collect_then_grow,
    .grow = android_grow,
    .collect = collect,
    .finish = finish,
    .store = android_store,
    .capacity_bytes = android_capacity,
    .log = add_log,
    .describe_space = android_describe_space,
};
