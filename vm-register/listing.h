// Writes Dalvik instructions as dexdump does, but with names in place of the file's indices.
#ifndef VM_REGISTER_LISTING_H
#define VM_REGISTER_LISTING_H

#include "runtime/classes/descriptor.h"
#include "runtime/code/code.h"

const char *register_mnemonic(const Instruction *instruction);
void register_list_operands(Text *text, const Code *code, const Instruction *instruction,
                            NameStyle style);

#endif
