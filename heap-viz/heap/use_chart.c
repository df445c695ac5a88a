#include "heap-viz/heap/use_chart.h"

#include "heap-viz/draw/tower.h"
#include "runtime/base/figures.h"

// A tooth is a climb and the pause that ends it.
enum { LEAST_TOOTH_COLUMNS = 5, LEAST_CLIMB_COLUMNS = 2 };

typedef struct {
    Canvas *canvas;
    Rect area;
    uint64_t top_bytes;
} Plot;

static void draw_climb(const Plot *plot, int first, int count, uint64_t from_bytes,
                       uint64_t to_bytes)
{
    double rise = ((double)to_bytes - (double)from_bytes) / max_int(1, count - 1);
    for (int i = 0; i < count; i++) {
        uint64_t size_bytes = i == count - 1 ? to_bytes : (uint64_t)((double)from_bytes + rise * i);
        tower_draw(plot->canvas, plot->area, first + i, size_bytes, plot->top_bytes, ROLE_STACK);
    }
}

static void draw_pause(const Plot *plot, int column, const HeapSample *sample, Pen *lengths)
{
    for (int row = 0; row < plot->area.height; row++)
        canvas_put(plot->canvas, plot->area.x + column, plot->area.y + row,
                   (Glyph){sample->is_full ? L'║' : L'│', 1},
                   sample->is_full ? ROLE_BAD : ROLE_WAITING);
    Figure length = duration_figure(sample->pause_ns);
    int start = column + 1 - string_columns(length.text);
    if (start >= lengths->x - lengths->left) {
        pen_move_to(lengths, start);
        pen_printf(lengths, ROLE_QUIET, "%s  ", length.text);
    }
}

uint64_t use_chart_draw(const UseChart *chart, Canvas *canvas, Rect area)
{
    Pen lengths = pen_on_row(canvas, cut_bottom(&area, area.height > 2), 0);
    int first = max_int(0, chart->count - (area.width / LEAST_TOOTH_COLUMNS - 1));
    HeapSample last = first == 0 ? (HeapSample){0} : chart->samples[first - 1];
    Plot plot = {
        canvas, area,
        max_u64(1 + chart->capacity_bytes / 4, max_u64(chart->used_bytes, last.after_bytes))};
    for (int i = first; i < chart->count; i++)
        plot.top_bytes = max_u64(
            plot.top_bytes, max_u64(chart->samples[i].before_bytes, chart->samples[i].after_bytes));
    int spare = area.width - (chart->count - first + 1) * (LEAST_CLIMB_COLUMNS + 1);
    double columns_per_ns = spare / (double)max_u64(1, chart->now_ns - last.time_ns);
    int column = 0;
    for (const HeapSample *sample = &chart->samples[first]; sample < chart->samples + chart->count;
         sample++) {
        int count =
            LEAST_CLIMB_COLUMNS + (int)((double)(sample->time_ns - last.time_ns) * columns_per_ns);
        draw_climb(&plot, column, count, last.after_bytes, sample->before_bytes);
        draw_pause(&plot, column + count, sample, &lengths);
        column += count + 1;
        last = *sample;
    }
    draw_climb(&plot, column,
               LEAST_CLIMB_COLUMNS + (int)((double)(chart->now_ns - last.time_ns) * columns_per_ns),
               last.after_bytes, chart->used_bytes);
    return plot.top_bytes;
}
