// Starts a teacher's own lesson, from lessons/template/.
#ifndef SIM_COURSE_SCAFFOLD_H
#define SIM_COURSE_SCAFFOLD_H

#include "runtime/base/error.h"

// The folder must be new or empty.
bool lesson_scaffold(const char *folder, Error *error);

#endif
