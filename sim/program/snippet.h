// Makes a program of what follows -e: imports, methods and classes, then statements, then an
// expression whose value is printed. Any of them may be missing.
#ifndef SIM_PROGRAM_SNIPPET_H
#define SIM_PROGRAM_SNIPPET_H

#include "sim/program/build.h"

// Adds the source of the class Snippet to a build that has no other, and runs it.
bool snippet_build(Build *build, const char *snippet, Text *messages, Error *error);

#endif
