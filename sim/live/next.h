// "Next": what each core is about to do, in words, with the actual values.
#ifndef SIM_LIVE_NEXT_H
#define SIM_LIVE_NEXT_H

#include "heap-viz/draw/page.h"
#include "sim/live/live.h"

void next_write(Live *live, Page *page, int width);
// For one core only.
void next_write_core(Live *live, CoreKind core, Page *page, int width);

#endif
