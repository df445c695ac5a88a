// A method's instructions, with arrows for their jumps and the exception table under them.
//
//      ●┌►┊ 4 iload_1  i
//     ▶ └─┊ 5 goto     4        ┊ means that a handler covers it
#ifndef HEAP_VIZ_PANES_LISTING_H
#define HEAP_VIZ_PANES_LISTING_H

#include "heap-viz/draw/box.h"

typedef struct {
    const char *pc, *mnemonic, *operands;
    const char *brief_operands; // For when those do not fit.
    const char *note;           // The variable that it names.
    bool is_paired, has_breakpoint, is_guarded;
} ListingRow;

typedef struct {
    int from, to;
} Jump;

typedef struct {
    const char *range, *target, *type;
    bool is_active; // It covers the current instruction.
} HandlerRow;

typedef struct {
    int count; // Of the method's instructions. `rows` holds only those near `centre`.
    int current, centre;
    bool runs_next;  // Otherwise it waits: for the other core, another thread, or its callee.
    bool has_cursor; // At `centre`.
    const ListingRow *rows;
    int first_row, row_count;
    int pc_columns;
    const Jump *jumps;
    int jump_count;
    const HandlerRow *handlers;
    int handler_count;
} Listing;

// `area` is part of a box's inside, whose margins this uses too.
void listing_draw(const Listing *listing, Canvas *canvas, Rect area);

#endif
