// Writes classes as one dex file, as Android's dx and d8 do.
#ifndef TRANSLATE_DEX_DEX_WRITER_H
#define TRANSLATE_DEX_DEX_WRITER_H

#include "runtime/classes/class_table.h"

// Replaces the contents of `out`. The file also holds the classes that were generated for these
// classes' call sites. It is of version 035, or 037 where an interface's methods have code.
bool dex_write(ClassTable *table, const Class *const *classes, size_t count, Text *out,
               Error *error);

#endif
