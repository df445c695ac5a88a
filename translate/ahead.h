// Translates whole classes before their methods are asked for, on every processor.
#ifndef TRANSLATE_AHEAD_H
#define TRANSLATE_AHEAD_H

#include "runtime/classes/class_table.h"

// This only saves time: class_table_code() gives the same code, or the same error, with or without
// it. No thread outlives the call.
void translate_ahead(ClassTable *table, const Class *const *classes, size_t count);

#endif
