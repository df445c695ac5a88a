// Rectangles of cells. A layout is made by cutting pieces off what is left of the screen.
#ifndef HEAP_VIZ_DRAW_RECT_H
#define HEAP_VIZ_DRAW_RECT_H

#include "runtime/base/compiler.h"

typedef struct {
    int x, y, width, height;
} Rect;

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

// `low` wins when the range is empty.
static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

static inline bool rect_holds(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

// Each cut shrinks `rest`, and gives no more than there is.
static inline Rect cut_top(Rect *rest, int height)
{
    Rect piece = {rest->x, rest->y, rest->width, clamp_int(height, 0, rest->height)};
    rest->y += piece.height;
    rest->height -= piece.height;
    return piece;
}

static inline Rect cut_bottom(Rect *rest, int height)
{
    height = clamp_int(height, 0, rest->height);
    rest->height -= height;
    return (Rect){rest->x, rest->y + rest->height, rest->width, height};
}

static inline Rect cut_left(Rect *rest, int width)
{
    Rect piece = {rest->x, rest->y, clamp_int(width, 0, rest->width), rest->height};
    rest->x += piece.width;
    rest->width -= piece.width;
    return piece;
}

static inline Rect cut_right(Rect *rest, int width)
{
    width = clamp_int(width, 0, rest->width);
    rest->width -= width;
    return (Rect){rest->x + rest->width, rest->y, width, rest->height};
}

static inline Rect rect_inset(Rect rect, int columns, int rows)
{
    return (Rect){rect.x + columns, rect.y + rows, max_int(0, rect.width - 2 * columns),
                  max_int(0, rect.height - 2 * rows)};
}

static inline Rect rect_centred(Rect outer, int width, int height)
{
    width = min_int(width, outer.width);
    height = min_int(height, outer.height);
    return (Rect){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2, width,
                  height};
}

#endif
