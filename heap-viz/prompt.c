#include "heap-viz/prompt.h"

#include <string.h>

// The start of the character beside the caret: `direction` is -1 or 1.
static size_t beside_caret(const Prompt *prompt, int direction)
{
    size_t at = prompt->caret;
    if (at == (direction < 0 ? 0 : prompt->typed.length))
        return at;
    do
        at += (size_t)direction;
    while (at > 0 && (prompt->typed.bytes[at] & 0xc0) == 0x80);
    return at;
}

// Replaces the bytes from `start` to `end` by a character, or by nothing.
static void replace(Prompt *prompt, size_t start, size_t end, Key character)
{
    Text changed = {0};
    text_add_bytes(&changed, prompt->typed.bytes, start);
    if (character != KEY_NONE)
        text_add_code_point(&changed, (uint32_t)character);
    prompt->caret = changed.length;
    text_add(&changed, text_string(&prompt->typed) + end);
    text_free(&prompt->typed);
    prompt->typed = changed;
}

PromptState prompt_take_key(Prompt *prompt, Key key)
{
    switch (key) {
    case KEY_RETURN: return PROMPT_ENTERED;
    case KEY_ESCAPE:
    case KEY_CLOSED: return PROMPT_CANCELLED;
    case KEY_ARROW_LEFT: prompt->caret = beside_caret(prompt, -1); break;
    case KEY_ARROW_RIGHT: prompt->caret = beside_caret(prompt, 1); break;
    case KEY_CONTROL('a'):
    case KEY_TO_START: prompt->caret = 0; break;
    case KEY_CONTROL('e'):
    case KEY_TO_END: prompt->caret = prompt->typed.length; break;
    case KEY_ERASE: replace(prompt, beside_caret(prompt, -1), prompt->caret, KEY_NONE); break;
    case KEY_DELETE: replace(prompt, prompt->caret, beside_caret(prompt, 1), KEY_NONE); break;
    case KEY_CONTROL('u'): replace(prompt, 0, prompt->caret, KEY_NONE); break;
    default:
        if (key_is_character(key))
            replace(prompt, prompt->caret, prompt->caret, key);
    }
    return PROMPT_EDITING;
}

void prompt_set(Prompt *prompt, const char *string)
{
    text_clear(&prompt->typed);
    text_add(&prompt->typed, string);
    prompt->caret = prompt->typed.length;
}

void prompt_draw(const Prompt *prompt, Pen pen)
{
    const char *shown = text_string(&prompt->typed);
    int before_caret = string_columns(shown) - string_columns(shown + prompt->caret);
    while (before_caret > max_int(0, pen_room(&pen) - 2))
        before_caret -= glyph_next(&shown).columns;
    pen.canvas->has_caret = true;
    pen.canvas->caret_x = pen.x + before_caret;
    pen.canvas->caret_y = pen.y;
    pen_write(&pen, ROLE_PLAIN, shown);
}

void prompt_free(Prompt *prompt)
{
    text_free(&prompt->typed);
    prompt->caret = 0;
}
