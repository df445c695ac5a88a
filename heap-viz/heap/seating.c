// Gives each box of a diagram a place: in columns, near what points to it.
#include "heap-viz/heap/diagram.h"

#include <limits.h>
#include <string.h>

enum { GUTTER = 4, LAST_GUTTER = 2, NARROW_BOX = 15, WIDE_BOX = 21, WIDE_FROM_COLUMNS = 110 };

enum { RIGHTWARD_LEAN = 2, ROOT_COLUMN_COST = 4, FOLLOWED_DEPTH = 2 };

static bool is_wide(Rect area)
{
    return area.width >= WIDE_FROM_COLUMNS;
}

int diagram_root_columns(Rect area)
{
    return is_wide(area) ? 24 : 18;
}

static int box_columns(Rect area)
{
    return is_wide(area) ? WIDE_BOX : NARROW_BOX;
}

static int gutter(Rect area)
{
    return GUTTER + is_wide(area);
}

const Seat *seating_find(const Seating *seating, uint32_t serial)
{
    VECTOR_FOR_EACH (seat, &seating->seats)
        if (seat->serial == serial)
            return seat;
    return NULL;
}

// Rows count for more than columns, as a cell is tall.
static int distance(Rect a, Rect b)
{
    return abs(a.x - b.x) + 5 * abs(a.y - b.y);
}

const Seat *seating_neighbour(const Seating *seating, const Seat *from, int dx, int dy)
{
    const Seat *best = NULL;
    VECTOR_FOR_EACH (seat, &seating->seats) {
        bool is_ahead =
            (seat->rect.x - from->rect.x) * dx + (seat->rect.y - from->rect.y) * dy > 0 &&
            (dy == 0 || seat->rect.x == from->rect.x);
        if (is_ahead &&
            (best == NULL || distance(seat->rect, from->rect) < distance(best->rect, from->rect)))
            best = seat;
    }
    return best;
}

static int rank_of(const Diagram *diagram, uint32_t serial)
{
    for (int i = 0; i < diagram->box_count; i++)
        if (diagram->boxes[i].serial == serial)
            return i;
    return -1;
}

static int box_height(const DiagramBox *box)
{
    return max_int(1, box->row_count) + BOX_ROWS;
}

// A row is left between two boxes, for arrows.
static bool collide(Rect a, Rect b)
{
    return a.x == b.x && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

static bool points_to(const DiagramBox *box, uint32_t serial)
{
    for (int i = 0; i < box->row_count; i++)
        if (box->rows[i].target == serial)
            return true;
    return false;
}

static bool is_held_by_root(const Diagram *diagram, uint32_t serial)
{
    for (int i = 0; i < diagram->root_count; i++)
        if (diagram->roots[i].target == serial)
            return true;
    return false;
}

typedef struct {
    Rect place;
    int column_cost; // For each column away from it, on top of the distance.
} Wish;

// In the first column beside its variable, or beside the first box that points to it. A new object
// takes the first free place, and garbage the last.
static Wish wish_of(const Diagram *diagram, const Seating *seating, uint32_t serial)
{
    Rect area = seating->area;
    int first_x = area.x + diagram_root_columns(area) + gutter(area);
    for (int i = 0; i < diagram->root_count; i++)
        if (diagram->roots[i].target == serial && !diagram->roots[i].is_temporary)
            return (Wish){{.x = first_x, .y = area.y + i - 1}, ROOT_COLUMN_COST};
    for (const DiagramBox *box = diagram->boxes; box < diagram->boxes + diagram->box_count; box++) {
        const Seat *seat = points_to(box, serial) ? seating_find(seating, box->serial) : NULL;
        if (seat != NULL)
            return (Wish){{.x = seat->rect.x + RIGHTWARD_LEAN, .y = seat->rect.y}, 0};
    }
    if (is_held_by_root(diagram, serial))
        return (Wish){{.x = first_x, .y = area.y}, 0};
    return (Wish){{.x = area.x + area.width, .y = area.y + area.height}, 0};
}

// A free place costs its distance from the wish. One that is taken costs far more, and the more
// the earlier its boxes come; those before `rank` cannot be moved at all.
static int cost_of(const Seating *seating, const int *ranks, int rank, Rect rect, Wish wish)
{
    enum { TAKEN_COST = 1 << 24, RANK_COST = 1 << 12 };
    int cost = 0;
    for (size_t i = 0; i < seating->seats.count; i++) {
        if (!collide(seating->seats.items[i].rect, rect))
            continue;
        if (ranks[i] < rank)
            return INT_MAX;
        cost = max_int(cost, TAKEN_COST - ranks[i] * RANK_COST);
    }
    // Slivers between boxes are wasted, so a place that leaves one is only a last resort.
    Rect area = seating->area;
    bool is_snug = rect.y == area.y || rect.y + rect.height == area.y + area.height ||
                   (rect.y == wish.place.y && wish.column_cost == 0);
    VECTOR_FOR_EACH (seat, &seating->seats)
        is_snug |= seat->rect.x == rect.x && (seat->rect.y + seat->rect.height + 1 == rect.y ||
                                              rect.y + rect.height + 1 == seat->rect.y);
    return cost + distance(rect, wish.place) + wish.column_cost * abs(rect.x - wish.place.x) +
           (is_snug ? 0 : RANK_COST / 2);
}

static void remove_seat(Seating *seating, size_t index)
{
    seating->seats.items[index] = seating->seats.items[--seating->seats.count];
}

// False when there is no room, even at the expense of later boxes.
static bool seat_box(const Diagram *diagram, Seating *seating, int rank)
{
    const DiagramBox *box = &diagram->boxes[rank];
    Wish wish = wish_of(diagram, seating, box->serial);
    Rect area = seating->area, best = {0};
    int *ranks = allocate(seating->seats.count + 1, sizeof *ranks);
    for (size_t i = 0; i < seating->seats.count; i++)
        ranks[i] = rank_of(diagram, seating->seats.items[i].serial);
    int least = INT_MAX;
    Rect rect = {area.x + diagram_root_columns(area) + gutter(area), 0, box_columns(area),
                 box_height(box)};
    for (; rect.x + rect.width + LAST_GUTTER <= area.x + area.width;
         rect.x += rect.width + gutter(area))
        for (rect.y = area.y; rect.y + rect.height <= area.y + area.height; rect.y++) {
            int cost = cost_of(seating, ranks, rank, rect, wish);
            best = cost < least ? rect : best;
            least = min_int(least, cost);
        }
    free(ranks);
    if (least == INT_MAX)
        return false;
    for (size_t i = seating->seats.count; i-- > 0;)
        if (collide(seating->seats.items[i].rect, best))
            remove_seat(seating, i);
    VECTOR_PUSH(&seating->seats, (Seat){box->serial, best});
    return true;
}

// What a box points to is seated straight after it, while there is still room beside it.
static bool seat_with_followers(const Diagram *diagram, Seating *seating, int rank, int depth)
{
    const DiagramBox *box = &diagram->boxes[rank];
    if (!seat_box(diagram, seating, rank))
        return false;
    for (int i = 0; i < box->row_count && depth > 0; i++) {
        uint32_t target = box->rows[i].target;
        if (rank_of(diagram, target) > rank && seating_find(seating, target) == NULL &&
            !is_held_by_root(diagram, target))
            seat_with_followers(diagram, seating, rank_of(diagram, target), depth - 1);
    }
    return true;
}

// A collection's box grows where it is, if it can.
static bool keeps_seat(const Diagram *diagram, Seating *seating, Seat *seat)
{
    int rank = rank_of(diagram, seat->serial);
    if (rank < 0)
        return false;
    seat->rect.height = box_height(&diagram->boxes[rank]);
    VECTOR_FOR_EACH (other, &seating->seats)
        if (other != seat && collide(other->rect, seat->rect))
            return false;
    return seat->rect.y + seat->rect.height <= seating->area.y + seating->area.height;
}

void diagram_seat(const Diagram *diagram, Seating *seating, Rect area)
{
    if (memcmp(&seating->area, &area, sizeof area) != 0)
        seating->seats.count = 0;
    seating->area = area;
    for (size_t i = seating->seats.count; i-- > 0;)
        if (!keeps_seat(diagram, seating, &seating->seats.items[i]))
            remove_seat(seating, i);
    int refused_height = INT_MAX;
    for (int rank = 0; rank < diagram->box_count; rank++) {
        const DiagramBox *box = &diagram->boxes[rank];
        if (box_height(box) < refused_height && seating_find(seating, box->serial) == NULL &&
            !seat_with_followers(diagram, seating, rank, FOLLOWED_DEPTH))
            refused_height = box_height(box);
    }
}
