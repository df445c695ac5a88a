#include "heap-viz/heap/map_layout.h"

// The commonest object has 24 bytes, and should take a whole number of columns.
uint32_t map_scale(int zoom)
{
    static const uint32_t close[FIRST_DENSE_ZOOM] = {2, 4, 6, 8, 12, 24};
    if (zoom < FIRST_DENSE_ZOOM)
        return close[zoom];
    int steps = zoom - FIRST_DENSE_ZOOM; // 48, 64, 96, 128, ...
    return (steps % 2 == 0 ? 48U : 64U) << steps / 2;
}

static int rows_for(const MapLayout *layout, uint32_t size_bytes, int zoom)
{
    uint64_t row_bytes = (uint64_t)map_scale(zoom) * (uint64_t)layout->columns;
    return max_int(1, (int)((size_bytes + row_bytes - 1) / row_bytes));
}

static int64_t rows_needed(const MapLayout *layout, int zoom, bool is_interleaved)
{
    int64_t total = 0;
    for (const MapSpace *space = layout->spaces; space < layout->spaces + layout->space_count;
         space++) {
        int64_t rows = rows_for(layout, space->needed_bytes, zoom);
        total += rows + space->table_count * (is_interleaved ? rows : 1);
    }
    return total;
}

int map_fitting_zoom(const MapLayout *layout)
{
    int64_t rows =
        (int64_t)max_u64((uint64_t)layout->rows, (uint64_t)rows_needed(layout, LAST_ZOOM, false));
    int zoom = 0;
    while (rows_needed(layout, zoom, false) > rows)
        zoom++;
    return zoom;
}

bool map_can_interleave(const MapLayout *layout, int zoom)
{
    return rows_needed(layout, zoom, true) <= layout->rows;
}

static int extend(MapSpace *space, int wanted, int row_cost, int spare)
{
    int more = clamp_int(wanted - space->row_count, 0, spare / row_cost);
    space->row_count += more;
    return spare - more * row_cost;
}

void map_share_rows(const MapLayout *layout, int zoom, bool is_interleaved, bool shows_empty)
{
    enum { FOR_CURSOR, FOR_NEED, FOR_EMPTY };
    MapSpace *end = layout->spaces + layout->space_count;
    int spare = layout->rows - (int)rows_needed(layout, LAST_ZOOM, false);
    for (MapSpace *space = layout->spaces; space < end; space++)
        space->row_count = 1;
    for (int round = FOR_CURSOR; round <= (shows_empty ? FOR_EMPTY : FOR_NEED); round++)
        for (MapSpace *space = layout->spaces; space < end; space++) {
            uint32_t wanted_bytes =
                round == FOR_EMPTY ? space->capacity_bytes : space->needed_bytes;
            if (round != FOR_CURSOR || space->has_cursor)
                spare = extend(space, rows_for(layout, wanted_bytes, zoom),
                               is_interleaved ? 1 + space->table_count : 1, spare);
        }
    for (MapSpace *space = layout->spaces; space < end; space++)
        space->first_row = scroll_to(rows_for(layout, space->anchor_bytes + 1, zoom) - 1,
                                     rows_for(layout, space->needed_bytes, zoom), space->row_count)
                               .top;
}
