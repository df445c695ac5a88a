#include "translate/dex/ids.h"

#include "runtime/classes/descriptor.h"

#include <string.h>

static DexId *find(const DexIds *ids, DexTable table, const void *key)
{
    return map_get(&ids->by_key[table], (uintptr_t)key);
}

static DexId *add(DexIds *ids, DexTable table, const void *key)
{
    DexId *id = arena_allocate(&ids->arena, 1, sizeof *id);
    id->key = key;
    map_put(&ids->by_key[table], (uintptr_t)key, id);
    VECTOR_PUSH(&ids->tables[table], id);
    return id;
}

static uint32_t symbol_index(DexIds *ids, Symbol symbol)
{
    const DexId *id = find(ids, DEX_STRINGS, symbol);
    if (id == NULL)
        id = add(ids, DEX_STRINGS, symbol);
    return id->index;
}

uint32_t dex_string_index(DexIds *ids, const char *string)
{
    return symbol_index(ids, symbol_intern(ids->symbols, string));
}

static DexId *type_id(DexIds *ids, const char *type)
{
    Symbol symbol = symbol_intern_bytes(ids->symbols, type, (size_t)(descriptor_skip(type) - type));
    DexId *id = find(ids, DEX_TYPES, symbol);
    if (id != NULL)
        return id;
    symbol_index(ids, symbol);
    return add(ids, DEX_TYPES, symbol);
}

uint32_t dex_type_index(DexIds *ids, const char *type)
{
    return type_id(ids, type)->index;
}

uint32_t dex_class_index(DexIds *ids, Symbol class_name)
{
    DexId *id = map_get(&ids->type_of_class, (uintptr_t)class_name);
    if (id == NULL) {
        id = type_id(ids, class_descriptor(ids->symbols, class_name));
        map_put(&ids->type_of_class, (uintptr_t)class_name, id);
    }
    return id->index;
}

// Sets the parts of a prototype, and its shorty.
static void describe_proto(DexIds *ids, DexId *id)
{
    const char *descriptor = id->key, *result = descriptor_result(descriptor);
    char shorty[UINT8_MAX + 2] = {descriptor_letter(result)};
    uint32_t parts[UINT8_MAX + 1] = {dex_type_index(ids, result)}, count = 1;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        shorty[count] = descriptor_letter(type);
        parts[count++] = dex_type_index(ids, type);
    }
    id->shorty = symbol_intern(ids->symbols, shorty);
    symbol_index(ids, id->shorty);
    id->parts = arena_copy(&ids->arena, parts, count, sizeof *parts);
    id->part_count = count;
}

static uint32_t proto_index(DexIds *ids, Symbol descriptor)
{
    DexId *id = find(ids, DEX_PROTOS, descriptor);
    if (id == NULL) {
        id = add(ids, DEX_PROTOS, descriptor);
        describe_proto(ids, id);
    }
    return id->index;
}

static void describe_member(DexIds *ids, DexId *id)
{
    const Link *link = id->key;
    const uint32_t parts[] = {dex_class_index(ids, link->class_name), symbol_index(ids, link->name),
                              link->kind == LINK_FIELD ? dex_type_index(ids, link->descriptor)
                                                       : proto_index(ids, link->descriptor)};
    id->parts = arena_copy(&ids->arena, parts, COUNT_OF(parts), sizeof *parts);
    id->part_count = COUNT_OF(parts);
}

uint32_t dex_link_index(DexIds *ids, const Link *link)
{
    if (link->kind == LINK_STRING)
        return symbol_index(ids, link->name);
    if (link->kind == LINK_CLASS)
        return dex_class_index(ids, link->class_name);
    if (link->kind == LINK_INTERFACE_METHOD)
        link =
            link_intern(ids->symbols, LINK_METHOD, link->class_name, link->name, link->descriptor);
    DexTable table = link->kind == LINK_FIELD ? DEX_FIELDS : DEX_METHODS;
    DexId *id = find(ids, table, link);
    if (id == NULL) {
        id = add(ids, table, link);
        describe_member(ids, id);
    }
    return id->index;
}

// By UTF-16 unit. Bytes would do, but for NUL, which modified UTF-8 spells with two high ones.
static int compare_strings(const void *left, const void *right)
{
    const char *a = (*(DexId *const *)left)->key, *b = (*(DexId *const *)right)->key;
    while (*a != '\0' && *b != '\0') {
        int difference = symbol_next_unit(&a) - symbol_next_unit(&b);
        if (difference != 0)
            return difference;
    }
    return (*a != '\0') - (*b != '\0');
}

static int compare_parts(const void *left, const void *right)
{
    const DexId *a = *(DexId *const *)left, *b = *(DexId *const *)right;
    for (uint32_t i = 0; i < a->part_count && i < b->part_count; i++)
        if (a->parts[i] != b->parts[i])
            return a->parts[i] < b->parts[i] ? -1 : 1;
    return (int)a->part_count - (int)b->part_count;
}

// Each table is sorted by indices into those before it, which are known by now.
static void sort_table(DexIds *ids, DexTable table)
{
    DexId **items = ids->tables[table].items;
    size_t count = ids->tables[table].count;
    for (size_t i = 0; i < count; i++) {
        if (table == DEX_PROTOS)
            describe_proto(ids, items[i]);
        else if (table == DEX_FIELDS || table == DEX_METHODS)
            describe_member(ids, items[i]);
    }
    if (count > 0)
        qsort((void *)items, count, sizeof(DexId *),
              table <= DEX_TYPES ? compare_strings : compare_parts);
    for (size_t i = 0; i < count; i++)
        items[i]->index = (uint32_t)i;
}

// The JVM allows nearly anything in a name. Dex allows letters, digits, $, - and _.
static bool check_name(const char *name, const char *also_allowed, Error *error)
{
    for (const char *at = name; *at != '\0'; at++) {
        char lower = (char)(*at | 0x20);
        if ((uint8_t)*at < 0x80 && !(lower >= 'a' && lower <= 'z') &&
            strchr("0123456789$-_", *at) == NULL && strchr(also_allowed, *at) == NULL)
            return error_set(error, "a dex file cannot hold the name \"%s\", because of its '%c'",
                             name, *at);
    }
    return true;
}

static bool check_table(const DexIds *ids, DexTable table, Error *error)
{
    static const char *const nouns[] = {"strings", "types", "prototypes", "fields", "methods"};
    size_t count = ids->tables[table].count;
    size_t limit = table >= DEX_FIELDS ? DEX_MAX_IDS : DEX_MAX_IDS - 1;
    if (count > limit)
        return error_set(error,
                         "too many %s for one dex file: the program declares or uses %zu, and a "
                         "16-bit index allows %zu",
                         nouns[table], count, limit);
    VECTOR_FOR_EACH (id, &ids->tables[table])
        if ((table == DEX_TYPES && !check_name((*id)->key, "[/;", error)) ||
            (table >= DEX_FIELDS && !check_name(((const Link *)(*id)->key)->name, "<>", error)))
            return false;
    return true;
}

bool dex_ids_sort(DexIds *ids, Error *error)
{
    for (DexTable table = DEX_STRINGS; table < DEX_CLASSES; table++) {
        if (table != DEX_STRINGS && !check_table(ids, table, error))
            return false;
        sort_table(ids, table);
    }
    return true;
}

void dex_ids_free(DexIds *ids)
{
    for (DexTable table = DEX_STRINGS; table < DEX_CLASSES; table++) {
        map_free(&ids->by_key[table]);
        VECTOR_FREE(&ids->tables[table]);
    }
    map_free(&ids->type_of_class);
    arena_free(&ids->arena);
}
