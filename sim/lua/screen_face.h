// Takes a lesson on the full screen: its card above, and one of the live views below.
#ifndef SIM_LUA_SCREEN_FACE_H
#define SIM_LUA_SCREEN_FACE_H

#include "heap-viz/terminal.h"
#include "sim/lua/lesson.h"

LessonEnd lesson_play(Terminal *terminal, const char *path, Error *error);

#endif
