// A lesson's header, and the card that speaks to the student.
#ifndef HEAP_VIZ_PANES_LESSON_PANE_H
#define HEAP_VIZ_PANES_LESSON_PANE_H

#include "heap-viz/draw/box.h"
#include "heap-viz/prompt.h"

void lesson_header_draw(const char *title, int step, int step_count, Pen pen);

typedef struct {
    const char *heading, *text;
    const char *const *choices;
    int choice_count;
    const Prompt *prompt; // Or NULL.
    const char *feedback; // Or NULL.
    Style feedback_style;
} LessonPane;

// How many rows it would like, with its border.
int lesson_pane_rows(const LessonPane *pane, int width);
// The prompt and the feedback are always in view. The text above them scrolls if it must.
void lesson_pane_draw(const LessonPane *pane, Canvas *canvas, Rect area, Scroll *scroll);

#endif
