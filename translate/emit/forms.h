// Chooses the shortest form of an operation that its registers and its constant allow.
#ifndef TRANSLATE_EMIT_FORMS_H
#define TRANSLATE_EMIT_FORMS_H

#include "translate/draft.h"

// Its targets are still operations. What it points to is in the table's arena.
Instruction form_of_operation(const Draft *draft, const Operation *operation);
Instruction form_of_move(char letter, uint32_t to, uint32_t from);

#endif
