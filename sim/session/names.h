// Matches the names that people type. They may leave out a class's package, and the classes around
// a nested one, and they may write its $ as a dot.
#ifndef SIM_SESSION_NAMES_H
#define SIM_SESSION_NAMES_H

#include "runtime/base/text.h"
#include "runtime/classes/class.h"

// `scratch` is overwritten.
bool class_is_named(const Class *class, const char *name, size_t length, Text *scratch);
// "sum" or "Sum.sum".
bool method_is_named(const Method *method, const char *name);

#endif
