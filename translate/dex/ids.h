// The tables of strings, types, prototypes, fields and methods of a dex file that is being written.
//
// Each must be sorted, so no index is known until every entry is. The file is therefore written
// twice. The first time, asking for an index adds the entry, and the answer is 0.
#ifndef TRANSLATE_DEX_IDS_H
#define TRANSLATE_DEX_IDS_H

#include "runtime/classes/class_table.h"
#include "vm-register/dex_format.h"

typedef struct {
    const void *key; // A Symbol or, for a field or method, a Link.
    uint32_t index;
    uint32_t offset; // Of a string's data, or a prototype's parameters.
    Symbol shorty;   // A prototype in one letter for each type, the result first: "VIL".
    // What it is sorted by: the indices of a prototype's result and parameters, or of a member's
    // class, name and type.
    uint32_t *parts;
    uint32_t part_count;
} DexId;

typedef struct {
    Symbols *symbols;
    Arena arena;
    Map by_key[DEX_CLASSES];
    Map type_of_class;
    VECTOR(DexId *) tables[DEX_CLASSES];
} DexIds;

uint32_t dex_string_index(DexIds *ids, const char *string);
uint32_t dex_type_index(DexIds *ids, const char *type); // The first type in a descriptor.
uint32_t dex_class_index(DexIds *ids, Symbol class_name);
uint32_t dex_link_index(DexIds *ids, const Link *link);

// Fails when a table has outgrown its 16-bit indices, or a name is not legal in a dex file.
bool dex_ids_sort(DexIds *ids, Error *error);
void dex_ids_free(DexIds *ids);

#endif
