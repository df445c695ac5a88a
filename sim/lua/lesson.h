// Runs a lesson: a Lua file that returns its title and a list of steps. See docs/lua.md.
//
// Nothing of a lesson is ever undone. To go back a step, the file is run again from its beginning,
// unseen and with the right answers, up to that step.
#ifndef SIM_LUA_LESSON_H
#define SIM_LUA_LESSON_H

#include "sim/lua/face.h"

typedef enum {
    LESSON_FINISHED,
    LESSON_LEFT,   // By REPLY_QUIT.
    LESSON_FAILED, // The error names the file and the line.
} LessonEnd;

LessonEnd lesson_run(const char *path, Face face, Error *error);

// Reads the title and the summary into the arena, and runs no step.
bool lesson_describe(const char *path, Arena *arena, const char **title, const char **summary,
                     Error *error);

#endif
