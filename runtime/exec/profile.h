// How often each of the program's own instructions has run. The loops only note where runs begin
// and break off; the counts are worked out from that when someone asks.
#ifndef RUNTIME_EXEC_PROFILE_H
#define RUNTIME_EXEC_PROFILE_H

#include "runtime/machine.h"

// Moves what the ops have noted into the machine's memory, where a snapshot will find it.
void profiles_settle(Machine *machine);

#endif
