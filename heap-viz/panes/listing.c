#include "heap-viz/panes/listing.h"

#include "runtime/base/allocate.h"

#include <stdlib.h>

enum { MARK_COLUMNS = 2, MNEMONIC_COLUMNS = 9, WIDE_COLUMNS = 48, TALL_ROWS = 8 };

static int lane_count(const Listing *listing, Rect area)
{
    return min_int(listing->jump_count, area.width >= WIDE_COLUMNS ? 4 : 2);
}

// The lanes, and a column for the arrowheads.
static int gutter_columns(const Listing *listing, Rect area)
{
    return listing->jump_count == 0 ? 0 : lane_count(listing, area) + 1;
}

static int jump_length(const Jump *jump)
{
    return abs(jump->to - jump->from);
}

static int compare_lengths(const void *a, const void *b)
{
    int difference = jump_length(a) - jump_length(b);
    return difference != 0 ? difference : ((const Jump *)a)->from - ((const Jump *)b)->from;
}

typedef struct {
    Canvas *canvas;
    Rect area; // The lanes and the arrowheads.
    int top;
    uint8_t *taken; // For each row, a bit for each lane. Lane 0 is nearest to the code.
} Gutter;

static bool is_in_view(const Gutter *gutter, int index)
{
    return index >= gutter->top && index < gutter->top + gutter->area.height;
}

// An arrowhead is never covered by the tail of another jump.
static void draw_head(const Gutter *gutter, int index, uint32_t character, Style style)
{
    int x = gutter->area.x + gutter->area.width - 1;
    int y = gutter->area.y + index - gutter->top;
    if (is_in_view(gutter, index) && canvas_cell(gutter->canvas, x, y)->code_point != L'►')
        canvas_put(gutter->canvas, x, y, (Glyph){character, 1}, style);
}

static void draw_jump_end(const Gutter *gutter, int lane_x, int index, bool is_target, Style style)
{
    if (!is_in_view(gutter, index))
        return;
    int y = gutter->area.y + index - gutter->top;
    line_draw(gutter->canvas, lane_x, y, ARM_RIGHT, style);
    for (int x = lane_x + 1; x < gutter->area.x + gutter->area.width - 1; x++)
        line_draw(gutter->canvas, x, y, ARM_LEFT | ARM_RIGHT, style);
    draw_head(gutter, index, is_target ? L'►' : L'─', style);
}

// Takes the innermost free lane. With none free, only the arrowhead is drawn.
static void draw_jump(const Gutter *gutter, Jump jump, Style style)
{
    int low = min_int(jump.from, jump.to) - gutter->top;
    int high = max_int(jump.from, jump.to) - gutter->top;
    int first = max_int(low, 0);
    int last = min_int(high, gutter->area.height - 1);
    unsigned taken = 0;
    for (int row = first; row <= last; row++)
        taken |= gutter->taken[row];
    int lane = __builtin_ctz(~taken);
    if (lane >= gutter->area.width - 1) {
        draw_head(gutter, jump.to, L'►', style);
        return;
    }
    int x = gutter->area.x + gutter->area.width - 2 - lane;
    for (int row = first; row <= last; row++) {
        gutter->taken[row] |= (uint8_t)(1 << lane);
        unsigned arms = (row > low ? ARM_UP : 0) | (row < high ? ARM_DOWN : 0);
        line_draw(gutter->canvas, x, gutter->area.y + row, arms, style);
    }
    draw_jump_end(gutter, x, jump.from, false, style);
    draw_jump_end(gutter, x, jump.to, true, style);
}

static void draw_jumps(const Listing *listing, Canvas *canvas, Rect area, int top)
{
    Gutter gutter = {canvas, area, top, allocate((size_t)area.height + 1, 1)};
    Jump *others = allocate((size_t)listing->jump_count, sizeof *others);
    size_t other_count = 0;
    for (int i = 0; i < listing->jump_count; i++) {
        Jump jump = listing->jumps[i];
        if (jump.from == listing->centre)
            draw_jump(&gutter, jump, ROLE_KEY);
        else if (max_int(jump.from, jump.to) >= top &&
                 min_int(jump.from, jump.to) < top + area.height)
            others[other_count++] = jump;
    }
    qsort(others, other_count, sizeof *others, compare_lengths);
    for (size_t i = 0; i < other_count; i++)
        draw_jump(&gutter, others[i], ROLE_QUIET);
    free(others);
    free(gutter.taken);
}

static void draw_marks(const Listing *listing, const ListingRow *row, int index, Pen pen)
{
    if (listing->has_cursor && index == listing->centre)
        pen_write(&pen, ROLE_KEY, "»");
    else if (index == listing->current)
        pen_write(&pen, ROLE_KEY, listing->runs_next ? "▶" : "▷");
    else if (row->is_paired)
        pen_write(&pen, ROLE_KEY, "·");
    pen_write_right(&pen, ROLE_BAD, row->has_breakpoint ? "●" : "");
}

static void draw_instruction(const Listing *listing, const ListingRow *row, Pen pen)
{
    if (listing->handler_count > 0)
        pen_write(&pen, ROLE_WAITING, row->is_guarded ? "┊" : " ");
    pen_printf(&pen, ROLE_QUIET, "%*s ", listing->pc_columns, row->pc);
    int column = pen.x - pen.left + MNEMONIC_COLUMNS;
    pen_printf(&pen, ROLE_PLAIN, "%s ", row->mnemonic);
    if (pen.left + column + string_columns(row->operands) <= pen.right)
        pen_move_to(&pen, column);
    bool fits = string_columns(row->operands) <= pen_room(&pen);
    if (*row->operands != '\0')
        pen_printf(&pen, ROLE_PLAIN, "%s  ", fits ? row->operands : row->brief_operands);
    if (string_columns(row->note) <= pen_room(&pen))
        pen_write(&pen, ROLE_QUIET, row->note);
}

static void draw_row(const Listing *listing, int index, Canvas *canvas, Rect area, int row_number)
{
    if (index < listing->first_row || index >= listing->first_row + listing->row_count)
        return;
    const ListingRow *row = &listing->rows[index - listing->first_row];
    Pen pen = pen_on_row(canvas, rect_inset(area, -1, 0), row_number);
    draw_marks(listing, row, index, pen_field(&pen, MARK_COLUMNS));
    pen_field(&pen, gutter_columns(listing, area));
    pen = pen_field(&pen, pen_room(&pen));
    draw_instruction(listing, row, pen);
    if (listing->has_cursor && index == listing->centre)
        pen_paint(&pen, ROLE_SELECTED);
    else if (index == listing->current && listing->runs_next)
        pen_paint(&pen, ROLE_NEXT);
    else if (row->is_paired)
        pen_paint(&pen, ROLE_PAIRED);
}

static int first_active_handler(const Listing *listing)
{
    int active = 0;
    while (active < listing->handler_count && !listing->handlers[active].is_active)
        active++;
    return active;
}

// A short listing gives up a row only for a handler that covers the current instruction.
static int handler_rows(const Listing *listing, Rect area)
{
    bool is_guarded = first_active_handler(listing) < listing->handler_count;
    int rows = area.height < TALL_ROWS ? is_guarded : area.height / 4;
    return min_int(listing->handler_count, max_int(rows, area.height - listing->count));
}

static void draw_handlers(const Listing *listing, Canvas *canvas, Rect area)
{
    int top = clamp_int(first_active_handler(listing) % listing->handler_count, 0,
                        listing->handler_count - area.height);
    for (int row = 0; row < area.height; row++) {
        const HandlerRow *handler = &listing->handlers[top + row];
        Pen pen = pen_on_row(canvas, area, row);
        pen_printf(&pen, handler->is_active ? ROLE_WAITING | STYLE_BOLD : ROLE_QUIET,
                   "try %s → %s %s", handler->range, handler->target, handler->type);
    }
    scroll_draw_bar(canvas, area, (Scroll){top}, listing->handler_count);
}

void listing_draw(const Listing *listing, Canvas *canvas, Rect area)
{
    if (listing->handler_count > 0)
        draw_handlers(listing, canvas, cut_bottom(&area, handler_rows(listing, area)));
    Scroll scroll = scroll_to(listing->centre, listing->count, area.height);
    for (int row = 0; row < area.height; row++)
        draw_row(listing, scroll.top + row, canvas, area, row);
    Rect gutter = {area.x + MARK_COLUMNS - 1, area.y, gutter_columns(listing, area), area.height};
    if (listing->jump_count > 0)
        draw_jumps(listing, canvas, gutter, scroll.top);
    scroll_draw_bar(canvas, area, scroll, listing->count);
}
