// The functions of the `lesson` table: say, ask, task and show.
#include "sim/lua/answer.h"
#include "sim/lua/player.h"
#include "sim/lua/sandbox.h"
#include "sim/lua/table.h"
#include "sim/session/travel.h"

#include <ctype.h>
#include <string.h>

enum { MAX_TASK_STEPS = 100000 };

static Player *player_in_step(lua_State *lua)
{
    Player *player = lua_touserdata(lua, lua_upvalueindex(1));
    if (player->step == 0)
        luaL_error(lua, "this belongs inside one of the lesson's steps");
    return player;
}

// ---- Text. Whatever a card points to stays on the Lua stack until the card is done.

// Lessons wrap and indent their text as source code. A blank line ends a paragraph.
static const char *push_reflowed(lua_State *lua, const char *text)
{
    if (text == NULL)
        return lua_pushstring(lua, NULL);
    Text *flowed = script_scratch(lua);
    while (*text != '\0') {
        size_t length = strspn(text, " \t\n");
        const char *newline = memchr(text, '\n', length);
        if (length == 0)
            text_add_char(flowed, *text++);
        else if (flowed->length > 0 && text[length] != '\0')
            text_add_char(
                flowed, newline && memchr(newline + 1, '\n', (size_t)(text + length - newline - 1))
                            ? '\n'
                            : ' ');
        text += length;
    }
    return lua_pushstring(lua, text_string(flowed));
}

static const char *push_text_field(lua_State *lua, const char *key)
{
    return push_reflowed(lua, optional_string(lua, 1, key));
}

// Keeps one slot of the stack for it, so that any number of wrong answers takes no more.
static void set_feedback(lua_State *lua, int slot, Card *card, const char *start, const char *rest)
{
    card->feedback =
        lua_pushfstring(lua, "%s%s%s", start, *start && rest ? " " : "", rest ? rest : "");
    lua_replace(lua, slot);
}

static int reserve_slot(lua_State *lua)
{
    lua_pushnil(lua);
    return lua_gettop(lua);
}

// ---- Showing a card

static Card new_card(const Player *player, CardKind kind, const char *text)
{
    return (Card){.title = player->title,
                  .step = player->step,
                  .step_count = player->step_count,
                  .session = player->shown == NULL ? NULL : player->shown->session,
                  .focus = player->focus,
                  .kind = kind,
                  .text = text};
}

static Reply show_and_put_back(Player *player, const Card *card)
{
    if (card->session == NULL)
        return player->face.show(player->face.context, card);
    Bookmark bookmark = session_bookmark(card->session);
    Stepping stepping = *session_stepping(card->session);
    Reply reply = player->face.show(player->face.context, card);
    *session_stepping(card->session) = stepping;
    session_clear_breakpoints(card->session);
    vm_listen_to_script(player->shown);
    if (session_bookmark(card->session).moment != bookmark.moment)
        session_go_to_bookmark(card->session, bookmark);
    return reply;
}

static Reply show(Player *player, Card *card)
{
    if (player->step < player->first_step)
        return (Reply){.kind = card_is_settled(card) ? REPLY_NEXT : REPLY_REVEAL};
    sandbox_rest(player->script);
    Reply reply = show_and_put_back(player, card);
    sandbox_wake(player->script);
    card->reply_count++;
    if (reply.kind == REPLY_PREVIOUS || reply.kind == REPLY_QUIT) {
        player->is_leaving = true;
        player->left_by = reply.kind;
        sandbox_stop(player->script, "left");
    }
    return reply;
}

static void show_until_next(Player *player, Card *card)
{
    while (show(player, card).kind != REPLY_NEXT)
        continue;
}

// Help gives the hint once, and then the answer.
static bool asks_for_answer(Reply reply, Card *card, const char **hint)
{
    if (reply.kind != REPLY_HELP || *hint == NULL)
        return reply.kind == REPLY_HELP || reply.kind == REPLY_REVEAL;
    card->feedback = *hint;
    card->verdict = VERDICT_OPEN;
    *hint = NULL;
    return false;
}

static int say(lua_State *lua)
{
    Player *player = player_in_step(lua);
    Card card = new_card(player, CARD_SAY, push_reflowed(lua, luaL_checkstring(lua, 1)));
    show_until_next(player, &card);
    return 0;
}

// ---- Questions

static void read_choices(lua_State *lua, Card *card)
{
    if (!push_field(lua, 1, "choices", LUA_TTABLE))
        return;
    int list = lua_gettop(lua);
    card->choice_count = (uint32_t)lua_rawlen(lua, list);
    if (card->choice_count < 2 || card->choice_count > MAX_CHOICES)
        luaL_error(lua, "a question has from 2 to %d choices", MAX_CHOICES);
    for (uint32_t i = 0; i < card->choice_count; i++) {
        lua_rawgeti(lua, list, i + 1);
        card->choices[i] = luaL_tolstring(lua, -1, NULL);
    }
}

// Gives the answer as the lesson has it. The card's key is what to type for that.
static const char *read_answer(lua_State *lua, Card *card)
{
    int type = lua_getfield(lua, 1, "answer");
    if (type != LUA_TNUMBER && type != LUA_TSTRING)
        luaL_error(lua, "'answer' should be a number or a string, not %s", lua_typename(lua, type));
    const char *answer = card->key = lua_tostring(lua, -1);
    for (uint32_t i = 0; i < card->choice_count; i++) {
        if (answer_matches(answer, card->choices[i])) {
            card->key = lua_pushfstring(lua, "%c", 'a' + i);
            return answer;
        }
    }
    if (card->choice_count > 0)
        luaL_error(lua, "the answer, %s, is not among the choices", answer);
    return answer;
}

// What a reply says, with a choice spelled out. NULL, with feedback, when it is no answer at all.
static const char *understand(Card *card, const char *given, const char *answer)
{
    card->verdict = VERDICT_OPEN;
    if (card->choice_count > 0) {
        int choice = answer_choice(given, card->choices, card->choice_count);
        card->feedback = "Type the letter of one of the choices.";
        return choice < 0 ? NULL : card->choices[choice];
    }
    card->feedback = answer_is_number(answer) ? "Type a number." : "Type an answer.";
    bool is_blank = given[strspn(given, " \t")] == '\0';
    return is_blank || (answer_is_number(answer) && !answer_is_number(given)) ? NULL : given;
}

static int ask(lua_State *lua)
{
    static const char *const keys[] = {"question", "answer", "choices", "hint",
                                       "wrong",    "right",  NULL};
    Player *player = player_in_step(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkstack(lua, 4 * MAX_CHOICES + LUA_MINSTACK, NULL);
    check_keys(lua, 1, keys);
    Card card = new_card(player, CARD_ASK, push_reflowed(lua, required_string(lua, 1, "question")));
    read_choices(lua, &card);
    const char *answer = read_answer(lua, &card), *hint = push_text_field(lua, "hint");
    const char *wrong = push_text_field(lua, "wrong"), *right = push_text_field(lua, "right");
    const char *revealed = lua_pushfstring(lua, "The answer is %s.", answer);
    int slot = reserve_slot(lua);
    while (!card_is_settled(&card)) {
        card.has_hint = hint != NULL;
        Reply reply = show(player, &card);
        const char *given =
            reply.kind == REPLY_ANSWER ? understand(&card, reply.answer, answer) : NULL;
        if (given != NULL) {
            bool is_right = answer_matches(given, answer);
            card.verdict = is_right ? VERDICT_RIGHT : VERDICT_WRONG;
            set_feedback(lua, slot, &card, is_right ? "Right." : "Not yet.",
                         is_right ? right : wrong);
        } else if (asks_for_answer(reply, &card, &hint)) {
            card.verdict = VERDICT_REVEALED;
            set_feedback(lua, slot, &card, revealed, right);
        }
    }
    show_until_next(player, &card);
    return 0;
}

// ---- Tasks

static bool call_with_vm(lua_State *lua, const Player *player, const char *key)
{
    lua_getfield(lua, 1, key);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, player);
    lua_call(lua, 1, 1);
    bool result = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return result;
}

static void solve(lua_State *lua, const Player *player, Session *session, Bookmark start)
{
    session_go_to_bookmark(session, start);
    if (push_field(lua, 1, "solve", LUA_TFUNCTION)) {
        call_with_vm(lua, player, "solve");
    } else {
        for (int steps = 0; steps < MAX_TASK_STEPS && !call_with_vm(lua, player, "done"); steps++)
            if (session_move(session, MOVE_STEP) != HALT_ARRIVED)
                break;
    }
    if (!call_with_vm(lua, player, "done"))
        luaL_error(lua, "this task is not done even by its solution");
}

// A key stops the student's own move, and not the lesson.
static const char *move_for_student(lua_State *lua, const Player *player, Session *session,
                                    Move move)
{
    if (player->face.pulse.beat != NULL) {
        sandbox_rest(player->script);
        session_set_pulse(session, player->face.pulse);
    }
    Halt halt = session_move(session, move);
    vm_listen_to_script(player->shown);
    sandbox_wake(player->script);
    Text *text = script_scratch(lua);
    text_add_halt(text, session, halt);
    if (text->length > 0) {
        text->bytes[0] = (char)toupper((unsigned char)text->bytes[0]);
        text_add_char(text, '.');
    }
    return text_string(text);
}

static int task(lua_State *lua)
{
    static const char *const keys[] = {"text", "done", "solve", "hint", "right", NULL};
    Player *player = player_in_step(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    check_keys(lua, 1, keys);
    Card card = new_card(player, CARD_TASK, push_reflowed(lua, required_string(lua, 1, "text")));
    if (card.session == NULL || !push_field(lua, 1, "done", LUA_TFUNCTION))
        luaL_error(lua, "a task needs a program to show, and a function 'done'");
    lua_rawgetp(lua, LUA_REGISTRYINDEX, player); // Whatever `done` shows, this Vm must live on.
    const char *hint = push_text_field(lua, "hint"), *right = push_text_field(lua, "right");
    int slot = reserve_slot(lua);
    Bookmark start = session_bookmark(card.session);
    if (call_with_vm(lua, player, "done"))
        luaL_error(lua, "this task is done before it begins");
    while (!card_is_settled(&card)) {
        card.has_hint = hint != NULL;
        Reply reply = show(player, &card);
        if (reply.kind == REPLY_MOVE) {
            set_feedback(lua, slot, &card, move_for_student(lua, player, card.session, reply.move),
                         NULL);
            card.verdict = call_with_vm(lua, player, "done") ? VERDICT_RIGHT : VERDICT_OPEN;
        } else if (asks_for_answer(reply, &card, &hint)) {
            solve(lua, player, card.session, start);
            card.verdict = VERDICT_REVEALED;
        }
    }
    set_feedback(lua, slot, &card, card.verdict == VERDICT_RIGHT ? "Done." : "Here it is.", right);
    show_until_next(player, &card);
    return 0;
}

// ---- What is shown beside the cards

void player_show(Player *player)
{
    lua_State *lua = player->script->lua;
    Vm *vm = vm_check(lua, -1);
    if (vm != player->shown && player->face.let_go != NULL)
        player->face.let_go(player->face.context);
    player->shown = vm;
    lua_rawsetp(lua, LUA_REGISTRYINDEX, player);
}

static int show_view(lua_State *lua)
{
    static const char *const views[] = {"code", "frames", "heap", "counts", NULL};
    Player *player = player_in_step(lua);
    player->focus = luaL_checkoption(lua, 1, NULL, views);
    if (!lua_isnoneornil(lua, 2)) {
        vm_check(lua, 2);
        lua_settop(lua, 2);
        player_show(player);
    }
    return 0;
}

void cards_open_library(Player *player)
{
    static const luaL_Reg functions[] = {
        {"say", say}, {"ask", ask}, {"task", task}, {"show", show_view}, {NULL, NULL}};
    lua_State *lua = player->script->lua;
    lua_newtable(lua);
    lua_pushlightuserdata(lua, player);
    luaL_setfuncs(lua, functions, 1);
    lua_setglobal(lua, "lesson");
}
