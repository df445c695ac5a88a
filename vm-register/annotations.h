// What a class file keeps in attributes (nesting, generic signatures, `throws`), a dex file keeps
// in annotations of the package dalvik.annotation. This reads those, and passes over all others.
#ifndef VM_REGISTER_ANNOTATIONS_H
#define VM_REGISTER_ANNOTATIONS_H

#include "vm-register/dex_file.h"

// `directory` is at the class's annotations_directory_item. Its members have been read.
bool dex_read_annotations(const DexFile *file, Reader *directory, Class *class);

#endif
