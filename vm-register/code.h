// The two ways to verified code for the register core: from a dex file, and from the translator.
#ifndef VM_REGISTER_CODE_H
#define VM_REGISTER_CODE_H

#include "runtime/classes/class_table.h"
#include "runtime/code/code.h"

// Decodes and verifies a method of a class that came from a dex file.
const Code *register_code_read(ClassTable *table, const Method *method, Error *error);

// Encodes (encode.h) and verifies code that was built in the table's arena. The builder gives the
// method, slot_count, instructions, handlers and variables, and may give source, partners and
// roots.
//
// This fills in what follows from an opcode: its flags other than INSTRUCTION_TICKS, its `use` if
// that is USE_NONE, a switch's default, and `c` where there is a link, numbered within the method.
bool register_code_finish(ClassTable *table, Code *code, Error *error);

#endif
