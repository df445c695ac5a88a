// The heap, as the rest of the runtime sees it, whichever collector runs it.
//
// No call here moves an object. When room runs out, allocation only *starts* a collection and
// fails; the machine then steps the collection to its end and tries the instruction again.
#ifndef RUNTIME_GC_HEAP_H
#define RUNTIME_GC_HEAP_H

#include "runtime/machine.h"

// How much address space these options need, side tables and boot space included. 0 on error.
uint64_t heap_address_space(const HeapOptions *options, Error *error);
// Lays the heap out from `start`, in zeroed memory, and sets the state's `heap`.
void heap_create(Machine *machine, Address start);

// Zeroed but for its header. 0 when a collection must run first (heap_is_paused), or when none
// can help. While the running thread has `boot_depth`, objects go to the boot space.
Ref heap_allocate(Machine *machine, const Class *class, uint64_t size_bytes);
// In the boot space, which never moves or frees anything. 0 when it is full.
Ref heap_allocate_boot(Machine *machine, const Class *class, uint64_t size_bytes);
// The running thread, or its `boot_depth`, has changed.
void heap_thread_changed(Machine *machine);

// Every store of a reference goes through one of these. `slot` lies inside `holder`.
void heap_store(Machine *machine, Ref holder, Address slot, Ref value);
void heap_store_static(Machine *machine, Address slot, Ref value);
void heap_copy_references(Machine *machine, Ref holder, Address to, Address from, uint32_t count);
// Reference.get() and the string pool read through this, for collectors that need to know.
Ref heap_load_referent(Machine *machine, Ref reference);

// Whether the program must wait for the collector.
bool heap_is_paused(const Machine *machine);
// Does up to `limit` steps of a pause, and returns how many: at least one.
uint64_t heap_step(Machine *machine, uint64_t limit);
// The machine calls this just before the tick numbered state->collector_tick, for concurrent work.
// It may begin a pause, in which that work is stepped, and must move collector_tick on.
void heap_tick(Machine *machine);
void heap_request_collection(Machine *machine); // System.gc()

// What collections leave for Java threads to finish. Each take gives 0 when there is no more.
bool heap_has_cleared_references(const Machine *machine);
bool heap_has_finalizable(const Machine *machine);
Ref heap_take_cleared_reference(Machine *machine);
Ref heap_take_finalizable(Machine *machine);

typedef struct {
    uint64_t used_bytes, capacity_bytes, max_bytes;
    uint64_t collections;
} HeapUsage;
HeapUsage heap_usage(const Machine *machine);

// Reports the parts of the heap's address space that a copy of the machine needs. The rest may
// hold anything after a restore.
typedef void (*RangeVisitor)(void *context, Address start, uint32_t size_bytes);
void heap_visit_ranges(const Machine *machine, RangeVisitor visit, void *context);

#endif
