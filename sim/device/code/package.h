// An app's code: the classes of one Java package, verified as they are installed.
#ifndef SIM_DEVICE_CODE_PACKAGE_H
#define SIM_DEVICE_CODE_PACKAGE_H

#include "sim/program/program.h"

typedef struct {
    const Code *verified;
    const Code *installed; // What runs: the same, or dexopt's rewriting of it.
    uint32_t quickened;    // Instructions.
} PackageMethod;

typedef struct {
    PackageMethod *methods;
    uint32_t method_count;
    uint32_t instructions, quickened, code_bytes;
    const char *refusal; // Why it cannot be installed, or NULL.
} Package;

// The package that holds `member`. From here on, every machine of the program runs its installed
// code, so this is done once, before any of it has run. It lives as long as the program.
const Package *package_install(Program *program, const Class *member, bool quickens);

#endif
