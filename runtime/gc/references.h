// Soft, weak and phantom references, and finalizers: what every collector does once it has reached
// all that is strongly reachable.
#ifndef RUNTIME_GC_REFERENCES_H
#define RUNTIME_GC_REFERENCES_H

#include "runtime/gc/collector.h"

extern const Task references_task;

// The tracer has come to a Reference. Its referent is not followed, but decided about later.
void references_discover(Machine *machine, Ref reference);

bool references_can_register(const Heap *heap);

// Moves on the clock by which soft references age.
void references_note_collection(Machine *machine);

#endif
