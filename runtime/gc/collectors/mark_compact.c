// Mark-compact: mark what the roots lead to, and slide it to the bottom of the heap. That takes
// several passes, but leaves no holes and keeps no space idle.
#include "runtime/gc/collectors/one_space.h"
#include "runtime/gc/compact.h"
#include "runtime/gc/cycle.h"
#include "runtime/gc/log.h"
#include "runtime/gc/references.h"
#include "runtime/gc/tlab.h"
#include "runtime/gc/trace.h"

static Address allocate_object(Machine *machine, const Class *class, uint32_t size_bytes)
{
    (void)class;
    return tlab_allocate(machine, &heap_of(machine)->spaces[FIRST_SPACE], 0, size_bytes);
}

static void collect(Machine *machine, Cause cause)
{
    cycle_begin(machine, 0, cause, FATE_MOVED);
    cycle_of(machine)->into = cycle_of(machine)->spill = FIRST_SPACE;
}

static const Phase phases[] = {
    {"roots", &trace_begin_task, PACE_STOPPED,
     "Stop the program, to mark what is alive and then slide it to the bottom of the heap."},
    {"roots", &trace_roots_task, PACE_STOPPED, NULL},
    {"mark", &trace_grey_task, PACE_STOPPED, NULL},
    {"references", &references_task, PACE_STOPPED, NULL},
    COMPACTION_PHASES,
    {0},
};

static const Plan plan = {"Collection", "Mark Compact", phases, false};

const Collector mark_compact_collector = {
    .name = "mark-compact",
    .summary = "Marks what is alive and slides it together, in several passes.",
    .plans = &plan,
    .cause_names = hotspot_cause_names,
    .compacts = true,
    .lay_out = one_space_lay_out,
    .allocate = allocate_object,
    .make_room = collect_then_grow,
    .grow = one_space_grow,
    .collect = collect,
    .finish = one_space_resize,
    .capacity_bytes = one_space_capacity,
    .log = log_as_hotspot,
    .describe_space = one_space_describe,
};
