// The rules of Dalvik bytecode, for the engine in runtime/code/type_flow.h. Code that passes cannot
// mistake a number for a reference, or reach outside its registers.
#ifndef VM_REGISTER_VERIFY_H
#define VM_REGISTER_VERIFY_H

#include "runtime/code/type_flow.h"

// This also gives array data the `hint` of its elements and, in code from a dex file, each constant
// that of its first use.
bool register_verify(ClassTable *table, Code *code, Error *error);

#endif
