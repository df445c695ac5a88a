// A core: what the runtime needs to know about an instruction set to run it and talk about it.
#ifndef RUNTIME_EXEC_CORE_H
#define RUNTIME_EXEC_CORE_H

#include "runtime/machine.h"

struct Core {
    CoreKind kind;
    const struct Interpreter *interpreter;
};

#endif
