#include "sim/session/timeline.h"

#include "sim/session/state.h"

uint64_t session_frontier(const Session *session)
{
    return session->record.position;
}

// While there are more cells than positions, each position has one and the rest stay empty.
static uint64_t cell_start(uint64_t positions, size_t cell, size_t count)
{
    return positions <= count ? cell : (uint64_t)((double)positions * (double)cell / (double)count);
}

static TimelineCell fill_cell(const Record *record, uint64_t start, uint64_t end)
{
    TimelineCell cell = {.position = min_u64(start, record->position)};
    if (start > record->position)
        return cell;
    size_t last = min_u64(end - 1, record->position) >> record->width_shift;
    for (size_t i = start >> record->width_shift; i <= last; i++) {
        cell.depth = (uint32_t)max_u64(cell.depth, record->samples[i].depth);
        // A sample that two cells share marks the one that it begins in.
        if (i << record->width_shift >= start)
            cell.marks |= record->samples[i].marks;
    }
    return cell;
}

size_t session_timeline(const Session *session, TimelineCell *cells, size_t count)
{
    uint64_t positions = session->record.position + 1;
    size_t present = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t start = cell_start(positions, i, count);
        cells[i] = fill_cell(&session->record, start, cell_start(positions, i + 1, count));
        if (start <= session_position(session))
            present = i;
    }
    return present;
}
