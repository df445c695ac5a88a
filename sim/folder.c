#include "sim/folder.h"

#include "sim/files.h"

#include <string.h>
#include <sys/stat.h>

struct Folder {
    const char *path;
    Arena arena;
    VECTOR(HostFile) files; // A folder comes before what it holds.
    uint64_t size_bytes;
};

static void read_entry(Folder *folder, const char *entry, Error *error)
{
    const char *path = path_join(&folder->arena, folder->path, entry);
    struct stat status;
    if (lstat(path, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return;
    HostFile file = {.is_folder = S_ISDIR(status.st_mode)};
    file.path = arena_printf(&folder->arena, "%.*s", (int)strlen(entry) - file.is_folder, entry);
    folder->size_bytes += file.is_folder ? 0 : (uint64_t)status.st_size;
    if (folder->size_bytes > MAX_FOLDER_BYTES)
        error_set(error, "--files: %s holds more than %d MB", folder->path, MAX_FOLDER_BYTES >> 20);
    else if (!file.is_folder)
        file.bytes = file_load(&folder->arena, path, &file.size, error);
    VECTOR_PUSH(&folder->files, file);
}

Folder *folder_open(const char *path, MachineOptions *options, Error *error)
{
    Folder *folder = allocate(1, sizeof *folder);
    folder->path = path;
    Strings entries = {0};
    folder_list(&folder->arena, path, MAX_FOLDER_DEPTH, &entries, error);
    for (size_t i = 0; i < entries.count && !error->failed; i++)
        read_entry(folder, entries.items[i], error);
    VECTOR_FREE(&entries);
    if (error->failed) {
        folder_close(folder);
        return NULL;
    }
    options->has_files = true;
    options->files = folder->files.items;
    options->file_count = (uint32_t)folder->files.count;
    return folder;
}

void folder_close(Folder *folder)
{
    if (folder == NULL)
        return;
    VECTOR_FREE(&folder->files);
    arena_free(&folder->arena);
    free(folder);
}
