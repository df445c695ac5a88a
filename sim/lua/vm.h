// The Lua object that twinvm.load() gives: a program and its session. Its methods are in three
// files, and lessons/twinvm.lua describes them for editors.
#ifndef SIM_LUA_VM_H
#define SIM_LUA_VM_H

#include "sim/lua/script.h"
#include "sim/session/names.h"

typedef struct {
    Script *script;
    Arena words; // What the options borrow.
    Options options;
    Program *program;
    Session *session;
} Vm;

extern const luaL_Reg vm_move_methods[], vm_code_methods[], vm_heap_methods[];

// Sets the global `twinvm`.
void vm_open_library(lua_State *lua);
// twinvm.load
int vm_load(lua_State *lua);

// Gives the session the pulse that stops it when the script must stop.
void vm_listen_to_script(Vm *vm);

Vm *vm_check(lua_State *lua, int index);
// The core that an argument names, by default the lead. Raises an error if the Vm lacks it.
CoreKind vm_check_core(lua_State *lua, const Vm *vm, int index);

// Pushes a Java value as Lua's nearest: a number, a boolean, an object's id, or nil.
void push_value(lua_State *lua, const Machine *machine, Value value);
// Pushes {name, type, value, text}.
void push_variable(lua_State *lua, const Machine *machine, const char *name, Value value);
// One of the program's own classes, by the name that Java source gives it. Raises an error if none.
const Class *vm_find_class(lua_State *lua, const Vm *vm, CoreKind core, const char *name,
                           size_t length);

#endif
