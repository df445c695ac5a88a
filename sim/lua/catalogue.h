// The lessons that come with twinvm. Each is lessons/NN-NAME/lesson.lua, with its Java beside it.
#ifndef SIM_LUA_CATALOGUE_H
#define SIM_LUA_CATALOGUE_H

#include "sim/files.h"

typedef struct {
    const char *name; // "twenty-plus-seven"
    const char *path;
    const char *title, *summary; // Of one that cannot be read, the name and the reason.
} LessonEntry;

// Starts as {0}.
typedef struct {
    Arena arena;
    VECTOR(LessonEntry) entries; // In the order of the course.
} Catalogue;

void catalogue_read(Catalogue *catalogue);
void catalogue_free(Catalogue *catalogue);

// The file for what a user typed: a lesson's name or number, a .lua file, or a lesson's folder.
const char *catalogue_find(Arena *arena, const char *name, Error *error);

#endif
