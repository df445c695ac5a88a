#include "sim/course/progress.h"

#include "sim/course/state.h"

#include <jansson.h>
#include <string.h>

enum { PROGRESS_FORMAT = 1 };

static bool unpack_entry(json_t *entry, Progress *progress)
{
    int step = 0, has_finished = 0;
    if (json_unpack(entry, "{s:i, s:b}", "step", &step, "finished", &has_finished) != 0 || step < 0)
        return false;
    *progress = (Progress){(uint32_t)step, has_finished != 0};
    return true;
}

static bool is_sound(json_t *root)
{
    json_t *lessons = json_object_get(root, "lessons"), *entry = NULL;
    const char *key = NULL;
    json_object_foreach(lessons, key, entry)
    {
        if (!unpack_entry(entry, &(Progress){0}))
            return false;
    }
    return json_is_object(lessons) &&
           json_integer_value(json_object_get(root, "format")) == PROGRESS_FORMAT;
}

// What the file holds, or else a new start. NULL when the file must be left alone.
static json_t *load(Arena *arena, const char *path, Text *notices, Error *error)
{
    Text text = {0};
    if (path_is_file(path) && file_read_text(path, &text, error)) {
        json_t *root = json_loadb(text_string(&text), text.length, 0, NULL);
        text_free(&text);
        if (is_sound(root))
            return root;
        if (json_integer_value(json_object_get(root, "format")) > PROGRESS_FORMAT)
            error_set(error, "%s is from a newer twinvm", path);
        else
            state_set_aside(path, arena_printf(arena, "%s was damaged", path), notices, error);
        json_decref(root);
    }
    text_free(&text);
    return error->failed ? NULL : json_pack("{s:i, s:{}}", "format", PROGRESS_FORMAT, "lessons");
}

static void save(json_t *root, const char *path, const char *key, Progress progress, Error *error)
{
    json_object_set_new(
        json_object_get(root, "lessons"), key,
        json_pack("{s:i, s:b}", "step", (int)progress.step, "finished", progress.has_finished));
    char *text = json_dumps(root, JSON_INDENT(2) | JSON_SORT_KEYS);
    if (text != NULL)
        file_write(path, text, strlen(text), error);
    free(text);
}

// Gives the entry as it was, and replaces it if there is a `change`.
static Progress visit(const char *key, const Progress *change, Text *notices)
{
    Arena arena = {0};
    Error error = {0};
    Progress found = {0};
    const char *path = state_path(&arena, "progress.json");
    if (path != NULL && (change != NULL || path_is_file(path))) {
        int lock = state_lock();
        json_t *root = load(&arena, path, notices, &error);
        unpack_entry(json_object_get(json_object_get(root, "lessons"), key), &found);
        if (root != NULL && change != NULL)
            save(root, path, key,
                 (Progress){change->step, change->has_finished || found.has_finished}, &error);
        json_decref(root);
        state_unlock(lock);
    }
    if (error.failed && strstr(text_string(notices), error.message) == NULL)
        text_printf(notices, "Progress is not saved: %s.\n", error.message);
    arena_free(&arena);
    return found;
}

Progress progress_read(const char *key, Text *notices)
{
    return visit(key, NULL, notices);
}

void progress_write(const char *key, Progress progress, Text *notices)
{
    visit(key, &progress, notices);
}
