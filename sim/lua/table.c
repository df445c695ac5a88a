#include "sim/lua/table.h"

#include <string.h>

void set_integer(lua_State *lua, const char *key, lua_Integer value)
{
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

void set_integers(lua_State *lua, const NamedInteger *integers)
{
    for (; integers->key != NULL; integers++)
        set_integer(lua, integers->key, integers->value);
}

void set_number(lua_State *lua, const char *key, double value)
{
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

void set_boolean(lua_State *lua, const char *key, bool value)
{
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

void set_string(lua_State *lua, const char *key, const char *value)
{
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

void set_text(lua_State *lua, const char *key, const Text *value)
{
    lua_pushlstring(lua, text_string(value), value->length);
    lua_setfield(lua, -2, key);
}

void append(lua_State *lua)
{
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

void check_keys(lua_State *lua, int table, const char *const *keys)
{
    table = lua_absindex(lua, table);
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            luaL_error(lua, "a field has no name: write %s = ...", keys[0]);
        const char *const *known = keys;
        while (*known != NULL && strcmp(*known, lua_tostring(lua, -2)) != 0)
            known++;
        if (*known == NULL)
            luaL_error(lua, "unknown field '%s'", lua_tostring(lua, -2));
    }
}

bool push_field(lua_State *lua, int table, const char *key, int type)
{
    table = lua_absindex(lua, table);
    lua_pushstring(lua, key);
    int found = lua_rawget(lua, table);
    if (found != type && found != LUA_TNIL)
        luaL_error(lua, "'%s' should be a %s, not a %s", key, lua_typename(lua, type),
                   lua_typename(lua, found));
    return found != LUA_TNIL;
}

const char *optional_string(lua_State *lua, int table, const char *key)
{
    push_field(lua, table, key, LUA_TSTRING);
    const char *string = lua_tostring(lua, -1);
    lua_pop(lua, 1);
    return string;
}

const char *required_string(lua_State *lua, int table, const char *key)
{
    const char *string = optional_string(lua, table, key);
    if (string == NULL)
        luaL_error(lua, "'%s' is missing", key);
    return string;
}

bool optional_boolean(lua_State *lua, int table, const char *key, bool usual)
{
    bool value = push_field(lua, table, key, LUA_TBOOLEAN) ? lua_toboolean(lua, -1) : usual;
    lua_pop(lua, 1);
    return value;
}

void begin_type(lua_State *lua, const char *name, lua_CFunction finalize)
{
    lua_pushcfunction(lua, finalize);
    lua_setfield(lua, -2, "__gc");
    set_string(lua, "__metatable", name); // So that no script can get at the finalizer.
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "__index");
}
