// The latest of what one machine has written, by position in its output. A replay writes the same
// bytes to the same positions, so nothing is ever there twice.
#ifndef SIM_SESSION_OUTPUT_H
#define SIM_SESSION_OUTPUT_H

#include "sim/session/console.h"

// A ring that holds the positions from `start` up to `end`. It starts as {0}.
typedef struct {
    char bytes[CONSOLE_BYTES];
    uint8_t streams[CONSOLE_BYTES];
    uint64_t start, end;
} Output;

// A screenful, which a checkpoint keeps for when the ring has long moved on.
enum { TAIL_BYTES = 4096 };
typedef struct {
    char bytes[TAIL_BYTES];
    uint8_t streams[TAIL_BYTES];
    uint64_t start, end;
} OutputTail;

void output_write(Output *output, Stream stream, uint64_t position, const void *bytes,
                  size_t count);
void output_visit(const Output *output, uint64_t from, uint64_t to, ConsoleVisitor visit,
                  void *context);
void output_save_tail(const Output *output, uint64_t position, OutputTail *tail);
void output_restore_tail(Output *output, const OutputTail *tail);
// Whether the screenful before `position` is the same in both.
bool outputs_agree(const Output *a, const Output *b, uint64_t position);

#endif
