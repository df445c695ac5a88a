// Steps a collection through its plan, keeps its virtual time, and tells the machine when to wait.
#ifndef RUNTIME_GC_CYCLE_H
#define RUNTIME_GC_CYCLE_H

#include "runtime/gc/collector.h"

// What steps cost, in virtual nanoseconds. Roots cost nothing, since the cores differ in them.
enum {
    PAUSE_NS = 20000, // To stop and restart the threads.
    OBJECT_NS = 15,
    CARD_NS = 30,
    COPIED_BYTES_PER_NS = 4,
    PHONE_SLOWNESS = 10,
};

// Pauses the program, and takes no step yet. Every space but the boot space is given `fate`.
void cycle_begin(Machine *machine, uint32_t plan, Cause cause, Fate fate);
// Asks for a collection, to begin now or when the one under way has ended.
void cycle_request(Machine *machine, Cause cause);
// The program cannot go on until the concurrent collection under way has ended.
void cycle_await(Machine *machine);

const Plan *cycle_plan(const Machine *machine);
const Phase *cycle_phase(const Machine *machine);

// A single step that only marks a point in a plan.
extern const Task idle_task;

#endif
