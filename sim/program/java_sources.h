// Adds Java sources to a build, and gives each copy the name that javac expects, whatever the
// student called the file and wherever they put it.
#ifndef SIM_PROGRAM_JAVA_SOURCES_H
#define SIM_PROGRAM_JAVA_SOURCES_H

#include "sim/program/build.h"

// Adds one source for the command line.
bool java_add_source(Build *build, const char *path, const char *encoding, Error *error);
// The same for the sources in a project's folder, but for its tests, whose libraries we lack.
bool java_add_project(Build *build, const char *project, Strings paths, const char *encoding,
                      Error *error);
// Adds one that javac will read only if it needs to. If it cannot be added, javac will say so then.
void java_add_neighbour(Build *build, const char *path, const char *encoding);

// That of "Main" in Main.java, and in its copies "Main (1).java" and "Main-2.java".
int first_word_length(const char *file);

// Where the packages of `class_name` start, if its file lies in `folder`: "src/a/b" and "a/b/Main"
// give "src". A folder that does not match the package is its own root.
const char *package_root(Arena *arena, const char *folder, const char *class_name);

#endif
