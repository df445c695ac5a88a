#include "heap-viz/panes/bars.h"

#include "heap-viz/draw/tower.h"
#include "runtime/base/figures.h"

enum { LEAST_BAR_COLUMNS = 3 };

void header_draw(const Header *header, Pen pen)
{
    Text tab = {0};
    for (int i = header->tab_count - 1; i >= 0; i--) {
        bool is_current = i == header->current_tab;
        text_clear(&tab);
        text_printf(&tab, is_current ? "[%s]" : " %s ", header->tabs[i]);
        pen_write_right(&pen, is_current ? ROLE_KEY : ROLE_QUIET, tab.bytes);
    }
    text_free(&tab);
    int status_columns = string_columns(header->status) + 3;
    if ((int)sizeof "twinvm " + string_columns(header->title) + status_columns <= pen_room(&pen))
        pen_write(&pen, ROLE_KEY, "twinvm  ");
    Pen title = pen_field(
        &pen, clamp_int(pen_room(&pen) - status_columns, 0, string_columns(header->title)));
    pen_write(&title, ROLE_TITLE, header->title);
    pen_printf(&pen, ROLE_PLAIN, "  %s", header->status);
}

// Each bar has a few cells, and the rest are shared out by size.
void heap_bar_draw(const HeapBar *bar, Pen pen)
{
    pen_write_right(&pen, ROLE_QUIET, bar->collections == 1 ? " collection" : " collections");
    pen_write_right(&pen, ROLE_QUIET, count_figure(bar->collections).text);
    int spare = pen_room(&pen);
    uint64_t total_bytes = 1;
    for (int i = 0; i < bar->space_count; i++) {
        spare -= string_columns(bar->spaces[i].name) + 3 + LEAST_BAR_COLUMNS;
        total_bytes += bar->spaces[i].size_bytes;
    }
    for (int i = 0; i < bar->space_count; i++) {
        uint64_t share = (uint64_t)max_int(spare, 0) * bar->spaces[i].size_bytes / total_bytes;
        pen_printf(&pen, ROLE_QUIET, "%s ", bar->spaces[i].name);
        pen_bar(&pen, ROLE_GOOD, bar->spaces[i].used_bytes, bar->spaces[i].size_bytes,
                LEAST_BAR_COLUMNS + (int)share);
        pen_write(&pen, ROLE_PLAIN, "  ");
    }
}

void timeline_draw(const Timeline *timeline, Canvas *canvas, Rect area)
{
    bool is_tall = area.height > 2;
    int present_y = is_tall ? cut_bottom(&area, 1).y : area.y;
    int marks_y = is_tall ? cut_bottom(&area, 1).y : area.y;
    uint64_t deepest = 4;
    for (int i = 0; i < timeline->count; i++)
        deepest = max_u64(deepest, timeline->columns[i].depth);
    for (int i = 0; i < timeline->count; i++) {
        const TimelineColumn *column = &timeline->columns[i];
        tower_draw(canvas, area, i, max_u64(column->depth, 1), deepest,
                   i <= timeline->present ? ROLE_STACK : ROLE_QUIET);
        if (column->mark != 0)
            canvas_put(canvas, area.x + i, marks_y, (Glyph){column->mark, 1},
                       ROLE_REGISTER | STYLE_BOLD);
    }
    canvas_put(canvas, area.x + timeline->present, present_y, (Glyph){L'▲', 1}, ROLE_TITLE);
}
