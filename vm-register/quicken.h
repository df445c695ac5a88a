// dexopt's rewriting of verified code. An instruction that names a field or a virtual method
// becomes one of the same width that holds a byte offset or a vtable index, and needs no search.
//
// Such code is right only for these very layouts, so it is never read from a file: ART has since
// given two of its opcodes other meanings. An Instruction keeps the opcode that it came from, and
// gains INSTRUCTION_QUICK; the code's bytes have the real -quick opcode.
#ifndef VM_REGISTER_QUICKEN_H
#define VM_REGISTER_QUICKEN_H

#include "runtime/classes/class_table.h"
#include "runtime/code/code.h"

typedef struct {
    uint8_t byte;
    const char *mnemonic; // NULL for an opcode that has no quick form.
} QuickForm;

const QuickForm *register_quick_form(uint8_t opcode);

// A copy, in the table's arena. What does not resolve is left as it is, to throw when it runs.
Code *register_quicken(ClassTable *table, const Code *code);

#endif
