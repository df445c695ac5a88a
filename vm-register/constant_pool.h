// A dex file's tables of strings, types, prototypes, fields and methods: one constant pool for all
// its classes.
//
// Entries are checked as they are used. `from` is the reader that came upon the index: a bad index
// is reported at its place, and gives NULL.
#ifndef VM_REGISTER_CONSTANT_POOL_H
#define VM_REGISTER_CONSTANT_POOL_H

#include "runtime/classes/descriptor.h"
#include "vm-register/dex_file.h"

// A reader at the start of an entry. It has failed if there is no such entry.
Reader dex_entry(const DexFile *file, Reader *from, DexTable table, uint32_t index);

Symbol dex_string(const DexFile *file, Reader *from, uint32_t index);
Symbol dex_optional_string(const DexFile *file, Reader *from, uint32_t index); // NULL for NO_INDEX.
Symbol dex_type(const DexFile *file, Reader *from, uint32_t index); // A field descriptor, or "V".
// As a Link spells it. The type must be a class or an array.
Symbol dex_class_name(const DexFile *file, Reader *from, uint32_t index);
Symbol dex_proto(const DexFile *file, Reader *from, uint32_t index); // A method descriptor.
// `table` is that of strings, types, fields or methods. Dex does not say which methods are an
// interface's, so all are LINK_METHOD.
const Link *dex_link(const DexFile *file, Reader *from, DexTable table, uint32_t index);

#endif
