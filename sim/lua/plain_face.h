// Takes a lesson in lines of text on stdin and stdout, for a screen reader or a pipe.
#ifndef SIM_LUA_PLAIN_FACE_H
#define SIM_LUA_PLAIN_FACE_H

#include "sim/lua/lesson.h"

LessonEnd lesson_play_plain(const char *path, Error *error);

#endif
