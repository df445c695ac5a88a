#include "heap-viz/panes/value_row.h"

#include <ctype.h>
#include <string.h>

// A class's name says more than "int" does, so some of it is kept.
enum { SHORTEST_CLASS_COLUMNS = 5 };

static Style value_style(const ValueRow *row)
{
    if (row->is_changed)
        return ROLE_CHANGED;
    return (row->is_reference ? ROLE_REFERENCE : ROLE_PLAIN) | (row->is_used ? STYLE_BOLD : 0);
}

static Style type_style(const ValueRow *row)
{
    return row->is_reference || row->is_changed ? value_style(row) : ROLE_QUIET;
}

// Of Outer$Inner, the end says more than the start.
static const char *shorter_type(const char *type)
{
    const char *dollar = strrchr(type, '$');
    return dollar != NULL && isalpha((unsigned char)dollar[1]) ? dollar + 1 : type;
}

static void draw_type(const ValueRow *row, Pen *pen)
{
    int spare = pen_room(pen) - string_columns(row->value) - row->is_changed - 1;
    const char *type = string_columns(row->type) <= spare ? row->type : shorter_type(row->type);
    int wanted = string_columns(type);
    if (wanted == 0 || (spare < wanted && (!row->is_reference || spare < SHORTEST_CLASS_COLUMNS)))
        return;
    Pen field = pen_field(pen, min_int(wanted, spare));
    pen_write(&field, type_style(row), type);
    pen_write(pen, type_style(row), " ");
}

void value_draw(const ValueRow *row, Pen pen)
{
    if (row->value == NULL) {
        pen_write(&pen, ROLE_QUIET, "-");
        return;
    }
    draw_type(row, &pen);
    Pen field =
        pen_field(&pen, min_int(string_columns(row->value), pen_room(&pen) - row->is_changed));
    pen_write(&field, value_style(row), row->value);
    if (row->is_changed)
        pen_write(&pen, ROLE_CHANGED, "*");
}

void value_add_to_page(const ValueRow *row, Page *page)
{
    if (row->value == NULL) {
        page_write(page, ROLE_QUIET, "-");
        return;
    }
    if (*row->type != '\0')
        page_printf(page, type_style(row), "%s ", row->type);
    page_printf(page, value_style(row), "%s%s", row->value, row->is_changed ? "*" : "");
}
