// Turns a dex file's code_item into instructions, handlers, lines and variables.
//
// Beyond what runtime/code/code.h says:
// - A narrow `constant` is in the low 32 bits, and the rest are 0. A /lit operand is signed.
// - A switch's `target` is the next instruction.
#ifndef VM_REGISTER_DECODE_H
#define VM_REGISTER_DECODE_H

#include "runtime/classes/class_table.h"
#include "runtime/code/code.h"

// The result can be listed, but is not verified and must not run. The method needs no layout
// beyond its `owner`, so a class whose superclass is missing can still be listed.
Code *register_decode(ClassTable *table, const Method *method, Error *error);

// The size of the payload at these bytes, in code units, or 0 when an instruction is there.
// At least two bytes are left. A payload that is cut short gives more units than there are.
uint64_t register_payload_units(const uint8_t *bytes, size_t bytes_left);

#endif
