// Just enough of Java's syntax to colour it: keywords, literals and comments.
#ifndef HEAP_VIZ_PANES_JAVA_SYNTAX_H
#define HEAP_VIZ_PANES_JAVA_SYNTAX_H

#include "heap-viz/draw/style.h"

// What one line leaves open for the next.
typedef enum { SYNTAX_CODE, SYNTAX_COMMENT, SYNTAX_TEXT_BLOCK } SyntaxState;

// Moves past one token of a line, and gives its role. `*cursor` is not at the NUL.
Style java_next_token(const char **cursor, SyntaxState *state);

#endif
