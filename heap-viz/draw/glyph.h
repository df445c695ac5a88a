// Turns untrusted bytes into characters that are safe to put on a terminal, and measures them.
#ifndef HEAP_VIZ_DRAW_GLYPH_H
#define HEAP_VIZ_DRAW_GLYPH_H

#include "runtime/base/compiler.h"

typedef struct {
    uint32_t code_point;
    int columns; // 0 for an accent, 2 for a wide character.
} Glyph;

// Decodes one character of UTF-8, modified or not, and moves past it. `*cursor` is not at the NUL.
// A control character becomes its picture, and what is malformed or unprintable becomes U+FFFD.
Glyph glyph_next(const char **cursor);

// How many columns a pen takes to write this.
int string_columns(const char *string);

// What stands for a character outside a UTF-8 locale: '?' unless it is one that we draw with.
char glyph_in_ascii(uint32_t code_point);

#endif
