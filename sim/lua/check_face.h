// Takes a lesson with no student, and reports on it as TAP: every question must accept the answer
// that the machine gave, and every task must be done by its solution.
#ifndef SIM_LUA_CHECK_FACE_H
#define SIM_LUA_CHECK_FACE_H

#include "sim/lua/lesson.h"

// Adds the report, and gives whether all is well.
bool lesson_check(const char *path, Text *tap);

#endif
