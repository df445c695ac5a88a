// Reads a debug_info_item, the little program that gives a method's lines and variables.
#ifndef VM_REGISTER_DEBUG_INFO_H
#define VM_REGISTER_DEBUG_INFO_H

#include "runtime/code/code.h"
#include "vm-register/dex_file.h"

// One step of the program. Operands that its opcode lacks are 0 or NULL.
typedef struct {
    uint8_t opcode;
    uint32_t pc_step;
    int32_t line_step;
    uint32_t slot;
    Symbol name, descriptor;
} DebugStep;

// A failed reader gives DBG_END_SEQUENCE.
DebugStep dex_read_debug_step(const DexFile *file, Reader *reader);
// An index plus one, so that "none" takes one byte. NULL for that.
Symbol dex_read_debug_name(const DexFile *file, Reader *reader);

// Fills in the variables of decoded code, and the line of each instruction.
bool register_read_debug_info(const DexFile *file, uint32_t offset, Code *code, Error *error);

#endif
