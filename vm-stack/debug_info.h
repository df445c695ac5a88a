// Reads the two tables that give a method's lines and variables (JVMS 4.7.12 and 4.7.13).
#ifndef VM_STACK_DEBUG_INFO_H
#define VM_STACK_DEBUG_INFO_H

#include "runtime/code/code.h"
#include "vm-stack/class_file.h"

// Fills in the variables of decoded code, and the line of each instruction. `reader` is at the
// Code attribute's attributes_count.
bool stack_read_debug_info(const ClassFile *file, Code *code, Reader *reader);

#endif
