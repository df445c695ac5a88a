#include "sim/lua/catalogue.h"

#include "sim/lua/lesson.h"

#include <string.h>

static const char lesson_file[] = "lesson.lua";

// Finds the files, and reads none.
static void list_lessons(Catalogue *catalogue)
{
    Arena *arena = &catalogue->arena;
    const char *root = installed_path(arena, "lessons");
    Strings folders = {0};
    folder_list(arena, root, 1, &folders, &(Error){0});
    VECTOR_FOR_EACH (folder, &folders) {
        const char *path = arena_printf(arena, "%s/%s%s", root, *folder, lesson_file);
        const char *name = *folder + strspn(*folder, "0123456789");
        name += *name == '-';
        if (path_is_file(path))
            VECTOR_PUSH(&catalogue->entries,
                        (LessonEntry){arena_printf(arena, "%.*s", (int)strlen(name) - 1, name),
                                      .path = path});
    }
    VECTOR_FREE(&folders);
}

void catalogue_read(Catalogue *catalogue)
{
    list_lessons(catalogue);
    VECTOR_FOR_EACH (entry, &catalogue->entries) {
        Error error = {0};
        if (!lesson_describe(entry->path, &catalogue->arena, &entry->title, &entry->summary,
                             &error)) {
            entry->title = entry->name;
            entry->summary = arena_string(&catalogue->arena, error.message);
        }
    }
}

void catalogue_free(Catalogue *catalogue)
{
    VECTOR_FREE(&catalogue->entries);
    arena_free(&catalogue->arena);
}

static const char *find_built_in(Arena *arena, const char *name)
{
    Catalogue catalogue = {0};
    list_lessons(&catalogue);
    uint64_t number = 0;
    parse_count(name, "", &number, &(Error){0});
    const char *path = NULL;
    for (size_t i = 0; i < catalogue.entries.count; i++)
        if (i + 1 == number || strcmp(catalogue.entries.items[i].name, name) == 0)
            path = arena_string(arena, catalogue.entries.items[i].path);
    catalogue_free(&catalogue);
    return path;
}

const char *catalogue_find(Arena *arena, const char *name, Error *error)
{
    if (path_has_suffix(name, ".lua"))
        return name;
    const char *path = find_built_in(arena, name);
    if (path == NULL)
        path = arena_printf(arena, "%s/%s", name, lesson_file);
    if (path_is_file(path))
        return path;
    error_set(error, "there is no lesson \"%s\"; `twinvm lesson --list` names them", name);
    return NULL;
}
