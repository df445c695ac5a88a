#include "heap-viz/panes/bytes_pane.h"

#include "runtime/base/figures.h"

enum { ROW_BYTES = 6, DUMP_BYTES = 16, DUMP_ROWS = 3, MEANING_ROWS = 2 };
enum { DETAIL_HEIGHT = DUMP_ROWS + MEANING_ROWS + 1, PARTS_WIDTH = 38, WIDE_SCREEN = 120 };

int bytes_pane_height(Rect area)
{
    return area.height - DETAIL_HEIGHT - BOX_ROWS;
}

static void draw_parts(const BytesPane *pane, Canvas *canvas, Rect area)
{
    Rect inside = box_draw(canvas, area, "Parts, in bytes");
    Scroll scroll = scroll_to(pane->current_part, pane->part_count, inside.height);
    for (int i = scroll.top; i < pane->part_count; i++) {
        Pen pen = pen_on_row(canvas, inside, i - scroll.top);
        pen_write_right(&pen, ROLE_QUIET, count_figure(pane->parts[i].size_bytes).text);
        bool is_current = i == pane->current_part;
        pen_printf(&pen, is_current ? ROLE_TITLE : ROLE_PLAIN, "%s%s", is_current ? "▶ " : "  ",
                   pane->parts[i].name);
    }
}

static void draw_row(const BytesPane *pane, const BytesRow *row, Pen pen, bool is_current)
{
    Pen whole = pen;
    pen_printf(&pen, ROLE_QUIET, "%s%06x ", is_current ? "▶" : " ", row->offset);
    Pen bytes = pen_field(&pen, 3 * ROW_BYTES + 1);
    for (uint32_t i = 0; i < row->size_bytes && i <= ROW_BYTES; i++)
        pen_printf(&bytes, ROLE_LITERAL, i == 0 ? "%02x" : " %02x", pane->bytes[row->offset + i]);
    pen_repeat(&pen, ROLE_PLAIN, " ", 1 + (int)row->depth);
    if (*row->label != '\0')
        pen_printf(&pen, row->size_bytes == 0 ? ROLE_TITLE : ROLE_QUIET,
                   *row->meaning != '\0' ? "%s: " : "%s", row->label);
    pen_write(&pen, ROLE_PLAIN, row->meaning);
    if (is_current)
        pen_paint(&whole, ROLE_SELECTED);
}

static void draw_rows(const BytesPane *pane, Canvas *canvas, Rect area)
{
    const BytesPart *part = &pane->parts[pane->current_part];
    Text title = {0};
    text_printf(&title, "%s · %s bytes · %.1f%% of the file", part->name,
                count_figure(part->size_bytes).text, 100.0 * part->size_bytes / pane->size_bytes);
    Rect inside = box_draw(canvas, area, text_string(&title));
    text_free(&title);
    for (int i = 0; i < inside.height && pane->scroll.top + i < pane->row_count; i++)
        draw_row(pane, &pane->rows[i], pen_on_row(canvas, inside, i),
                 pane->scroll.top + i == pane->current_row);
    scroll_draw_bar(canvas, inside, pane->scroll, pane->row_count);
}

// The row's own bytes are in brackets.
static void draw_dump_line(const BytesPane *pane, const BytesRow *row, Pen pen, uint32_t start)
{
    uint32_t end = (uint32_t)min_u64(start + DUMP_BYTES, pane->size_bytes);
    uint32_t row_end = row->offset + row->size_bytes;
    pen_printf(&pen, ROLE_QUIET, " %06x", start);
    for (uint32_t at = start; at <= end; at++) {
        bool opens = row->size_bytes > 0 && at == row->offset && at < end;
        bool closes = row->size_bytes > 0 && at == row_end && at > start;
        if (opens || closes)
            pen_write(&pen, ROLE_PLAIN, opens ? "[" : "]");
        else
            pen_write(&pen, ROLE_PLAIN, " ");
        if (at < end)
            pen_printf(&pen, at >= row->offset && at < row_end ? ROLE_SELECTED : ROLE_QUIET, "%02x",
                       pane->bytes[at]);
    }
    pen_move_to(&pen, 9 + 3 * DUMP_BYTES);
    for (uint32_t at = start; at < end; at++)
        pen_printf(&pen, at >= row->offset && at < row_end ? ROLE_SELECTED : ROLE_QUIET, "%c",
                   pane->bytes[at] >= ' ' && pane->bytes[at] <= '~' ? pane->bytes[at] : '.');
}

// A meaning is often too long for its row, so it is given again here, over several.
static void draw_meaning(const char *meaning, Canvas *canvas, Rect area)
{
    for (int row = 0; row < area.height; row++) {
        Pen pen = pen_on_row(canvas, area, row);
        const char *end = meaning;
        for (int columns = 0; *end != '\0' && (columns < area.width - 1 || row == area.height - 1);)
            columns += glyph_next(&end).columns;
        pen_printf(&pen, ROLE_PLAIN, "%.*s", (int)(end - meaning), meaning);
        meaning = end;
    }
}

static void draw_detail(const BytesPane *pane, Canvas *canvas, Rect area)
{
    const BytesRow *row = &pane->rows[pane->current_row - pane->scroll.top];
    Rect inside = box_draw(canvas, area, *row->label != '\0' ? row->label : "instruction");
    draw_meaning(row->meaning, canvas, cut_top(&inside, MEANING_ROWS));
    uint32_t start = row->offset - row->offset % DUMP_BYTES;
    for (int i = 0; i < DUMP_ROWS && start < pane->size_bytes; i++, start += DUMP_BYTES)
        draw_dump_line(pane, row, pen_on_row(canvas, inside, i), start);
}

void bytes_pane_draw(const BytesPane *pane, Canvas *canvas, Rect area)
{
    if (area.width >= WIDE_SCREEN)
        draw_parts(pane, canvas, split_left(&area, PARTS_WIDTH));
    Rect detail = split_bottom(&area, DETAIL_HEIGHT);
    draw_rows(pane, canvas, area);
    draw_detail(pane, canvas, detail);
}
