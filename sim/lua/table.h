// Fills and reads Lua tables. Each `set` acts on the table at the top of the stack.
#ifndef SIM_LUA_TABLE_H
#define SIM_LUA_TABLE_H

#include "sim/lua/script.h"

typedef struct {
    const char *key;
    lua_Integer value;
} NamedInteger;

void set_integer(lua_State *lua, const char *key, lua_Integer value);
void set_integers(lua_State *lua, const NamedInteger *integers); // Up to a NULL key.
void set_number(lua_State *lua, const char *key, double value);
void set_boolean(lua_State *lua, const char *key, bool value);
void set_string(lua_State *lua, const char *key, const char *value); // NULL sets nothing.
void set_text(lua_State *lua, const char *key, const Text *value);
// Pops a value, and adds it to the list under it.
void append(lua_State *lua);

// Raises an error for a key that is not among `keys`, which end with NULL: it is a slip.
void check_keys(lua_State *lua, int table, const char *const *keys);
// NULL when the field is nil. The string is the table's own.
const char *optional_string(lua_State *lua, int table, const char *key);
const char *required_string(lua_State *lua, int table, const char *key);
bool optional_boolean(lua_State *lua, int table, const char *key, bool usual);
// Pushes a field that has this type, or is nil. Gives whether it is there.
bool push_field(lua_State *lua, int table, const char *key, int type);

// Fills in the new metatable at the top for an object that owns something, and pushes the table
// that is to hold its methods.
void begin_type(lua_State *lua, const char *name, lua_CFunction finalize);

#endif
