// The JVM locks a synchronized method's object by itself. Dalvik does not: the method's code must.
#ifndef TRANSLATE_DEX_SYNCHRONIZED_H
#define TRANSLATE_DEX_SYNCHRONIZED_H

#include "runtime/classes/class_table.h"
#include "runtime/code/code.h"

// Makes the code lock as it starts, and unlock however it ends. It must then be encoded again.
bool dex_add_locking(ClassTable *table, Arena *arena, Code *code, Error *error);

#endif
