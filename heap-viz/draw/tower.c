#include "heap-viz/draw/tower.h"

enum { EIGHTHS = 8 };

const char *share_glyph(uint64_t part, uint64_t whole, const char *none)
{
    static const char *const heights[EIGHTHS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    return part == 0 ? none : heights[min_u64((part * EIGHTHS - 1) / whole, EIGHTHS - 1)];
}

void tower_draw(Canvas *canvas, Rect area, int column, uint64_t part, uint64_t whole, Style style)
{
    uint64_t eighths = (part * (uint64_t)area.height * EIGHTHS + whole - 1) / whole;
    for (int row = area.height - 1; row >= 0 && eighths > 0; row--) {
        Pen pen = pen_on_row(canvas, area, row);
        pen_move_to(&pen, column);
        pen_repeat(&pen, style, share_glyph(eighths, EIGHTHS, " "), 1);
        eighths -= min_u64(eighths, EIGHTHS);
    }
}
