// The rows of each type of item in a dex file. dex_rows.c walks the map and calls these.
#ifndef SIM_INSPECT_DEX_ITEMS_H
#define SIM_INSPECT_DEX_ITEMS_H

#include "sim/inspect/inspection.h"
#include "vm-register/constant_pool.h"

typedef struct {
    Inspection *inspection;
    const DexFile *file;
    Reader *reader;
    Map methods; // By the offset of their code.
} DexRows;

// "#3 " and what that entry of a table is.
void add_dex_entry(DexRows *rows, Text *text, DexTable table, uint32_t index);
uint32_t add_entry_row(DexRows *rows, uint32_t size_bytes, DexTable table, const char *label);
uint32_t add_offset_row(DexRows *rows, const char *label);

// Each is given the item's position in its section.
void add_string_data(DexRows *rows, uint32_t position);
void add_class_data(DexRows *rows, uint32_t position);
void add_code_item(DexRows *rows, uint32_t position);
void add_debug_info(DexRows *rows, uint32_t position);
void add_annotation(DexRows *rows, uint32_t position);
void add_encoded_array(DexRows *rows, uint32_t position);

#endif
