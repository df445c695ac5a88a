// The message of a NullPointerException that the VM raises, worded as HotSpot words it (JEP 358):
//
//     Cannot read field "next" because "this.head" is null
#ifndef VM_STACK_NULL_MESSAGE_H
#define VM_STACK_NULL_MESSAGE_H

#include "runtime/classes/class_table.h"
#include "runtime/code/code.h"

// For CodeSource.describe_null. `code` is JVM code or was translated from it; else nothing is
// added.
void stack_describe_null(const Code *code, uint32_t index, Text *message);

#endif
