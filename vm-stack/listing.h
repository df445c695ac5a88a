// JVM instructions and constant pool entries as text. Operands are those of `javap -c`, with what
// a pool index names in place of the index.
#ifndef VM_STACK_LISTING_H
#define VM_STACK_LISTING_H

#include "runtime/code/code.h"
#include "vm-stack/constant_pool.h"

// After `wide` it ends in _w, as javap has it: iinc_w.
const char *stack_mnemonic(const Instruction *instruction);
// One line, and nothing for an instruction without operands. Jumps show the pc of their target.
void stack_list_operands(Text *text, const Code *code, const Instruction *instruction,
                         NameStyle style);
// The value of an entry, without its index or tag.
void stack_list_pool_entry(Text *text, const ClassFile *file, uint32_t index, NameStyle style);

#endif
