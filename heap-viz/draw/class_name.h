// Class names where room is short. Of ArrayList$Itr the end says more than the start, which would
// even pass for the name of another class. So that is written "…Itr".
#ifndef HEAP_VIZ_DRAW_CLASS_NAME_H
#define HEAP_VIZ_DRAW_CLASS_NAME_H

#include "heap-viz/draw/pen.h"

// The result may still be too long.
void text_add_class_within(Text *text, const char *name, int columns);
void pen_write_class(Pen *pen, Style style, const char *name);

#endif
