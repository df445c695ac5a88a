// Makes a method of a class file ready for the stack core.
#ifndef VM_STACK_CODE_H
#define VM_STACK_CODE_H

#include "runtime/classes/class_table.h"
#include "runtime/code/code.h"

// Decodes and verifies a method that has a body. The result is in the table's arena.
const Code *stack_code_read(ClassTable *table, const Method *method, Error *error);

#endif
