// An A* search over cells and the direction of travel, in which bends and crossings cost extra.
#include "heap-viz/heap/arrows.h"

#include "runtime/base/vector.h"

typedef enum { EAST, SOUTH, WEST, NORTH, HEADINGS } Heading;

static const struct {
    int dx, dy;
    unsigned ahead, behind;
    wchar_t head;
    int arrival_cost;
} headings[HEADINGS] = {
    {1, 0, ARM_RIGHT, ARM_LEFT, L'►', 0},
    {0, 1, ARM_DOWN, ARM_UP, L'▼', 3},
    {-1, 0, ARM_LEFT, ARM_RIGHT, L'◄', 1},
    {0, -1, ARM_UP, ARM_DOWN, L'▲', 4},
};

enum { BEND_COST = 2, CROSSING_COST = 4, MOST_VISITS = 60000, NO_STATE = -1 };
enum { LEVEL = ARM_LEFT | ARM_RIGHT, UPRIGHT = ARM_UP | ARM_DOWN };

typedef struct {
    bool is_blocked;
    unsigned arms;
    int target; // Of the line that runs through it, or 0.
} Square;

// A *state* is a square and the heading with which it is entered.
typedef struct {
    int search; // Which one the rest is for.
    int cost, previous;
} Visit;

typedef struct {
    int estimate, state;
    int last_heading; // Once it is a whole way: where its head points, or HEADINGS where it joins.
    bool is_whole;
} Candidate;

struct Router {
    Canvas *canvas;
    Rect area;
    Square *squares;
    Visit *visits;
    int search, visit_count;
    VECTOR(Candidate) candidates; // A binary heap.
};

Router *router_create(Canvas *canvas, Rect area)
{
    Router *router = allocate(1, sizeof *router);
    size_t count = (size_t)area.width * (size_t)area.height + 1;
    *router = (Router){canvas, area, allocate(count, sizeof(Square)),
                       .visits = allocate(count * HEADINGS, sizeof(Visit))};
    return router;
}

void router_destroy(Router *router)
{
    if (router == NULL)
        return;
    free(router->squares);
    free(router->visits);
    VECTOR_FREE(&router->candidates);
    free(router);
}

static Square *square_at(const Router *router, int x, int y)
{
    Rect area = router->area;
    return rect_holds(area, x, y) ? &router->squares[(y - area.y) * area.width + x - area.x] : NULL;
}

void router_block(Router *router, Rect area)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (square_at(router, x, y) != NULL)
                square_at(router, x, y)->is_blocked = true;
}

// ---- The queue

static void offer(Router *router, Candidate candidate)
{
    VECTOR_PUSH(&router->candidates, candidate);
    Candidate *items = router->candidates.items;
    size_t at = router->candidates.count - 1;
    for (; at > 0 && items[(at - 1) / 2].estimate > candidate.estimate; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = candidate;
}

static Candidate take_best(Router *router)
{
    Candidate *items = router->candidates.items;
    size_t count = --router->candidates.count, at = 0;
    Candidate best = items[0], last = items[count];
    for (size_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && items[child + 1].estimate < items[child].estimate;
        if (items[child].estimate >= last.estimate)
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return best;
}

// ---- The search

typedef struct {
    int x, y;
    Heading heading;
} Pose;

static Pose pose_of(const Router *router, int state)
{
    int square = state / HEADINGS;
    return (Pose){router->area.x + square % router->area.width,
                  router->area.y + square / router->area.width, (Heading)(state % HEADINGS)};
}

static int distance_to(Rect box, Pose pose)
{
    return abs(pose.x - clamp_int(pose.x, box.x - 1, box.x + box.width)) +
           abs(pose.y - clamp_int(pose.y, box.y - 1, box.y + box.height));
}

static void enter(Router *router, const Arrow *arrow, Pose pose, int cost, int previous)
{
    const Square *square = square_at(router, pose.x, pose.y);
    if (square == NULL || square->is_blocked)
        return;
    bool joins = square->target == arrow->target;
    if (square->target != 0 && !joins) {
        if (square->arms != (pose.heading % 2 == 0 ? UPRIGHT : LEVEL))
            return;
        cost += CROSSING_COST;
    }
    int state = (int)(square - router->squares) * HEADINGS + (int)pose.heading;
    Visit *visit = &router->visits[state];
    if (visit->search == router->search && visit->cost <= cost)
        return;
    *visit = (Visit){router->search, cost, previous};
    offer(router,
          (Candidate){cost + (joins ? 0 : distance_to(arrow->box, pose)), state, HEADINGS, joins});
}

// A head points at a side of the box, and never at a corner.
static bool meets(Rect box, Pose pose)
{
    return rect_holds(pose.heading % 2 == 0 ? rect_inset(box, 0, 1) : rect_inset(box, 2, 0), pose.x,
                      pose.y);
}

static void expand(Router *router, const Arrow *arrow, int state)
{
    Pose pose = pose_of(router, state);
    bool is_crossing = square_at(router, pose.x, pose.y)->target != 0;
    for (Heading heading = EAST; heading < HEADINGS; heading++) {
        bool bends = heading != pose.heading;
        if (bends && (is_crossing || heading % 2 == pose.heading % 2))
            continue;
        int cost = router->visits[state].cost + 1 + (bends ? BEND_COST : 0);
        Pose next = {pose.x + headings[heading].dx, pose.y + headings[heading].dy, heading};
        if (!meets(arrow->box, next))
            enter(router, arrow, next, cost, state);
        else if (!is_crossing && (!bends || heading % 2 == 1))
            offer(router,
                  (Candidate){cost + headings[heading].arrival_cost, state, (int)heading, true});
    }
}

// ---- Drawing

static void draw_square(Router *router, const Arrow *arrow, Pose pose, unsigned arms)
{
    Square *square = square_at(router, pose.x, pose.y);
    if (square->target != 0 && square->target != arrow->target) {
        square->is_blocked = true;
        if (arms == UPRIGHT)
            canvas_put(router->canvas, pose.x, pose.y, (Glyph){L'│', 1}, arrow->style);
        return;
    }
    Style style =
        square->target == 0 ? arrow->style : canvas_cell(router->canvas, pose.x, pose.y)->style;
    *square = (Square){false, square->arms | arms, arrow->target};
    line_draw(router->canvas, pose.x, pose.y, arms, style);
}

static void draw_way(Router *router, const Arrow *arrow, Candidate end)
{
    unsigned ahead = 0;
    for (int state = end.state; state != NO_STATE; state = router->visits[state].previous) {
        Pose pose = pose_of(router, state);
        draw_square(router, arrow, pose, ahead | headings[pose.heading].behind);
        ahead = headings[pose.heading].ahead;
    }
    if (end.last_heading == HEADINGS)
        return;
    Pose tip = pose_of(router, end.state);
    canvas_put(router->canvas, tip.x, tip.y, (Glyph){(uint32_t)headings[end.last_heading].head, 1},
               arrow->style);
    square_at(router, tip.x, tip.y)->is_blocked = true;
}

bool router_draw(Router *router, const Arrow *arrow)
{
    Square *start = square_at(router, arrow->x, arrow->y);
    if (start == NULL)
        return false;
    start->is_blocked = false;
    router->search++;
    router->candidates.count = 0;
    enter(router, arrow, (Pose){arrow->x, arrow->y, arrow->starts_leftwards ? WEST : EAST}, 0,
          NO_STATE);
    while (router->candidates.count > 0 && router->visit_count++ < MOST_VISITS) {
        Candidate best = take_best(router);
        if (best.is_whole) {
            draw_way(router, arrow, best);
            return true;
        }
        expand(router, arrow, best.state);
    }
    return false;
}
