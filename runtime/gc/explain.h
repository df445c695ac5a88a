// Words for the things that a collector handles. inspect.h has the sentence for a whole step.
#ifndef RUNTIME_GC_EXPLAIN_H
#define RUNTIME_GC_EXPLAIN_H

#include "runtime/gc/state.h"

void text_add_heap_object(Text *text, const Machine *machine, Ref object);
// "field next of Node #14", "static Cache.shared". `holder` is 0 for a root.
void text_add_heap_slot(Text *text, const Machine *machine, Ref holder, Address slot);

#endif
