// Fills and reads Lua tables. Each `set` acts on the table at the top of the stack.
#ifndef SIM_LUA_TABLE_H
#define SIM_LUA_TABLE_H

#include "sim/lua/script.h"

void set_integer(lua_State *lua, const char *key, uint64_t value);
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
// Pushes a field that has this type, or is nil. Gives whether it is there.
bool push_field(lua_State *lua, int table, const char *key, int type);

#endif
