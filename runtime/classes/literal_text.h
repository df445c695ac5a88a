// Writes constants as Java source would. The result is UTF-8 with no control characters.
#ifndef RUNTIME_CLASSES_LITERAL_TEXT_H
#define RUNTIME_CLASSES_LITERAL_TEXT_H

#include "runtime/base/text.h"
#include "runtime/classes/symbol.h"

// `bits` are as a slot holds them. No suffix: 27, 2.5, 1.0E10, true, 'a'.
void text_add_primitive(Text *text, char letter, uint64_t bits);
// In quotes, with escapes. Past `limit` units it is cut short with "...".
void text_add_quoted_units(Text *text, const uint16_t *units, size_t count, size_t limit);
void text_add_quoted_symbol(Text *text, Symbol symbol, size_t limit);

#endif
