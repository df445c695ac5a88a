// The map: each space to scale, with its side tables under it.
#ifndef SIM_LIVE_HEAP_MAP_H
#define SIM_LIVE_HEAP_MAP_H

#include "sim/live/heap/scene.h"

// Fills the inside of a box, with a legend in its last row if there is room. `may_zoom` is false
// where the keys do not reach it.
void map_draw(const Scene *scene, Rect area, bool may_zoom);

#endif
