// What the generational collector shares with its detailed log.
#ifndef RUNTIME_GC_COLLECTORS_GENERATIONAL_H
#define RUNTIME_GC_COLLECTORS_GENERATIONAL_H

#include "runtime/gc/collector.h"

enum { OLD = FIRST_SPACE, EDEN, SURVIVOR_0, SURVIVOR_1 };

GenerationSizes generational_sizes(const Heap *heap);
// Announces the lines that -Xlog asks for, as a collection ends.
void generational_log_details(Machine *machine);

#endif
