// The policy that the textbook collectors share: one space, which is collected when it is full and
// grown when that is not enough.
#ifndef RUNTIME_GC_COLLECTORS_ONE_SPACE_H
#define RUNTIME_GC_COLLECTORS_ONE_SPACE_H

#include "runtime/gc/collector.h"

void one_space_lay_out(Layout *layout);
void one_space_lay_out_free_list(Layout *layout);
void one_space_grow(Machine *machine, uint32_t size_bytes);
void one_space_resize(Machine *machine);
uint32_t one_space_capacity(const Heap *heap);
bool one_space_describe(const Machine *machine, uint32_t index, HeapSpace *space);

#endif
