// A file's bytes as rows that say what each part means, for `twinvm inspect` to print or to show.
// The rows are in the file's order, and every byte is in exactly one of them.
#ifndef SIM_INSPECT_INSPECTION_H
#define SIM_INSPECT_INSPECTION_H

#include "runtime/base/reader.h"
#include "runtime/classes/class_table.h"

typedef struct {
    uint32_t offset, size_bytes; // A heading has no bytes.
    uint32_t depth;              // The headings of depth 0 divide the file into parts.
    uint32_t meaning_at;         // In Inspection.meanings.
    const char *label;           // The specification's name for it.
} InspectedRow;

typedef struct {
    ClassTable *table;
    Reader reader; // The next row starts where the last one ended, and ends where this is.
    bool is_big_endian;
    uint32_t depth;
    VECTOR(InspectedRow) rows;
    Text meanings; // With a NUL between them. Whatever is added goes to the last row.
} Inspection;

// Each fills an Inspection that has only its table and reader. After an error, the rows are good as
// far as they go.
bool inspect_class_file(Inspection *inspection);
bool inspect_dex_file(Inspection *inspection);
void inspection_free(Inspection *inspection);

// `heading` is a row of depth 0.
uint32_t part_size_bytes(const Inspection *inspection, const InspectedRow *heading);

static inline const char *row_meaning(const Inspection *inspection, const InspectedRow *row)
{
    return inspection->meanings.bytes + row->meaning_at;
}

static inline bool inspection_goes_on(const Inspection *inspection)
{
    return !inspection->reader.error->failed;
}

// The same, but it first fails if the rows, with so much more text, would be past their limit.
bool inspection_has_room(Inspection *inspection, size_t more_bytes);

// For making rows. Each returns the text that the row's meaning is to be added to, or its number.
Text *add_row(Inspection *inspection, const char *label); // Of the bytes read since the last.
Text *add_bytes_row(Inspection *inspection, size_t count, const char *label);
Text *open_heading(Inspection *inspection, const char *label);
void close_heading(Inspection *inspection);
uint32_t read_number(Inspection *inspection, uint32_t size_bytes, const char *label); // No row.
uint32_t add_number_row(Inspection *inspection, uint32_t size_bytes, const char *label);

typedef enum { FLAGS_OF_CLASS, FLAGS_OF_FIELD, FLAGS_OF_METHOD } FlagKind;
void text_add_access_flags(Text *text, uint32_t access, FlagKind kind); // "0x0009 public static"

#endif
