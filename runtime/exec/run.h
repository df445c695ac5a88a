// Drives a machine. However a run is cut into calls, it takes the same steps.
#ifndef RUNTIME_EXEC_RUN_H
#define RUNTIME_EXEC_RUN_H

#include "runtime/exec/report.h"

typedef enum {
    STOP_LIMIT,       // One of the limits was reached.
    STOP_ENDED,       // See the state's exit_status.
    STOP_PAUSE,       // A collector's pause has begun, and none of its steps has been taken.
    STOP_BREAKPOINT,  // The next instruction has one. It never stops a run's first step.
    STOP_FRAME_ENDED, // By a return or a throw.
    STOP_EVENT,
    STOP_INPUT,    // Nothing can run until the host has more input. Run again when it has.
    STOP_DEADLOCK, // Nothing can ever run again. See deadlock.h.
} Stop;

#define NO_LIMIT UINT64_MAX

// Start from RUN_TO_END. Limits are totals since the machine was made.
typedef struct {
    uint64_t moment;   // Stop at exactly this moment.
    uint64_t position; // Stop when this many own instructions are done and another is next.
    uint64_t ticks;    // Stop when this many ticks are done and another is next.
    bool stop_at_pause;
    const Thread *thread; // With `frame`: stop when that frame of that thread ends.
    const Frame *frame;
} RunLimits;

#define RUN_TO_END ((RunLimits){.moment = NO_LIMIT, .position = NO_LIMIT, .ticks = NO_LIMIT})

// Runs in the fast loop.
Stop machine_run(Machine *machine, RunLimits limits);

// Takes one step in the observed loop: an instruction, a collector's step, a switch of threads, or
// an attempt that must be repeated. Gives STOP_LIMIT unless there is more to say.
Stop machine_step(Machine *machine, Report *report);

// Reports what the next instruction of `thread` would do, and changes nothing.
void machine_preview(Machine *machine, const Thread *thread, Report *report);

// Breakpoints belong to the viewer: they are no part of a snapshot, and outlast a restore.
void machine_set_breakpoint(Machine *machine, const Method *method, uint32_t index, bool is_set);

// How often each instruction of one of the program's own methods has run, or NULL for never.
// Good until the machine next runs.
const uint64_t *machine_profile(Machine *machine, const Method *method);

#endif
