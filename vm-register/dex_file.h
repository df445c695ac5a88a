// Reads a dex file (versions 035 to 039) into Classes. The bytes are borrowed, and must outlive the
// table: classes, code and constants are read from them only when they are first used.
#ifndef VM_REGISTER_DEX_FILE_H
#define VM_REGISTER_DEX_FILE_H

#include "runtime/classes/class_table.h"
#include "vm-register/dex_format.h"

// What Class.file points to, when Class.format is FORMAT_DEX. All its classes share it.
typedef struct {
    ClassTable *table;
    const char *path;
    const uint8_t *bytes;
    uint32_t size_bytes, version, map_offset;
    DexSection tables[DEX_TABLE_COUNT]; // Each lies wholly inside the file.

    const void **made[DEX_CLASSES]; // The Symbol or Link that each entry has become, once used.
    uint64_t *bytes_left;           // See dex_file_spend().
} DexFile;

// Checks the header and finds the tables. The result is in the table's arena.
const DexFile *dex_file_open(ClassTable *table, const char *path, const uint8_t *bytes, size_t size,
                             Error *error);
// Android refuses a file whose checksum is wrong. Such a file can still be inspected.
bool dex_file_check_sum(const DexFile *file, Error *error);

// `index` counts the class_defs.
Symbol dex_file_class_name(const DexFile *file, uint32_t index, Error *error);
// Checks the whole class except its code. Fills in the "From the file" parts of the class, its
// fields and its methods. A method's `body_offset` is that of its code_item.
Class *dex_file_read_class(const DexFile *file, uint32_t index, Error *error);

static inline const DexFile *dex_file_of(const Class *class)
{
    return class->file;
}

// An offset past the end fails the reader. `what` names what should be there.
Reader dex_file_reader(const DexFile *file, size_t offset, const char *what, Error *error);

// Any number of items may point at the same bytes, so a small file could keep us reading for ever.
// Whoever reads bytes that can be shared says how many. Past many times the file's size, it fails.
bool dex_file_spend(const DexFile *file, Reader *reader, uint64_t bytes);

#endif
