#include "heap-viz/panes/menu_pane.h"

enum { LEAST_ABOUT_ROWS = 3, MAX_LIST_COLUMNS = 52 };

static void draw_about(const MenuPane *pane, Canvas *canvas, Rect area)
{
    Page page = {0};
    page_wrap(&page, ROLE_PLAIN, pane->about, area.width - BOX_COLUMNS);
    Rect words = area;
    if (pane->source != NULL)
        words = split_top(&area, max_int(page_line_count(&page), LEAST_ABOUT_ROWS) + 1);
    page_draw_scrolled(&page, canvas, box_draw(canvas, words, pane->about_title), &(Scroll){0});
    if (pane->source != NULL)
        source_pane_draw(pane->source, canvas, area);
    page_free(&page);
}

void menu_pane_draw(const MenuPane *pane, Canvas *canvas, Scroll *scroll)
{
    Rect area = canvas_bounds(canvas);
    Pen header = pen_on_row(canvas, rect_inset(cut_top(&area, 1), 1, 0), 0);
    pen_write(&header, ROLE_KEY, "twinvm  ");
    pen_write(&header, ROLE_PLAIN, pane->heading);
    key_line_draw(pen_on_row(canvas, rect_inset(cut_bottom(&area, 1), 1, 0), 0), pane->hints,
                  pane->hint_count);
    Rect list = split_left(&area, min_int(area.width * 9 / 20, MAX_LIST_COLUMNS));
    Rect inside = box_draw(canvas, list, pane->list_title);
    draw_about(pane, canvas, area);
    page_draw_list(pane->list, canvas, inside, scroll, pane->chosen);
}
