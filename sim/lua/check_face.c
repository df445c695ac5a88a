#include "sim/lua/check_face.h"

#include "runtime/base/safe_text.h"

typedef struct {
    Text *tap;
    Text name;
    uint32_t count, failures;
} Check;

// In TAP a name has one line, and # would begin a directive.
static void report(Check *check, bool is_ok)
{
    Text safe = {0};
    for (char *at = check->name.bytes; *at != '\0'; at++)
        *at = (char)(*at == '\n' ? ' ' : *at);
    text_add_safe(&safe, check->name.bytes);
    text_printf(check->tap, "%sok %u - ", is_ok ? "" : "not ", ++check->count);
    for (const char *at = text_string(&safe); *at != '\0'; at++)
        text_printf(check->tap, *at == '#' || *at == '\\' ? "\\%c" : "%c", *at);
    text_add_char(check->tap, '\n');
    check->failures += !is_ok;
    text_clear(&check->name);
    text_free(&safe);
}

static void report_card(Check *check, const Card *card, bool is_ok)
{
    text_printf(&check->name, "step %u: %s", card->step, card->text);
    if (card->kind == CARD_ASK)
        text_printf(&check->name, " -> %s",
                    card->choice_count > 0 ? card->choices[*card->key - 'a'] : card->key);
    report(check, is_ok);
}

static Reply show(void *context, const Card *card)
{
    if (card->kind == CARD_SAY)
        return (Reply){.kind = REPLY_NEXT};
    if (card->reply_count == 0)
        return (Reply){card->kind == CARD_ASK ? REPLY_ANSWER : REPLY_REVEAL, .answer = card->key};
    if (card->reply_count == 1)
        report_card(context, card, card_is_settled(card));
    return (Reply){.kind = card_is_settled(card) ? REPLY_NEXT : REPLY_REVEAL};
}

bool lesson_check(const char *path, Text *tap)
{
    Check check = {.tap = tap};
    Error error = {0};
    LessonEnd end = lesson_run(path, (Face){.context = &check, .show = show}, &error);
    text_add(&check.name, end == LESSON_FINISHED ? "the lesson runs to its end" : error.message);
    report(&check, end == LESSON_FINISHED);
    text_printf(tap, "1..%u\n", check.count);
    text_free(&check.name);
    return check.failures == 0;
}
