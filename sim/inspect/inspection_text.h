// The printed form of `twinvm inspect`. All of it is safe for a terminal.
#ifndef SIM_INSPECT_INSPECTION_TEXT_H
#define SIM_INSPECT_INSPECTION_TEXT_H

#include "sim/inspect/inspection.h"

// A table of the file's parts and their sizes.
void text_add_parts(Text *text, const Inspection *inspection);
// The offset, the bytes and the meaning. Bytes that do not fit go on in further lines.
void text_add_inspected_row(Text *text, const Inspection *inspection, const InspectedRow *row);

#endif
