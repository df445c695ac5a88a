#include "heap-viz/panes/lesson_pane.h"

#include "heap-viz/draw/page.h"

#include <stdio.h>

enum { MAX_DOTS = 16, CHOICE_GAP = 4, LETTER_COLUMNS = 3 };

void lesson_header_draw(const char *title, int step, int step_count, Pen pen)
{
    char progress[48];
    snprintf(progress, sizeof progress, "  step %d of %d", step, step_count);
    pen_write_right(&pen, ROLE_PLAIN, progress);
    for (int dot = step_count; dot > 0 && step_count <= MAX_DOTS; dot--)
        pen_write_right(&pen, dot <= step ? ROLE_GOOD : ROLE_QUIET, dot <= step ? "●" : "○");
    pen_write(&pen, ROLE_TITLE, "twinvm  ");
    pen_write(&pen, STYLE_BOLD, title);
}

// Short choices share a line.
static Page write_text(const LessonPane *pane, int width)
{
    Page page = {0};
    page_wrap(&page, ROLE_PLAIN, pane->text, width);
    int columns = -CHOICE_GAP;
    for (int i = 0; i < pane->choice_count; i++)
        columns += CHOICE_GAP + LETTER_COLUMNS + string_columns(pane->choices[i]);
    for (int i = 0; i < pane->choice_count; i++) {
        page_printf(&page, ROLE_KEY, "%c) ", 'a' + i);
        if (columns <= width && i + 1 < pane->choice_count)
            page_printf(&page, ROLE_PLAIN, "%s%*s", pane->choices[i], CHOICE_GAP, "");
        else
            page_wrap(&page, ROLE_PLAIN, pane->choices[i], width);
    }
    return page;
}

static Page write_feedback(const LessonPane *pane, int width)
{
    Page page = {0};
    if (pane->feedback != NULL && *pane->feedback != '\0')
        page_wrap(&page, pane->feedback_style, pane->feedback, width);
    return page;
}

int lesson_pane_rows(const LessonPane *pane, int width)
{
    Page text = write_text(pane, width - BOX_COLUMNS);
    Page feedback = write_feedback(pane, width - BOX_COLUMNS);
    int rows = page_line_count(&text) + (pane->prompt != NULL) + page_line_count(&feedback);
    page_free(&text);
    page_free(&feedback);
    return rows + BOX_ROWS;
}

void lesson_pane_draw(const LessonPane *pane, Canvas *canvas, Rect area, Scroll *scroll)
{
    Rect inside = box_draw(canvas, area, pane->heading);
    Page text = write_text(pane, inside.width), feedback = write_feedback(pane, inside.width);
    int room = inside.height - (pane->prompt != NULL) - page_line_count(&feedback);
    Rect top = cut_top(&inside, clamp_int(page_line_count(&text), 1, room));
    page_draw_scrolled(&text, canvas, top, scroll);
    if (page_line_count(&text) > top.height)
        box_footnote(canvas, area, ROLE_KEY, "↑↓ more");
    if (pane->prompt != NULL) {
        Pen pen = pen_on_row(canvas, cut_top(&inside, 1), 0);
        pen_write(&pen, ROLE_KEY, "> ");
        prompt_draw(pane->prompt, pen);
    }
    page_draw(&feedback, canvas, inside, 0);
    page_free(&text);
    page_free(&feedback);
}
