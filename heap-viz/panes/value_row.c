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

static void write_type(const ValueRow *row, Page *page, int spare)
{
    const char *type = string_columns(row->type) <= spare ? row->type : shorter_type(row->type);
    int wanted = string_columns(type);
    if (wanted == 0 || (spare < wanted && (!row->is_reference || spare < SHORTEST_CLASS_COLUMNS)))
        return;
    page_write_within(page, type_style(row), type, spare);
    page_write(page, type_style(row), " ");
}

void value_add_to_page(const ValueRow *row, Page *page, int width)
{
    if (row->value == NULL) {
        page_write(page, ROLE_QUIET, "-");
        return;
    }
    width -= row->is_changed;
    write_type(row, page, width - page->column - string_columns(row->value) - 1);
    page_write_within(page, value_style(row), row->value, width - page->column);
    if (row->is_changed)
        page_write(page, ROLE_CHANGED, "*");
}

void value_draw(const ValueRow *row, Pen pen)
{
    Page page = {0};
    value_add_to_page(row, &page, pen_room(&pen));
    page_end_line(&page);
    page_draw_line(&page, 0, pen);
    page_free(&page);
}
