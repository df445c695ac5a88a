// Decides which Dalvik instruction is written beside which JVM instruction. Both listings must keep
// their own order, though the translator may have moved a handler or a constant.
#ifndef SIM_REPORT_ALIGNMENT_H
#define SIM_REPORT_ALIGNMENT_H

#include "runtime/code/code.h"

// The JVM instruction that a Dalvik one belongs beside: its origin or, for a move-result that does
// the work of a store, that store.
uint32_t place_in_source(const Code *dalvik, uint32_t index);
// For each instruction of dalvik->source, one that has it as its place, or NO_INSTRUCTION. Those
// that are given rise. Release the result with free().
uint32_t *align_with_source(const Code *dalvik);

#endif
