// The operands that both cores' listings write alike.
#ifndef RUNTIME_CODE_OPERAND_TEXT_H
#define RUNTIME_CODE_OPERAND_TEXT_H

#include "runtime/classes/descriptor.h"
#include "runtime/code/code.h"

void text_add_string_operand(Text *text, Symbol string, NameStyle style);
// In full, a member also shows its type: `Node.next:Node`, `Math.abs(int):int`.
void text_add_name_and_type(Text *text, Symbol name, Symbol descriptor, NameStyle style);
void text_add_link(Text *text, const Link *link, NameStyle style);
// With Java's suffix: 27, 27L, 2.5f, 2.5.
void text_add_number_operand(Text *text, char letter, uint64_t bits);
// Each key and the pc that it leads to: `{ 1: 28, 2: 31, default: 34 }`.
void text_add_cases(Text *text, const Code *code, const Instruction *instruction);

#endif
