#include "sim/lua/screen_face.h"

#include "heap-viz/panes/lesson_pane.h"
#include "sim/live/live.h"

#include <time.h>

// The card keeps one height where it can, so that the machines under it do not jump about.
enum { CARD_ROWS = 7, VIEW_ROWS = 12 };

typedef struct {
    Terminal *terminal;
    Live *live; // Of the session last shown, or NULL.
    Prompt prompt;
    Scroll scroll;
    Canvas *canvas; // As last drawn, or NULL.
    clock_t busy_since;
} Screen;

// ---- Drawing

static LessonPane fill_pane(const Screen *screen, const Card *card)
{
    static const char *const headings[] = {"Read", "Predict", "Try it"};
    static const Style styles[] = {ROLE_WAITING, ROLE_BAD, ROLE_GOOD, ROLE_WAITING};
    return (LessonPane){.heading = headings[card->kind],
                        .text = card->text,
                        .choices = card->choices,
                        .choice_count = (int)card->choice_count,
                        .prompt = card_is_asking(card) ? &screen->prompt : NULL,
                        .feedback = card->feedback,
                        .feedback_style = styles[card->verdict]};
}

static void draw_keys(const Card *card, Pen pen)
{
    static const KeyHint moves[] = {{"s", "step"}, {"b", "back"}, {"n", "line"}, {"c", "continue"}};
    KeyHint hints[COUNT_OF(moves) + 4];
    size_t count = 0;
    bool is_open = !card_is_settled(card);
    if (is_open && card->kind == CARD_TASK)
        for (; count < COUNT_OF(moves); count++)
            hints[count] = moves[count];
    else
        hints[count++] = (KeyHint){"Enter", is_open ? "answer" : "go on"};
    if (card->session != NULL)
        hints[count++] =
            (KeyHint){"Tab", is_open && card->kind == CARD_TASK ? "explore" : "explore freely"};
    if (card->step > 1)
        hints[count++] = (KeyHint){"PgUp", "previous step"};
    if (is_open)
        hints[count++] = (KeyHint){"?", card->has_hint ? "hint" : "show me"};
    hints[count++] = (KeyHint){"Esc", "leave"};
    key_line_draw(pen, hints, count);
}

static Pen take_row(Canvas *canvas, Rect row)
{
    return pen_on_row(canvas, rect_inset(row, 1, 0), 0);
}

static void draw(Screen *screen, const Card *card)
{
    static const ViewId views[] = {VIEW_CODE, VIEW_FRAMES, VIEW_HEAP, VIEW_COUNTS};
    Canvas *canvas = screen->canvas = terminal_blank_canvas(screen->terminal);
    Rect area = canvas_bounds(canvas);
    lesson_header_draw(card->title, (int)card->step, (int)card->step_count,
                       take_row(canvas, cut_top(&area, 1)));
    draw_keys(card, take_row(canvas, cut_bottom(&area, 1)));
    LessonPane pane = fill_pane(screen, card);
    int rows = max_int(CARD_ROWS, lesson_pane_rows(&pane, area.width));
    Rect top =
        cut_top(&area, card->session == NULL ? rows : min_int(rows, area.height - VIEW_ROWS));
    if (card->session != NULL) {
        screen->live->hides_next = card_is_asking(card);
        live_draw_view(screen->live, views[card->focus], canvas, area);
    }
    lesson_pane_draw(&pane, canvas, top, &screen->scroll);
    terminal_show(screen->terminal);
}

// ---- Keys

static void let_go(void *context)
{
    Screen *screen = context;
    live_destroy(screen->live);
    screen->live = NULL;
}

static bool task_move(Key key, Move *move)
{
    switch (key) {
    case 's':
    case ' ':
    case KEY_ARROW_RIGHT: *move = MOVE_STEP; return true;
    case 'b':
    case KEY_ARROW_LEFT: *move = MOVE_BACK; return true;
    case 'n': *move = MOVE_LINE; return true;
    case 'f': *move = MOVE_FINISH; return true;
    case 'c': *move = MOVE_CONTINUE; return true;
    default: return false;
    }
}

// Gives whether the key makes a reply.
static bool take_card_key(Screen *screen, const Card *card, Key key, Reply *reply)
{
    if (card_is_settled(card))
        return key == KEY_RETURN || key == ' ' || key == KEY_PAGE_DOWN;
    if (key == KEY_FUNCTION + 2 || (key == '?' && screen->prompt.typed.length == 0)) {
        reply->kind = REPLY_HELP;
        return true;
    }
    if (card->kind == CARD_TASK) {
        reply->kind = REPLY_MOVE;
        return task_move(key, &reply->move);
    }
    if (prompt_take_key(&screen->prompt, key) != PROMPT_ENTERED)
        return false;
    *reply = (Reply){REPLY_ANSWER, .answer = text_string(&screen->prompt.typed)};
    return true;
}

// The engine puts the session back when it gets the reply, and shows the card again.
static Reply explore(Screen *screen, const Card *card)
{
    Live *live = live_create(screen->terminal, card->session);
    live_show_view(live, screen->live->view);
    live_notify(live, ROLE_WAITING,
                "Explore as you like. q goes back to the lesson, where it was.");
    live_run(live);
    live_destroy(live);
    return (Reply){.kind = REPLY_AGAIN};
}

static Reply await_reply(Screen *screen, const Card *card)
{
    for (;;) {
        draw(screen, card);
        Key key = card->session != NULL ? live_await_key(screen->live)
                                        : terminal_key(screen->terminal, WAIT_FOREVER);
        Reply reply = {.kind = REPLY_NEXT};
        if (key == KEY_ESCAPE || key == KEY_CLOSED)
            return (Reply){.kind = REPLY_QUIT};
        if (key == KEY_PAGE_UP && card->step > 1)
            return (Reply){.kind = REPLY_PREVIOUS};
        if ((key == KEY_TAB || key == KEY_FUNCTION + 3) && card->session != NULL)
            return explore(screen, card);
        if (key == KEY_ARROW_UP || key == KEY_ARROW_DOWN)
            screen->scroll.top += key == KEY_ARROW_UP ? -1 : 1;
        else if (take_card_key(screen, card, key, &reply))
            return reply;
    }
}

static Reply show(void *context, const Card *card)
{
    Screen *screen = context;
    if (card->session != NULL && screen->live == NULL)
        screen->live = live_create(screen->terminal, card->session);
    if (card->reply_count == 0)
        screen->scroll = (Scroll){0};
    prompt_set(&screen->prompt, "");
    Reply reply = await_reply(screen, card);
    screen->busy_since = clock();
    return reply;
}

// Keys that are typed ahead of a short wait are for the next card, and are left alone.
static bool beat(void *context, uint64_t position)
{
    (void)position;
    Screen *screen = context;
    if (clock() - screen->busy_since < CLOCKS_PER_SEC / 2)
        return true;
    Canvas *canvas = screen->canvas ? screen->canvas : terminal_blank_canvas(screen->terminal);
    Rect area = canvas_bounds(canvas), row = cut_bottom(&area, 1);
    canvas_clear(canvas, row);
    Pen pen = take_row(canvas, row);
    pen_write(&pen, ROLE_WAITING, "Working. Any key stops it.");
    terminal_show(screen->terminal);
    Key key = terminal_key(screen->terminal, 0);
    return key == KEY_NONE || key == KEY_RESIZED;
}

LessonEnd lesson_play(Terminal *terminal, const char *path, Error *error)
{
    Screen screen = {.terminal = terminal, .busy_since = clock()};
    LessonEnd end = lesson_run(path, (Face){&screen, show, let_go, {&screen, beat}}, error);
    prompt_free(&screen.prompt);
    return end;
}
