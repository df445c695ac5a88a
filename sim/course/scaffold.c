#include "sim/course/scaffold.h"

#include "sim/files.h"

static bool is_free(Arena *arena, const char *folder, Error *error)
{
    Strings names = {0};
    if (path_is_folder(folder))
        folder_list(arena, folder, 1, &names, error);
    if (names.count > 0 || path_is_file(folder))
        error_set(error, "%s is there already; name a new folder for the lesson", folder);
    VECTOR_FREE(&names);
    return !error->failed;
}

bool lesson_scaffold(const char *folder, Error *error)
{
    // The Lua language server reads the API's types from any file in the folder.
    static const char *const files[] = {"lessons/template/lesson.lua", "lessons/template/Sum.java",
                                        "lessons/twinvm.lua"};
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(files) && (i > 0 || is_free(&arena, folder, error)); i++) {
        size_t size = 0;
        const uint8_t *bytes = file_load(&arena, installed_path(&arena, files[i]), &size, error);
        if (bytes == NULL ||
            !file_write(path_join(&arena, folder, path_base(files[i])), bytes, size, error))
            break;
    }
    arena_free(&arena);
    return !error->failed;
}
