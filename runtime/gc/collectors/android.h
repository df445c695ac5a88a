// What Dalvik and ART share: a Zygote space, allocation up to a moving limit, growth by target
// utilisation, and a barrier that dirties the card of the written object's header.
#ifndef RUNTIME_GC_COLLECTORS_ANDROID_H
#define RUNTIME_GC_COLLECTORS_ANDROID_H

#include "runtime/gc/collector.h"

enum { ZYGOTE = FIRST_SPACE, ALLOCATION };

// Lays out an empty Zygote space, and the allocation space that it will one day be split from.
void android_lay_out(Layout *layout);
// Room in `space`, within the limit. It may begin a collection instead, and then gives 0.
Address android_allocate(Machine *machine, Space *space, uint32_t size_bytes);
// Raises the limit to take this much more, unless that passes the growth limit.
void android_grow(Machine *machine, uint32_t size_bytes);
void android_store(Machine *machine, Ref holder, Address slot, Ref value);

// Only a full collection covers the Zygote space.
void android_begin(Machine *machine, uint32_t plan, Cause cause, bool is_full);
void android_clear_cards(Machine *machine);
// Sets the next limit. `factor` multiplies the free space that the usual rule would leave.
void android_resize(Machine *machine, uint32_t factor);
// After a collection that is to grow nothing: the limit may only come down.
void android_shrink(Machine *machine);
// What is in use becomes the Zygote space, and a fresh allocation space follows it.
void android_split(Machine *machine);

uint32_t android_capacity(const Heap *heap);
uint32_t android_percent_free(const Heap *heap);
bool android_describe_space(const Machine *machine, uint32_t index, HeapSpace *space);

#endif
