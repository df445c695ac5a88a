#include "sim/program/build.h"

#include "runtime/base/safe_text.h"
#include "sim/program/process.h"

#include <iconv.h>
#include <sha2.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SOURCE_BYTES = 16 << 20 };

// A tool runs in a folder that holds these two.
#define COPIES "twinvm-in"
#define OUTPUTS "twinvm-out"

typedef struct {
    const char *name, *package, *flags;
} ToolInfo;

static const ToolInfo tools[] = {
    // -proc:none: an annotation processor would be the student's code, running outside the VM.
    [TOOL_JAVAC] = {"javac", "default-jdk-headless",
                    "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Xss16m "
                    "-J-Xshare:auto -J-Xlog:disable -g -proc:none -encoding UTF-8 -Xprefer:source "
                    "-sourcepath " COPIES " -d " OUTPUTS},
    [TOOL_JASMIN] = {"jasmin", "jasmin-sable", "-g -d " OUTPUTS},
    [TOOL_SMALI] = {"smali", "libsmali-java", "assemble --api 28 -o " OUTPUTS "/classes.dex"},
};

static bool convert(const char *path, const char *encoding, Text *text, Error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1)
        return error_set(error, "--encoding: \"%s\" is not a known encoding", encoding);
    size_t left = text->length, room = 4 * left;
    char *converted = allocate(room + 1, 1), *from = text->bytes, *to = converted;
    if (left > 0 && iconv(converter, &from, &left, &to, &room) == (size_t)-1)
        error_set(error, "%s: byte %zu is not good %s", path, text->length - left, encoding);
    iconv_close(converter);
    text_clear(text);
    text_add_bytes(text, converted, (size_t)(to - converted));
    free(converted);
    return !error->failed;
}

bool build_read_source(Build *build, const char *path, const char *encoding, Blob *text,
                       Error *error)
{
    if (path_size_bytes(path) > MAX_SOURCE_BYTES)
        return error_set(error, "%s: a source may have at most %d MB", path,
                         MAX_SOURCE_BYTES >> 20);
    Text raw = {0}, plain = {0};
    if (file_read(path, &raw, error) &&
        (encoding == NULL || convert(path, encoding, &raw, error))) {
        text_add_plain_lines(&plain, text_string(&raw), raw.length);
        // Without it, jasmin reads on until it has run out of memory.
        if (plain.length == 0 || plain.bytes[plain.length - 1] != '\n')
            text_add_char(&plain, '\n');
        text->bytes = arena_copy(build->arena, plain.bytes, plain.length + 1, 1);
        text->size = plain.length;
    }
    text_free(&raw);
    text_free(&plain);
    return !error->failed;
}

const Input *build_find_input(const Build *build, const char *copy_name)
{
    VECTOR_FOR_EACH (input, &build->inputs)
        if (strcmp(input->copy.name, copy_name) == 0)
            return input;
    return NULL;
}

static const char *key_of(const Build *build)
{
    Text all = {0};
    text_printf(&all, "%u %s", build->jdk_version, tools[build->tool].flags);
    VECTOR_FOR_EACH (input, &build->inputs) {
        text_add_char(&all, (char)input->role);
        text_add_blob(&all, input->copy);
    }
    char *key = arena_allocate(build->arena, SHA256_DIGEST_STRING_LENGTH, 1);
    SHA256Data((const uint8_t *)all.bytes, all.length, key);
    text_free(&all);
    return key;
}

static const char *copy_path(const Build *build, const Input *input)
{
    return path_join(build->arena, COPIES, input->copy.name);
}

// The javac of the library's own JDK comes first, since it knows the same classes.
static const char *find_tool(const Build *build, Error *error)
{
    const ToolInfo *tool = &tools[build->tool];
    const char *path = arena_printf(build->arena, "%s/bin/%s", build->jdk_home, tool->name);
    if (build->tool != TOOL_JAVAC || access(path, X_OK) != 0)
        path = path_of_command(build->arena, tool->name);
    if (path == NULL)
        error_set(error,
                  "%s is needed for this, and is not on the PATH (on Debian: apt install %s)",
                  tool->name, tool->package);
    return path;
}

static void add_javac_words(const Build *build, Strings *words)
{
    const char *archive = path_absolute(build->arena, installed_path(build->arena, "javac.jsa"));
    if (path_is_file(archive))
        VECTOR_PUSH(words, arena_printf(build->arena, "-J-XX:SharedArchiveFile=%s", archive));
    const char *class_path = COPIES;
    VECTOR_FOR_EACH (input, &build->inputs)
        if (input->role == INPUT_JAR)
            class_path = arena_printf(build->arena, "%s:%s", class_path, copy_path(build, input));
    VECTOR_PUSH(words, "-cp");
    VECTOR_PUSH(words, class_path);
}

static bool run_tool(const Build *build, const char *tool, const char *folder, Text *said,
                     Error *error)
{
    Strings words = strings_split(
        build->arena, arena_printf(build->arena, "- %s", tools[build->tool].flags), " ");
    words.items[0] = tool;
    if (build->tool == TOOL_JAVAC)
        add_javac_words(build, &words);
    VECTOR_FOR_EACH (input, &build->inputs)
        if (input->role == INPUT_NAMED)
            VECTOR_PUSH(&words, copy_path(build, input));
    VECTOR_PUSH(&words, NULL);
    bool succeeded = process_run(words.items, folder, said, error);
    VECTOR_FREE(&words);
    return succeeded;
}

static bool write_copies(const Build *build, const char *folder, Error *error)
{
    VECTOR_FOR_EACH (input, &build->inputs) {
        const char *path = path_join(build->arena, folder, copy_path(build, input));
        if (!file_write(path, input->copy.bytes, input->copy.size, error))
            return false;
    }
    return folder_make(path_join(build->arena, folder, OUTPUTS), error);
}

static bool read_outputs(Build *build, const char *folder, Error *error)
{
    Strings names = {0};
    folder_list(build->arena, folder, UINT32_MAX, &names, error);
    VECTOR_FOR_EACH (name, &names) {
        if (path_has_suffix(*name, "/"))
            continue;
        Blob file = {.name = *name};
        file.bytes =
            file_load(build->arena, path_join(build->arena, folder, *name), &file.size, error);
        VECTOR_PUSH(&build->outputs, file);
    }
    VECTOR_FREE(&names);
    if (build->outputs.count == 0)
        error_set(error, "%s declares no class", build->title);
    return !error->failed;
}

static const char *shown_path(const Input *input)
{
    return input->path == NULL ? input->copy.name : input->path;
}

static const Input *input_named_at(const Build *build, const char *text)
{
    VECTOR_FOR_EACH (input, &build->inputs)
        if (string_starts_with(text, input->copy.name))
            return input;
    return NULL;
}

// The tool has spoken of the copies, and the user knows only the originals.
static void add_with_users_paths(Text *messages, const Build *build, const char *said)
{
    for (const char *copy; (copy = strstr(said, COPIES "/")) != NULL;) {
        text_add_bytes(messages, said, (size_t)(copy - said));
        said = copy + strlen(COPIES "/");
        const Input *input = input_named_at(build, said);
        if (input != NULL) {
            text_add(messages, shown_path(input));
            said += strlen(input->copy.name);
        }
    }
    text_add(messages, said);
}

// jasmin follows a syntax error with a stack trace of its own, which is no help to a student.
static void drop_stack_traces(Text *said)
{
    for (char *line; (line = strstr(text_string(said), "\n\tat ")) != NULL;) {
        size_t length = 1 + strcspn(line + 1, "\n");
        memmove(line, line + length, strlen(line + length) + 1);
        said->length -= length;
    }
}

static bool check_encoding(const Input *input, Error *error)
{
    const char *at = (const char *)input->copy.bytes, *end = at + input->copy.size;
    for (uint32_t line = 1; at < end;) {
        const char *start = at;
        uint32_t code_point = utf8_next(&at, end);
        line += code_point == '\n';
        if (code_point == 0 || (code_point == NOT_A_CODE_POINT && at == start + 1))
            return error_set(error,
                             "%s:%u: this is not UTF-8; name its encoding, as in --encoding "
                             "windows-1252, GBK or UTF-16",
                             shown_path(input), line);
    }
    return true;
}

// A neighbour's encoding matters only if the tool has read it and complained.
static bool check_encodings(const Build *build, const char *said, Error *error)
{
    VECTOR_FOR_EACH (input, &build->inputs) {
        bool is_read =
            input->role == INPUT_NAMED ||
            (input->role == INPUT_NEIGHBOUR && strstr(said, copy_path(build, input)) != NULL);
        if (is_read && !check_encoding(input, error))
            return false;
    }
    return true;
}

// Both assemblers exit with 0 after an error, so for them any word is a failure.
static bool has_complained(const Build *build, const Text *said)
{
    return build->tool != TOOL_JAVAC && said->length > 0;
}

static bool build_in(Build *build, const char *tool, const char *folder, Text *messages,
                     Error *error)
{
    Text said = {0};
    bool is_built = write_copies(build, folder, error) &&
                    run_tool(build, tool, folder, &said, error) && !has_complained(build, &said);
    if (!error->failed && check_encodings(build, text_string(&said), error) && !is_built) {
        if (build->tool == TOOL_JASMIN)
            drop_stack_traces(&said);
        add_with_users_paths(messages, build, text_string(&said));
        error_set(error, "%s could not compile %s", tools[build->tool].name, build->title);
    }
    text_free(&said);
    return !error->failed && read_outputs(build, path_join(build->arena, folder, OUTPUTS), error);
}

bool build_run(Build *build, Text *messages, Error *error)
{
    const char *key = key_of(build);
    if (cache_find(build->arena, key, &build->outputs))
        return true;
    const char *tool = check_encodings(build, "", error) ? find_tool(build, error) : NULL;
    if (tool == NULL)
        return false;
    const char *folder = folder_make_temporary(build->arena, error);
    if (folder == NULL)
        return false;
    bool is_built = build_in(build, tool, folder, messages, error);
    folder_remove(folder);
    if (is_built)
        cache_store(build->arena, key, &build->outputs);
    return is_built;
}
