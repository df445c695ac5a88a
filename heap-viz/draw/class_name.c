#include "heap-viz/draw/class_name.h"

#include <ctype.h>
#include <string.h>

void text_add_class_within(Text *text, const char *name, int columns)
{
    const char *dollar = strrchr(name, '$');
    if (string_columns(name) > columns && dollar != NULL && isalpha((unsigned char)dollar[1]))
        text_printf(text, "…%s", dollar + 1);
    else
        text_add(text, name);
}

void pen_write_class(Pen *pen, Style style, const char *name)
{
    Text words = {0};
    text_add_class_within(&words, name, pen_room(pen));
    pen_write(pen, style, text_string(&words));
    text_free(&words);
}
