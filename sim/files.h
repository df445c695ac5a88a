// The host's files and folders, and where twinvm keeps its own. Errors name the path.
#ifndef SIM_FILES_H
#define SIM_FILES_H

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/base/vector.h"

enum { MAX_FILE_BYTES = 256 << 20, MAX_FOLDER_FILES = 100000, MAX_FOLDER_DEPTH = 64 };

// Adds a file's bytes to `contents`.
bool file_read(const char *path, Text *contents, Error *error);
// The same for text, which may have a byte-order mark and CRLF: both are taken out.
bool file_read_text(const char *path, Text *contents, Error *error);
// The bytes, and then a NUL, in an arena. NULL on failure.
const uint8_t *file_load(Arena *arena, const char *path, size_t *size, Error *error);
// A reader sees the old file or the new one, never a part. Makes the folders on the way.
bool file_write(const char *path, const void *bytes, size_t size, Error *error);
bool write_all(int file, const void *bytes, size_t size); // Sets errno.

// Both take text that ends in NUL.
size_t byte_order_mark_size(const char *text);
void text_add_plain_lines(Text *text, const char *bytes, size_t size);

uint64_t path_size_bytes(const char *path); // 0 if there is no such file.
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
bool path_has_suffix(const char *path, const char *suffix); // In either case.
const char *path_base(const char *path);                    // "a/b.java" gives "b.java".
char *path_folder(Arena *arena, const char *path);          // "a", or "." where there is none.
char *path_stem(Arena *arena, const char *path);            // "b"
char *path_join(Arena *arena, const char *folder, const char *name);
char *path_absolute(Arena *arena, const char *path);
char *path_of_command(Arena *arena, const char *name); // As a shell finds it, or NULL.
PRINTF_LIKE(2) char *arena_printf(Arena *arena, const char *format, ...);

typedef VECTOR(const char *) Strings;
void strings_sort(Strings *strings); // And drops repeats.
Strings strings_split(Arena *arena, const char *string, const char *separators);

// Adds the files and folders in a folder, down to `depth` levels, sorted, relative to it. A
// folder's name ends in '/'. Links to folders are not followed.
bool folder_list(Arena *arena, const char *folder, uint32_t depth, Strings *entries, Error *error);
bool folder_make(const char *path, Error *error); // With its parents.
// A new, private one under $TMPDIR. NULL on failure.
char *folder_make_temporary(Arena *arena, Error *error);
void folder_remove(const char *path); // With all that it holds.

// What the build made, found from where this binary is: "library.bin", "lessons",
// "lessons/examples/Sum.java".
char *installed_path(Arena *arena, const char *name);
void installed_set_home(const char *command); // From argv[0].

#endif
