// What a jar repeats that a dex file shares. Each class file has a constant pool of its own, so a
// name that a hundred classes use is stored a hundred times. A dex file stores it once.
#ifndef SIM_INSPECT_REPEATS_H
#define SIM_INSPECT_REPEATS_H

#include "runtime/classes/class_table.h"

// The classes are from class files.
void text_add_repeats(Text *text, ClassTable *table, const Class *const *classes, size_t count);

#endif
