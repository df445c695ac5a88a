#include "sim/menu/preview.h"

#include "sim/files.h"

#include <string.h>

enum { MAX_PREVIEW_LINES = 99 };

Preview preview_read(Arena *arena, const char *path)
{
    Text contents = {0};
    Error error = {0};
    file_read_text(path, &contents, &error);
    char *rest = arena_string(arena, text_string(&contents));
    text_free(&contents);
    const char **lines = arena_allocate(arena, MAX_PREVIEW_LINES, sizeof *lines);
    Preview preview = {"",
                       {.title = path_base(path),
                        .trail = "",
                        .message = arena_string(arena, error.message),
                        .lines = lines,
                        .is_java = path_has_suffix(path, ".java")}};
    SourcePane *source = &preview.source;
    while (rest != NULL && source->line_count < MAX_PREVIEW_LINES) {
        const char *line = strsep(&rest, "\n");
        if (source->line_count == 0 && strncmp(line, "// ", 3) == 0)
            preview.comment = arena_printf(arena, "%s%s ", preview.comment, line + 3);
        else
            lines[source->line_count++] = line;
    }
    return preview;
}
