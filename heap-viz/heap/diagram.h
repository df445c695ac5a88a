// Roots and objects as boxes and arrows.
//
//     main                ┌ Node #4 ────┐    ┌ Node #7 ────┐
//       head ●───────────►│ value 1     │ ┌─►│ value 2     │
//       n    3            │ next ●──────┼─┘  │ next  null  │
//                         └──────── Old ┘    └─────── Eden ┘
#ifndef HEAP_VIZ_HEAP_DIAGRAM_H
#define HEAP_VIZ_HEAP_DIAGRAM_H

#include "heap-viz/draw/box.h"
#include "runtime/base/vector.h"

typedef struct {
    const char *name;   // NULL in a row that is all value.
    const char *value;  // NULL in a heading. Shown wherever no arrow is.
    uint32_t target;    // The serial of the object that it points to, or 0.
    const char *number; // Of that object. It stands in for an arrow that finds no way.
    bool is_changed, is_next;
    bool is_temporary; // A root that is no variable.
} DiagramRow;

enum { MAX_BOX_ROWS = 9 };

typedef struct {
    uint32_t serial;
    const char *name, *number; // "Node", "#4"
    const char *remark;        // "Eden", "✓ scanned", "garbage"
    Style style;
    Style title_style;
    bool is_garbage;
    DiagramRow rows[MAX_BOX_ROWS];
    int row_count;
} DiagramBox;

typedef struct {
    const DiagramRow *roots;
    int root_count;
    const DiagramBox *boxes; // When there is no room for all, the first are shown.
    int box_count;
} Diagram;

typedef struct {
    uint32_t serial;
    Rect rect;
} Seat;

// Where the boxes are. It starts as {0}, and is kept from one drawing to the next.
typedef struct {
    Rect area;
    VECTOR(Seat) seats;
} Seating;

const Seat *seating_find(const Seating *seating, uint32_t serial);
// The nearest box in a direction, or NULL. One of `dx` and `dy` is 0.
const Seat *seating_neighbour(const Seating *seating, const Seat *from, int dx, int dy);

// A box keeps its seat for as long as it is in the diagram, unless an earlier one needs the room.
void diagram_seat(const Diagram *diagram, Seating *seating, Rect area);
void diagram_draw(const Diagram *diagram, const Seating *seating, Canvas *canvas);

// The roots' share of the width.
int diagram_root_columns(Rect area);

#endif
