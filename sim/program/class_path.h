// Owns the places where a program's classes are sought, in order.
#ifndef SIM_PROGRAM_CLASS_PATH_H
#define SIM_PROGRAM_CLASS_PATH_H

#include "runtime/classes/class_table.h"
#include "sim/program/cache.h"

typedef struct {
    ClassTable *table;
    VECTOR(struct ClassPlace) places;
    Strings names;      // Of the classes that are the program's whether it uses them or not.
    bool has_unlisted;  // Some place may hold classes that `names` leaves out.
    uint64_t dex_bytes; // Of all its dex files.
} ClassPath;

// Returns the class's name, which is read from the file. The bytes must outlive the table.
Symbol class_path_add_class(ClassPath *path, Blob file, Error *error);
bool class_path_add_dex(ClassPath *path, Blob file, Error *error);
// The root of a tree of packages. Nothing is read until it is needed.
void class_path_add_folder(ClassPath *path, const char *folder);
// A jar or an apk. `manifest`, unless it is NULL, gets the jar's manifest if it has one.
bool class_path_add_jar(ClassPath *path, const char *jar, bool is_listed, Text *manifest,
                        Error *error);
void class_path_free(ClassPath *path);

// For ClassSources.read_own_class, with a ClassPath as the context.
Class *class_path_read(void *context, ClassTable *table, Symbol name, Error *error);

#endif
