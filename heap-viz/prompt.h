// One line of text that the user is typing.
#ifndef HEAP_VIZ_PROMPT_H
#define HEAP_VIZ_PROMPT_H

#include "heap-viz/keys.h"

// Starts as {0}.
typedef struct {
    Text typed;
    size_t caret; // In bytes.
} Prompt;

typedef enum { PROMPT_EDITING, PROMPT_ENTERED, PROMPT_CANCELLED } PromptState;

PromptState prompt_take_key(Prompt *prompt, Key key);
void prompt_set(Prompt *prompt, const char *string);
// Slides sideways to keep the caret in view.
void prompt_draw(const Prompt *prompt, Pen pen);
void prompt_free(Prompt *prompt);

#endif
