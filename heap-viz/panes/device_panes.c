#include "heap-viz/panes/device_panes.h"

#include "heap-viz/draw/tower.h"
#include "runtime/base/figures.h"

enum { NAME_COLUMN = 4, NAME_COLUMNS = 12, STATE_COLUMN = 19 };

void page_write_right(Page *page, Style style, const char *string, int column)
{
    page_tab(page, column - string_columns(string));
    page_write(page, style, string);
}

// Each part ends where its running total does, so that rounding never adds up.
static void write_bar(Page *page, const RamPart *parts, size_t count, int cells)
{
    uint64_t total_bytes = 0, done_bytes = 0;
    for (size_t i = 0; i < count; i++)
        total_bytes += parts[i].size_bytes;
    page_write(page, ROLE_BORDER, "▕");
    uint64_t drawn = 0;
    for (const RamPart *part = parts; part < parts + count; part++) {
        done_bytes += part->size_bytes;
        uint64_t end = (done_bytes * (uint64_t)cells + total_bytes / 2) / max_u64(total_bytes, 1);
        for (; drawn < end; drawn++)
            page_printf(page, part->style, "%c", part->letter);
    }
    page_line(page, ROLE_BORDER, "▏");
}

void ram_bar_write(Page *page, const RamPart *parts, size_t count, int width)
{
    write_bar(page, parts, count, width - 2);
    for (const RamPart *part = parts; part < parts + count; part++) {
        if (part->name != NULL) {
            page_printf(page, part->style, "%c ", part->letter);
            page_printf(page, ROLE_QUIET, "%s  ", part->name);
        }
    }
    page_end_line(page);
}

// Where each figure of a row ends.
static const int figure_ends[] = {36, 40, 47, 54, 61, 68, 75};

void process_heading_write(Page *page)
{
    static const char *const headings[] = {"adj", "old", "RSS", "PSS", "USS", "zRAM", "copied"};
    page_write(page, ROLE_QUIET, "pid   name");
    page_tab(page, STATE_COLUMN);
    page_write(page, ROLE_QUIET, "state");
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        page_write_right(page, ROLE_QUIET, headings[i], figure_ends[i]);
    page_end_line(page);
}

static void write_figures(Page *page, const ProcessRow *row)
{
    page_write(page, row->score_adj == 0 ? ROLE_GOOD : ROLE_PLAIN, row->state);
    page_tab(page, figure_ends[0] - 5);
    page_printf(page, ROLE_PLAIN, "%5d%4d", row->score_adj, row->oom_adj);
    const uint64_t sizes[] = {row->rss_bytes, row->pss_bytes, row->uss_bytes, row->zram_bytes};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        page_write_right(page, ROLE_PLAIN, sizes[i] == 0 ? "0" : size_figure(sizes[i]).text,
                         figure_ends[2 + i]);
    page_write_right(page, ROLE_PLAIN, count_figure(row->copies).text,
                     figure_ends[COUNT_OF(figure_ends) - 1]);
}

void process_row_write(Page *page, const ProcessRow *row)
{
    page_printf(page, ROLE_QUIET, "%3u", row->pid);
    page_tab(page, NAME_COLUMN);
    page_printf(page, ROLE_REGISTER, "%c ", row->letter);
    page_write_within(page, ROLE_PLAIN, row->name, NAME_COLUMNS);
    page_tab(page, STATE_COLUMN);
    if (row->ending != NULL)
        page_write(page, ROLE_BAD, row->ending);
    else
        write_figures(page, row);
    page_end_line(page);
}

void skyline_write(Page *page, Style style, const uint64_t *sizes, size_t count)
{
    uint64_t largest = 1;
    for (size_t i = 0; i < count; i++)
        largest = max_u64(largest, sizes[i]);
    for (size_t i = 0; i < count; i++)
        page_write(page, style, share_glyph(sizes[i], largest, " "));
}
