#include "sim/lua/lesson.h"

#include "sim/lua/player.h"
#include "sim/lua/table.h"

// Runs the file, and leaves the table that it returns on the stack.
static void read_lesson(Player *player)
{
    static const char *const keys[] = {"title", "summary", "program", "steps", NULL};
    lua_State *lua = player->script->lua;
    cards_open_library(player);
    script_run_file(player->script);
    if (!lua_istable(lua, -1))
        luaL_error(lua, "a lesson ends with: return { title = ..., steps = { ... } }");
    check_keys(lua, -1, keys);
    player->title = arena_string(&player->script->arena, required_string(lua, -1, "title"));
    if (push_field(lua, -1, "steps", LUA_TTABLE))
        player->step_count = (uint32_t)lua_rawlen(lua, -1);
    if (player->step_count == 0)
        luaL_error(lua, "'steps' should be a list of functions");
    lua_pop(lua, 1);
}

// Pushes the lesson's own Vm, or nil.
static void load_program(Player *player, int lesson)
{
    lua_State *lua = player->script->lua;
    if (lua_getfield(lua, lesson, "program") == LUA_TNIL)
        return;
    lua_pushcfunction(lua, vm_load);
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
    lua_pushvalue(lua, -1);
    player_show(player);
}

static int play_steps(lua_State *lua)
{
    enum { LESSON = 2, STEPS, PROGRAM };
    Player *player = lua_touserdata(lua, 1);
    read_lesson(player);
    lua_getfield(lua, LESSON, "steps");
    load_program(player, LESSON);
    for (player->step = 1; player->step <= player->step_count; player->step++) {
        if (lua_rawgeti(lua, STEPS, player->step) != LUA_TFUNCTION)
            luaL_error(lua, "step %d should be a function", (int)player->step);
        player->asked_count = 0;
        lua_pushvalue(lua, PROGRAM);
        lua_call(lua, 1, 0);
    }
    return 0;
}

LessonEnd lesson_run(Sitting sitting, Face face, Error *error)
{
    for (;;) {
        Player player = {script_create(sitting.path, true), face, .sitting = sitting};
        player.script->pulse = face.pulse;
        Error failure = {0};
        bool has_finished = script_protect(player.script, play_steps, &player, &failure);
        script_destroy(player.script);
        if (!player.is_leaving) {
            if (!has_finished)
                error_set(error, "%s", failure.message);
            return has_finished ? LESSON_FINISHED : LESSON_FAILED;
        }
        if (player.left_by == REPLY_QUIT)
            return LESSON_LEFT;
        sitting.first_step = player.step > 1 ? player.step - 1 : 1;
    }
}

typedef struct {
    Player player;
    const char *summary;
} Description;

static int describe(lua_State *lua)
{
    Description *description = lua_touserdata(lua, 1);
    read_lesson(&description->player);
    const char *summary = optional_string(lua, -1, "summary");
    description->summary = arena_string(&script_of(lua)->arena, summary == NULL ? "" : summary);
    return 0;
}

bool lesson_describe(const char *path, Arena *arena, const char **title, const char **summary,
                     Error *error)
{
    Description description = {.player.script = script_create(path, true)};
    bool is_read = script_protect(description.player.script, describe, &description, error);
    if (is_read) {
        *title = arena_string(arena, description.player.title);
        *summary = arena_string(arena, description.summary);
    }
    script_destroy(description.player.script);
    return is_read;
}
