// The one interface behind which every collector sits.
//
// A collector is a policy: where objects go, when to collect and how to resize. A collection is a
// *plan*, a table of phases that are put together from the shared parts in this folder. cycle.c
// steps through any plan, and can stop after any object.
#ifndef RUNTIME_GC_COLLECTOR_H
#define RUNTIME_GC_COLLECTOR_H

#include "runtime/gc/space.h"

// The code of a phase. Between steps, cycle.next says what `act` will do, so that it can be shown.
typedef struct {
    void (*begin)(Machine *machine); // Or NULL.
    // Looks ahead to the next step, and fills in cycle.next. False when the phase is over. Asked
    // again, it finds the same step. NULL for a phase that is a single step.
    bool (*find)(Machine *machine);
    void (*act)(Machine *machine); // Takes that step. A single step may have nothing to do.
} Task;

typedef enum {
    PACE_STOPPED,    // Part of a pause.
    PACE_CONCURRENT, // Takes turns with the program.
    PACE_CHECKPOINT, // Done in one go, by the program's own threads, and so no pause.
} Pace;

typedef struct {
    const char *name; // Neighbours of the same name are shown as one.
    const Task *task; // NULL ends a plan.
    Pace pace;
    const char *sentence; // What a single step does.
} Phase;

typedef struct {
    const char *title, *log_name;
    const Phase *phases; // The first is a single step, as roots cannot be read before it.
    bool is_chore;       // It is not counted, logged or announced as a collection.
} Plan;

typedef struct {
    const char *name, *summary;
    const Plan *plans;
    const char *const *cause_names; // By cause.
    bool has_ages, has_counts, has_write_barrier, compacts, has_mod_union;

    // Lays out the spaces, and any lists of its own.
    void (*lay_out)(Layout *layout);
    // Zeroed room for an object, or 0.
    Address (*allocate)(Machine *machine, const Class *class, uint32_t size_bytes);
    // After `allocate` has failed: grows the heap or begins a collection. `attempt` counts from 0.
    // False when nothing is left to try.
    bool (*make_room)(Machine *machine, uint32_t size_bytes, uint32_t attempt);
    // Lets the heap take this much more, if its limits allow.
    void (*grow)(Machine *machine, uint32_t size_bytes);
    // Begins the collection that this cause calls for, if any.
    void (*collect)(Machine *machine, Cause cause);
    // Resizes the heap, once a collection's last step is taken.
    void (*finish)(Machine *machine);
    // Stores a reference. `holder` is 0 for a static. NULL to dirty the slot's card.
    void (*store)(Machine *machine, Ref holder, Address slot, Ref value);

    uint32_t (*capacity_bytes)(const Heap *heap);
    void (*log)(Text *line, const Machine *machine);
    // Names a space and says which tables it uses. False for one that is not in use.
    bool (*describe_space)(const Machine *machine, uint32_t index, HeapSpace *space);
} Collector;

extern const Collector refcount_collector, mark_sweep_collector, copying_collector,
    mark_compact_collector, generational_collector, dalvik_collector, art_collector;

enum { COLLECTOR_COUNT = 7 };
extern const Collector *const collectors[COLLECTOR_COUNT];

static inline const Collector *collector_of(const Machine *machine)
{
    return collectors[heap_of(machine)->collector];
}

// The usual `make_room`: collect; grow; collect, clearing soft references; grow; give up.
bool collect_then_grow(Machine *machine, uint32_t size_bytes, uint32_t attempt);
// Of all spaces but the boot space.
uint32_t heap_used_bytes(const Heap *heap);

#endif
