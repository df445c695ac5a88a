// What the user presses, and the line that tells them what they may.
#ifndef HEAP_VIZ_KEYS_H
#define HEAP_VIZ_KEYS_H

#include "heap-viz/draw/pen.h"

// A character's code point, or one of these.
typedef int32_t Key;

#define KEY_CONTROL(letter) ((letter)&0x1f)

enum {
    KEY_NONE = 0, // The time ran out.
    KEY_TAB = '\t',
    KEY_RETURN = '\n',
    KEY_ESCAPE = 0x1b,
    KEY_ERASE = 0x7f,

    KEY_ARROW_UP = 0x110000,
    KEY_ARROW_DOWN,
    KEY_ARROW_LEFT,
    KEY_ARROW_RIGHT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_TO_START,
    KEY_TO_END,
    KEY_DELETE,
    KEY_BACK_TAB,
    KEY_RESIZED,
    KEY_CLOSED,   // Ctrl-C, or the terminal is gone. Every later key is this one too.
    KEY_FUNCTION, // F1 is KEY_FUNCTION + 1.
};

static inline bool key_is_character(Key key)
{
    return key >= ' ' && key != KEY_ERASE && key < KEY_ARROW_UP;
}

#define ROW_KEYS KEY_ARROW_UP, KEY_ARROW_DOWN, KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_TO_START, KEY_TO_END

// Moves a row of a list by one of ROW_KEYS. False for any other key.
bool key_moves_row(Key key, int *row, int row_count, int page_rows);

typedef struct {
    const char *key, *action;
} KeyHint;

// Hints that do not fit are left out, but never the last two: help and the way out.
void key_line_draw(Pen pen, const KeyHint *hints, size_t count);

#endif
