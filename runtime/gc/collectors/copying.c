// Semispace copying: fill one half of the heap, copy what is alive to the other, and flip. Garbage
// is never touched, but half of the heap is always idle.
#include "runtime/gc/collectors/one_space.h"
#include "runtime/gc/cycle.h"
#include "runtime/gc/log.h"
#include "runtime/gc/references.h"
#include "runtime/gc/tlab.h"
#include "runtime/gc/trace.h"

enum { LOWER = FIRST_SPACE, UPPER };

static Space *from_space(const Machine *machine)
{
    return &heap_of(machine)->spaces[heap_of(machine)->semispace];
}

static uint32_t to_index(const Machine *machine)
{
    return LOWER + UPPER - heap_of(machine)->semispace;
}

static void match_halves(Machine *machine)
{
    space_set_capacity(&heap_of(machine)->spaces[to_index(machine)],
                       space_capacity(from_space(machine)));
}

static void lay_out(Layout *layout)
{
    Heap *heap = layout->heap;
    layout_space(layout, heap->initial_bytes / 2, heap->max_bytes / 2);
    layout_space(layout, heap->initial_bytes / 2, heap->max_bytes / 2);
    heap->semispace = LOWER;
}

static Address allocate_object(Machine *machine, const Class *class, uint32_t size_bytes)
{
    (void)class;
    return tlab_allocate(machine, from_space(machine), 0, size_bytes);
}

static void grow(Machine *machine, uint32_t size_bytes)
{
    space_grow_for(from_space(machine), size_bytes);
    match_halves(machine);
}

static void collect(Machine *machine, Cause cause)
{
    cycle_begin(machine, 0, cause, FATE_MOVED);
}

static void begin_copying(Machine *machine)
{
    evacuate_begin(machine, to_index(machine), to_index(machine));
}

static void flip(Machine *machine)
{
    evacuate_end(machine);
    heap_of(machine)->semispace = to_index(machine);
}

static void resize(Machine *machine)
{
    space_resize(machine, from_space(machine), heap_of(machine)->initial_bytes / 2);
    match_halves(machine);
}

static bool describe_space(const Machine *machine, uint32_t index, HeapSpace *space)
{
    space->takes_new_objects = index == heap_of(machine)->semispace;
    space->name = space->takes_new_objects ? "From" : "To";
    space->short_name = index == LOWER ? "S0" : "S1";
    return true;
}

static const Task begin_task = {.act = begin_copying};
static const Task flip_task = {.act = flip};

static const Phase phases[] = {
    {"roots", &begin_task, PACE_STOPPED,
     "Stop the program, to copy what is alive out of From and into To."},
    {"roots", &trace_roots_task, PACE_STOPPED, NULL},
    {"copy", &trace_grey_task, PACE_STOPPED, NULL},
    {"references", &references_task, PACE_STOPPED, NULL},
    {"flip", &flip_task, PACE_STOPPED,
     "Only garbage is left in From: empty it at a stroke, and let the two halves swap names."},
    {0},
};

static const Plan plan = {"Collection", "Copy", phases, false};

const Collector copying_collector = {
    .name = "copying",
    .summary = "Copies what is alive to the other half of the heap, which is otherwise idle.",
    .plans = &plan,
    .cause_names = hotspot_cause_names,
    .lay_out = lay_out,
    .allocate = allocate_object,
    .make_room = collect_then_grow,
    .grow = grow,
    .collect = collect,
    .finish = resize,
    .capacity_bytes = one_space_capacity,
    .log = log_as_hotspot,
    .describe_space = describe_space,
};
