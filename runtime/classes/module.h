// Which of the JDK's modules a class is in. Modules are only named here, for reflection and for
// messages: what a program may link to is decided in access.h.
#ifndef RUNTIME_CLASSES_MODULE_H
#define RUNTIME_CLASSES_MODULE_H

#include "runtime/classes/class.h"

// NULL for a class of the program, which is in the unnamed module.
const char *class_module_name(const Class *class);

#endif
