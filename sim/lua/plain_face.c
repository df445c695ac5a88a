#include "sim/lua/plain_face.h"

#include "runtime/base/safe_text.h"
#include "sim/lua/narrate.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    uint32_t step;
    Text page;
    Text last_scene; // The machines are described only when they have changed.
    char *line;
    size_t line_capacity;
} Plain;

static void add_scene(Plain *plain, const Card *card)
{
    Text scene = {0};
    if (card->session != NULL)
        narrate(&scene, card->session, card->focus);
    if (strcmp(text_string(&scene), text_string(&plain->last_scene)) != 0)
        text_add(&plain->page, text_string(&scene));
    if (card->session != NULL && card->kind == CARD_TASK && !card_is_settled(card))
        narrate_next(&plain->page, card->session);
    text_free(&plain->last_scene);
    plain->last_scene = scene;
}

static void add_card(Plain *plain, const Card *card)
{
    Text *page = &plain->page;
    if (plain->step == 0)
        text_printf(page,
                    "%s\nAt any > you may type hint, previous or quit. In a task, Enter steps, and "
                    "so do line, finish, continue and back.\n",
                    card->title);
    if (card->step != plain->step)
        text_printf(page, "\nStep %u of %u.\n", card->step, card->step_count);
    plain->step = card->step;
    add_scene(plain, card);
    if (card->reply_count == 0) {
        text_printf(page, "%s\n", card->text);
        for (uint32_t i = 0; i < card->choice_count; i++)
            text_printf(page, "  %c) %s\n", 'a' + i, card->choices[i]);
    }
    if (card->feedback != NULL && *card->feedback != '\0')
        text_printf(page, "%s\n", card->feedback);
    text_add(page, card_is_settled(card) ? "" : "> ");
}

static bool print_page(Plain *plain)
{
    Text safe = {0};
    text_add_safe_lines(&safe, text_string(&plain->page), plain->page.length);
    text_clear(&plain->page);
    bool is_written = fputs(text_string(&safe), stdout) >= 0 && fflush(stdout) == 0;
    text_free(&safe);
    return is_written;
}

static Reply read_task_command(const char *word)
{
    static const struct {
        const char *word, *key;
        Move move;
    } commands[] = {
        {"", "", MOVE_STEP},          {"step", "s", MOVE_STEP},         {"line", "n", MOVE_LINE},
        {"finish", "f", MOVE_FINISH}, {"continue", "c", MOVE_CONTINUE}, {"back", "b", MOVE_BACK}};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(word, commands[i].word) == 0 || strcmp(word, commands[i].key) == 0)
            return (Reply){.kind = REPLY_MOVE, .move = commands[i].move};
    puts("Type step, line, finish, continue, back, hint, previous or quit.");
    return (Reply){.kind = REPLY_AGAIN};
}

static Reply read_reply(Plain *plain, const Card *card)
{
    if (getline(&plain->line, &plain->line_capacity, stdin) < 0) {
        putchar('\n');
        return (Reply){.kind = REPLY_QUIT};
    }
    char *line = plain->line + (strncmp(plain->line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    line[strcspn(line, "\r\n")] = '\0';
    if (strcmp(line, "hint") == 0 || strcmp(line, "?") == 0)
        return (Reply){.kind = REPLY_HELP};
    if (strcmp(line, "previous") == 0)
        return (Reply){.kind = REPLY_PREVIOUS};
    if (strcmp(line, "quit") == 0)
        return (Reply){.kind = REPLY_QUIT};
    return card->kind == CARD_TASK ? read_task_command(line)
                                   : (Reply){.kind = REPLY_ANSWER, .answer = line};
}

// Text stays on the page, so there is no need to wait after a card that asks for nothing.
static Reply show(void *context, const Card *card)
{
    Plain *plain = context;
    add_card(plain, card);
    if (!print_page(plain))
        return (Reply){.kind = REPLY_QUIT};
    return card_is_settled(card) ? (Reply){.kind = REPLY_NEXT} : read_reply(plain, card);
}

LessonEnd lesson_play_plain(const char *path, Error *error)
{
    Plain plain = {0};
    LessonEnd end = lesson_run(path, (Face){.context = &plain, .show = show}, error);
    if (end == LESSON_FINISHED)
        puts("\nThat is the end of the lesson.");
    text_free(&plain.page);
    text_free(&plain.last_scene);
    free(plain.line);
    return end;
}
