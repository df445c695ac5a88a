#include "heap-viz/draw/box.h"

typedef struct {
    const char *left, *middle, *right;
} Edge;

static void draw_edge(Pen pen, Style style, Edge edge)
{
    pen_write(&pen, style, edge.left);
    pen_write_right(&pen, style, edge.right);
    pen_repeat(&pen, style, edge.middle, pen_room(&pen));
}

static void draw_title(Canvas *canvas, Rect area, const char *title, Style style)
{
    Pen pen = pen_on_row(canvas, rect_inset(area, 1, 0), 0);
    if (string_columns(title) + 2 < pen_room(&pen))
        pen_move_to(&pen, 1);
    pen_printf(&pen, style, " %s ", title);
}

Rect box_draw_styled(Canvas *canvas, Rect area, const char *title, Style style, bool has_focus)
{
    static const Edge light[] = {{"┌", "─", "┐"}, {"│", " ", "│"}, {"└", "─", "┘"}};
    static const Edge heavy[] = {{"┏", "━", "┓"}, {"┃", " ", "┃"}, {"┗", "━", "┛"}};
    const Edge *edges = has_focus ? heavy : light;
    for (int row = 0; row < area.height; row++) {
        Edge edge = edges[row == 0 ? 0 : row == area.height - 1 ? 2 : 1];
        draw_edge(pen_on_row(canvas, area, row), style == ROLE_TITLE ? ROLE_BORDER : style, edge);
    }
    canvas_paint(canvas, rect_inset(area, 1, 1), ROLE_PLAIN);
    if (title != NULL)
        draw_title(canvas, area, title, style | STYLE_BOLD);
    return rect_inset(area, BOX_COLUMNS / 2, BOX_ROWS / 2);
}

Rect box_draw(Canvas *canvas, Rect area, const char *title)
{
    return box_draw_styled(canvas, area, title, ROLE_TITLE, false);
}

void box_footnote(Canvas *canvas, Rect area, Style style, const char *note)
{
    Pen pen = pen_on_row(canvas, rect_inset(area, 2, 0), area.height - 1);
    pen_write_right(&pen, ROLE_PLAIN, " ");
    pen_write_right(&pen, style, note);
    pen_write_right(&pen, ROLE_PLAIN, " ");
}

void scroll_reveal(Scroll *scroll, int row, int row_count, int height)
{
    int margin = min_int(3, (height - 1) / 3);
    scroll->top = clamp_int(scroll->top, row + margin - (height - 1), row - margin);
    scroll->top = clamp_int(scroll->top, 0, row_count - height);
}

void scroll_draw_bar(Canvas *canvas, Rect rows, Scroll scroll, int row_count)
{
    int x = rows.x + rows.width + 1;
    if (rows.height > 0 && scroll.top > 0)
        canvas_put(canvas, x, rows.y, (Glyph){L'▲', 1}, ROLE_QUIET);
    if (rows.height > 0 && scroll.top + rows.height < row_count)
        canvas_put(canvas, x, rows.y + rows.height - 1, (Glyph){L'▼', 1}, ROLE_QUIET);
}
