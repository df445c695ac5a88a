// What `run` shares with `trace`, which is `run` with someone looking on.
#ifndef SIM_COMMANDS_RUN_H
#define SIM_COMMANDS_RUN_H

#include "runtime/exec/run.h"
#include "sim/options.h"

typedef struct {
    void *context;
    // Is given the real streams, and gives the host that the machine is to have.
    Host (*intercept)(void *context, Host host);
    Stop (*run)(void *context, Machine *machine, RunLimits limits); // In place of machine_run().
} Onlooker;

// Gives the exit status. `onlooker` may be NULL.
int run_program(Program *program, const Options *options, const Onlooker *onlooker);

#endif
