// Turns jsr and ret into plain jumps. They are what old compilers made of `finally`.
//
// A subroutine's locals have different types for each caller, so it has no one map of references.
// Each jsr therefore gets a copy of its own, after the listed code, whose ret has only one place
// to go. Nothing else needs to know of subroutines.
#ifndef VM_STACK_SUBROUTINES_H
#define VM_STACK_SUBROUTINES_H

#include "runtime/code/code.h"

bool stack_copy_subroutines(Arena *arena, Code *code, Error *error);

#endif
