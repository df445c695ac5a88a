// Translates verified JVM code into Dalvik code that does the same things in the same order.
// docs/translator.md gives the plan, and translate.c the passes.
#ifndef TRANSLATE_TRANSLATE_H
#define TRANSLATE_TRANSLATE_H

#include "runtime/classes/class_table.h"
#include "runtime/code/code.h"

// The result is encoded, verified, and in the table's arena.
const Code *translate_method(ClassTable *table, const Code *jvm_code, Error *error);

#endif
