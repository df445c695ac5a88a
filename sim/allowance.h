// Owns what --max-steps allows an unattended run. One step may copy or print many megabytes, so
// steps alone would not bound its time: it also gets processor time, far more than ordinary steps
// could use.
#ifndef SIM_ALLOWANCE_H
#define SIM_ALLOWANCE_H

#include "runtime/exec/run.h"

typedef struct {
    uint64_t max_steps;            // Or NO_LIMIT.
    uint64_t deadline_nanoseconds; // Of processor time.
    int64_t next_look_nanoseconds; // Of the real clock, which is cheaper to read.
    bool is_out_of_time;
} Allowance;

Allowance allowance_begin(uint64_t max_steps);
// As machine_run() for at most `steps`, but it also gives STOP_LIMIT when the allowance is spent.
Stop allowance_run(Allowance *allowance, Machine *machine, uint64_t steps);
bool allowance_is_spent(const Allowance *allowance, const Machine *machine);

uint64_t processor_nanoseconds(void);

#endif
