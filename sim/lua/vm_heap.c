// The methods that read a Vm's heap and statics. The twins' heaps are the same, so these read the
// heap of the core that is being driven.
#include "runtime/classes/class_state.h"
#include "runtime/classes/descriptor.h"
#include "runtime/gc/inspect.h"
#include "sim/lua/table.h"
#include "sim/lua/vm.h"

#include <string.h>

static const Machine *check_machine(lua_State *lua)
{
    const Session *session = vm_check(lua, 1)->session;
    return session_machine(session, session_driver(session));
}

// ---- The heap as a whole

static void set_spaces(lua_State *lua, const Machine *machine)
{
    HeapSpace spaces[MAX_HEAP_SPACES];
    uint32_t count = heap_spaces(machine, spaces);
    lua_newtable(lua);
    for (uint32_t i = 0; i < count && !spaces[i].is_boot; i++) {
        lua_createtable(lua, 0, 3);
        set_string(lua, "name", spaces[i].name);
        set_integer(lua, "used", spaces[i].used_bytes);
        set_integer(lua, "capacity", spaces[i].capacity_bytes);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, spaces[i].name);
        append(lua);
    }
    lua_setfield(lua, -2, "spaces");
}

static void set_collection(lua_State *lua, const Machine *machine, const HeapStatus *status)
{
    lua_createtable(lua, 0, 4);
    set_string(lua, "kind", status->kind);
    set_string(lua, "cause", status->cause);
    set_string(lua, "phase", status->phases[status->phase]);
    Text *text = script_scratch(lua);
    text_add_heap_step(text, machine);
    set_text(lua, "next", text);
    lua_setfield(lua, -2, "collection");
}

static int heap(lua_State *lua)
{
    const Machine *machine = check_machine(lua);
    HeapStatus status = heap_status(machine);
    HeapUsage usage = heap_usage(machine);
    HeapTotals totals = heap_totals(machine);
    lua_newtable(lua);
    set_string(lua, "collector", status.collector);
    set_integer(lua, "used", usage.used_bytes);
    set_integer(lua, "capacity", usage.capacity_bytes);
    set_integer(lua, "collections", totals.collections);
    set_integer(lua, "full_collections", totals.full_collections);
    set_integer(lua, "allocated", totals.allocated_bytes);
    set_integer(lua, "freed", totals.freed_bytes);
    set_integer(lua, "copied", totals.copied_bytes);
    set_integer(lua, "promoted", totals.promoted_bytes);
    set_spaces(lua, machine);
    if (status.is_collecting)
        set_collection(lua, machine, &status);
    return 1;
}

// ---- Objects

static void push_cell(lua_State *lua, const Machine *machine, const HeapCell *cell)
{
    static const char *const colours[] = {NULL, "white", "grey", "black"};
    HeapStatus status = heap_status(machine);
    lua_createtable(lua, 0, 8);
    set_integer(lua, "id", cell->serial);
    set_integer(lua, "bytes", cell->size_bytes);
    set_integer(lua, "address", cell->address);
    set_string(lua, "space", heap_space_name(machine, cell->address));
    set_string(lua, "colour", colours[cell->colour]);
    if (status.has_ages)
        set_integer(lua, "age", cell->age);
    if (status.has_counts)
        set_integer(lua, "count", cell->count);
    Text *text = script_scratch(lua);
    text_add_class_name(text, cell->class->name, NAME_SHORT);
    set_text(lua, "class", text);
}

typedef struct {
    lua_State *lua;
    const Machine *machine;
    const char *class_name;
} Listing;

static bool list_cell(void *context, const HeapCell *cell)
{
    const Listing *listing = context;
    const char *name = listing->class_name;
    if (cell->kind == CELL_OBJECT &&
        (name == NULL ||
         class_is_named(cell->class, name, strlen(name), script_scratch(listing->lua)))) {
        push_cell(listing->lua, listing->machine, cell);
        append(listing->lua);
    }
    return true;
}

static int objects(lua_State *lua)
{
    Listing listing = {lua, check_machine(lua), luaL_optstring(lua, 2, NULL)};
    HeapSpace spaces[MAX_HEAP_SPACES];
    uint32_t count = heap_spaces(listing.machine, spaces);
    lua_newtable(lua);
    for (uint32_t i = 0; i < count && !spaces[i].is_boot; i++)
        heap_walk(listing.machine, spaces[i].start, spaces[i].top, list_cell, &listing);
    return 1;
}

// Into the table at the top, from the fields that one class declares.
static void set_fields(lua_State *lua, const Machine *machine, const Class *class, Address base,
                       bool statics)
{
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (((field->access & ACC_STATIC) != 0) != statics)
            continue;
        push_value(lua, machine,
                   value_at(machine, base + field->offset, descriptor_letter(field->descriptor)));
        lua_setfield(lua, -2, field->name);
    }
}

static void set_elements(lua_State *lua, const Machine *machine, const Class *class, Ref array)
{
    int32_t length = ((const Array *)machine_at(machine, array))->length;
    set_integer(lua, "length", (uint64_t)length);
    for (int32_t i = 0; i < length; i++) {
        Address address = array + sizeof(Array) + ((uint32_t)i << class->element_shift);
        push_value(lua, machine, value_at(machine, address, class->element_letter));
        lua_rawseti(lua, -2, i);
    }
}

static int object(lua_State *lua)
{
    const Machine *machine = check_machine(lua);
    lua_Integer id = luaL_checkinteger(lua, 2);
    Ref found = id > 0 && id <= UINT32_MAX ? heap_find_serial(machine, (uint32_t)id) : 0;
    if (found == 0) {
        lua_pushnil(lua);
        return 1;
    }
    HeapCell cell = heap_cell(machine, found);
    push_cell(lua, machine, &cell);
    Text *text = script_scratch(lua);
    text_add_value(text, machine, (Value){'L', found});
    set_text(lua, "text", text);
    lua_newtable(lua);
    if (cell.class->element != NULL)
        set_elements(lua, machine, cell.class, found);
    for (uint32_t depth = 0; depth <= cell.class->depth; depth++)
        set_fields(lua, machine, cell.class->ancestors[depth], found, false);
    lua_setfield(lua, -2, "fields");
    return 1;
}

static int statics(lua_State *lua)
{
    const Machine *machine = check_machine(lua);
    const Vm *vm = vm_check(lua, 1);
    const char *name = luaL_checkstring(lua, 2);
    const Class *class = vm_find_class(lua, vm, session_driver(vm->session), name, strlen(name));
    const ClassState *state = class_state(machine, class);
    if (state == NULL || state->status == CLASS_LOADED) {
        lua_pushnil(lua);
        return 1;
    }
    lua_newtable(lua);
    set_fields(lua, machine, class, state->statics, true);
    return 1;
}

const luaL_Reg vm_heap_methods[] = {
    {"heap", heap}, {"objects", objects}, {"object", object}, {"statics", statics}, {NULL, NULL},
};
