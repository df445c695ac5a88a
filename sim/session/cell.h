// Names a place that holds a value, in a way that outlasts collections and time travel.
#ifndef SIM_SESSION_CELL_H
#define SIM_SESSION_CELL_H

#include "runtime/machine.h"

typedef enum { CELL_SLOT, CELL_STATIC, CELL_IN_OBJECT } CellKind;

typedef struct {
    CellKind kind;
    CoreKind core;
    uint32_t thread_number, frame_height, method_id, slot; // CELL_SLOT
    const Field *field;                                    // NULL for a slot or an element.
    uint32_t serial, offset, size_bytes;                   // CELL_IN_OBJECT
} Cell;

// `slot` is a local, operand or register, numbered as in a FrameValue.
Cell cell_of_slot(const Machine *machine, const Thread *thread, const Frame *frame, uint32_t slot);
// `object` is ignored for a static field.
Cell cell_of_field(const Machine *machine, Ref object, const Field *field);
Cell cell_of_element(const Machine *machine, Ref array, uint32_t index);

#endif
