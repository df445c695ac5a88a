// Makes text from users and their programs harmless: what comes out is valid UTF-8 that cannot
// drive a terminal. Controls become visible escapes such as \x1b, and stray bytes U+FFFD.
#ifndef RUNTIME_BASE_SAFE_TEXT_H
#define RUNTIME_BASE_SAFE_TEXT_H

#include "runtime/base/text.h"

enum { NOT_A_CODE_POINT = 0xfffd };

// Decodes one character and moves past it; a stray byte gives NOT_A_CODE_POINT. Symbols may be
// read too: the NUL and the surrogate pairs of modified UTF-8 are understood.
uint32_t utf8_next(const char **cursor, const char *end);
// Line separators, and the overrides that reverse the text after them.
bool code_point_moves_text(uint32_t code_point);

// All on one line.
void text_add_safe(Text *text, const char *string);
// Keeps line feeds and tabs, and turns CRLF into a line feed.
void text_add_safe_lines(Text *text, const char *bytes, size_t count);

#endif
