// What the rules in verify.c do with one register: check what it holds, or change that. A check
// that fails says what was needed and what was found.
#ifndef VM_REGISTER_VERIFY_VALUES_H
#define VM_REGISTER_VERIFY_VALUES_H

#include "runtime/code/type_flow.h"

bool register_exists(TypeState *state, uint32_t slot);
// `letter` is an operand's capital letter in opcodes.def. L accepts only constructed objects.
bool register_need(TypeState *state, uint32_t slot, char letter);
// The same, but an object whose constructor has yet to run will do.
bool register_need_any(TypeState *state, uint32_t slot, char letter);
bool register_need_type(TypeState *state, uint32_t slot, Type needed);
// The first type in a descriptor.
bool register_need_descriptor(TypeState *state, uint32_t slot, const char *type);

bool register_set(TypeState *state, uint32_t slot, Type type);

#endif
