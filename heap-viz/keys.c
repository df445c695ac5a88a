#include "heap-viz/keys.h"

enum { HINT_GAP = 2, HINTS_KEPT = 2 };

bool key_moves_row(Key key, int *row, int row_count, int page_rows)
{
    switch (key) {
    case KEY_ARROW_UP: *row -= 1; break;
    case KEY_ARROW_DOWN: *row += 1; break;
    case KEY_PAGE_UP: *row -= page_rows; break;
    case KEY_PAGE_DOWN: *row += page_rows; break;
    case KEY_TO_START: *row = 0; break;
    case KEY_TO_END: *row = row_count; break;
    default: return false;
    }
    *row = clamp_int(*row, 0, row_count - 1);
    return true;
}

static int hint_columns(const KeyHint *hint)
{
    return string_columns(hint->key) + 1 + string_columns(hint->action) + HINT_GAP;
}

void key_line_draw(Pen pen, const KeyHint *hints, size_t count)
{
    size_t first_kept = count > HINTS_KEPT ? count - HINTS_KEPT : 0;
    int spare = pen_room(&pen) + HINT_GAP;
    for (size_t i = first_kept; i < count; i++)
        spare -= hint_columns(&hints[i]);
    for (size_t i = 0; i < count; i++) {
        if (i < first_kept) {
            spare -= hint_columns(&hints[i]);
            if (spare < 0)
                continue;
        }
        pen_write(&pen, ROLE_KEY, hints[i].key);
        pen_printf(&pen, ROLE_PLAIN, " %s%*s", hints[i].action, HINT_GAP, "");
    }
}
