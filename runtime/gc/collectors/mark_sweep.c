// Mark-sweep: mark what the roots lead to, and put all the rest on a free list. Nothing moves, so
// the free space ends up in pieces.
#include "runtime/gc/collectors/one_space.h"
#include "runtime/gc/cycle.h"
#include "runtime/gc/log.h"
#include "runtime/gc/references.h"
#include "runtime/gc/sweep.h"
#include "runtime/gc/trace.h"

static Address allocate_object(Machine *machine, const Class *class, uint32_t size_bytes)
{
    (void)class;
    return space_allocate(machine, &heap_of(machine)->spaces[FIRST_SPACE], size_bytes);
}

static void collect(Machine *machine, Cause cause)
{
    cycle_begin(machine, 0, cause, FATE_SWEPT);
}

static const Phase phases[] = {
    {"roots", &trace_begin_task, PACE_STOPPED,
     "Stop the program. Every object is unmarked until a root is found to lead to it."},
    {"roots", &trace_roots_task, PACE_STOPPED, NULL},
    {"mark", &trace_grey_task, PACE_STOPPED, NULL},
    {"references", &references_task, PACE_STOPPED, NULL},
    {"sweep", &sweep_task, PACE_STOPPED, NULL},
    {"sweep", &sweep_end_task, PACE_STOPPED,
     "The sweep is over: clear the marks. The survivors stay where they were, between the holes."},
    {0},
};

static const Plan plan = {"Collection", "Mark Sweep", phases, false};

const Collector mark_sweep_collector = {
    .name = "mark-sweep",
    .summary = "Marks what is alive and frees the rest in place, which leaves holes.",
    .plans = &plan,
    .cause_names = hotspot_cause_names,
    .lay_out = one_space_lay_out_free_list,
    .allocate = allocate_object,
    .make_room = collect_then_grow,
    .grow = one_space_grow,
    .collect = collect,
    .finish = one_space_resize,
    .capacity_bytes = one_space_capacity,
    .log = log_as_hotspot,
    .describe_space = one_space_describe,
};
