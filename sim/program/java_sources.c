#include "sim/program/java_sources.h"

#include "sim/program/java_tokens.h"

#include <string.h>

// "a/b" for the tokens of a.b, and "" where there are none.
static const char *dotted_path(Arena *arena, const Token *token)
{
    const char *path = "";
    for (; token->kind == TOKEN_WORD; token += 2) {
        path = path_join(arena, path, token_text(arena, token));
        if (!token_is(token + 1, "."))
            break;
    }
    return path;
}

int first_word_length(const char *file)
{
    return (int)strcspn(file, " (-.");
}

typedef struct {
    const char *package; // "" for none.
    const char *chief;   // The public class, or else the one of the file's name, or else the first.
    bool chief_names_file;
} Declarations;

static Declarations find_declarations(Arena *arena, const Input *input)
{
    Declarations found = {.package = ""};
    const char *base = path_base(input->path);
    const char *word = arena_printf(arena, "%.*s", first_word_length(base), base);
    bool is_public = false;
    Tokens tokens = java_tokens((const char *)input->copy.bytes);
    VECTOR_FOR_EACH (token, &tokens) {
        if (token->depth > 0)
            continue;
        if (token_is(token, "package"))
            found.package = dotted_path(arena, token + 1);
        is_public |= token_is(token, "public");
        if (!token_declares_type(token))
            continue;
        bool names_file = is_public || token_is(token + 1, word);
        if (names_file || found.chief == NULL)
            found.chief = token_text(arena, token + 1);
        found.chief_names_file |= names_file;
        if (is_public)
            break;
    }
    VECTOR_FREE(&tokens);
    return found;
}

// javac wants a public class in a file of its name, and every file in its package's folder.
static void name_copy(Arena *arena, Input *input, size_t number)
{
    Declarations found = find_declarations(arena, input);
    const char *stem = path_stem(arena, input->path);
    // A zip from Windows may leave names in any encoding, and javac could not open such a file.
    if (first_line_not_utf8(stem, strlen(stem)) != 0)
        stem = arena_printf(arena, "Source%zu", number);
    const char *file = arena_printf(arena, "%s.java", found.chief_names_file ? found.chief : stem);
    input->copy.name = path_join(arena, found.package, file);
    input->class_name = path_join(arena, found.package, found.chief == NULL ? stem : found.chief);
}

static bool read_source(Build *build, Input *input, const char *encoding, Error *error)
{
    if (!build_read_source(build, input->path, encoding, &input->copy, error))
        return false;
    name_copy(build->arena, input, build->inputs.count);
    return true;
}

static bool add_input(Build *build, Input input, Error *error)
{
    const Input *rival = build_find_input(build, input.copy.name);
    if (rival != NULL)
        return error_set(error, "%s and %s are both %s; name the one to run", rival->path,
                         input.path, input.copy.name);
    VECTOR_PUSH(&build->inputs, input);
    return true;
}

bool java_add_source(Build *build, const char *path, const char *encoding, Error *error)
{
    Input input = {.role = INPUT_NAMED, .path = path};
    return read_source(build, &input, encoding, error) && add_input(build, input, error);
}

void java_add_neighbour(Build *build, const char *path, const char *encoding)
{
    Input input = {.role = INPUT_NEIGHBOUR, .path = path};
    if (read_source(build, &input, encoding, &(Error){0}))
        add_input(build, input, &(Error){0});
}

static bool imports_test_library(const char *source)
{
    Tokens tokens = java_tokens(source);
    bool is_found = false;
    VECTOR_FOR_EACH (token, &tokens) {
        if (!token_is(token, "import"))
            continue;
        const Token *name = token + 1 + token_is(token + 1, "static");
        if (token_is(name, "org") && token_is(name + 1, "."))
            name += 2;
        is_found |= token_is(name, "junit testng");
    }
    VECTOR_FREE(&tokens);
    return is_found;
}

// Maven keeps tests under src/test/, and other IDEs under test/ or among the sources. But many a
// student's whole program is in a package called `test`.
static bool is_test(Arena *arena, const char *project, const Input *input)
{
    const char *inside = input->path + strlen(path_join(arena, project, ""));
    bool is_among_tests = strstr(arena_printf(arena, "/%s", inside), "/src/test/") != NULL ||
                          string_starts_with(inside, "test/");
    return (is_among_tests && !string_starts_with(input->class_name, "test/")) ||
           imports_test_library((const char *)input->copy.bytes);
}

bool java_add_project(Build *build, const char *project, Strings paths, const char *encoding,
                      Error *error)
{
    VECTOR_FOR_EACH (path, &paths) {
        Input input = {.role = INPUT_NAMED, .path = *path};
        if (!read_source(build, &input, encoding, error) ||
            (!is_test(build->arena, project, &input) && !add_input(build, input, error)))
            return false;
    }
    bool has_only_tests = build->inputs.count == 0;
    for (size_t i = 0; has_only_tests && i < paths.count && !error->failed; i++)
        java_add_source(build, paths.items[i], encoding, error);
    return !error->failed;
}

const char *package_root(Arena *arena, const char *folder, const char *class_name)
{
    if (strchr(class_name, '/') == NULL)
        return folder;
    const char *ending = arena_printf(arena, "/%s", path_folder(arena, class_name));
    // As the user spelled it if that is enough, so that messages spell it their way.
    const char *whole = arena_printf(arena, "./%s", folder) + (folder[0] == '/' ? 2 : 0);
    if (!path_has_suffix(whole, ending))
        whole = path_absolute(arena, folder);
    if (!path_has_suffix(whole, ending))
        return folder;
    const char *root = arena_printf(arena, "%.*s", (int)(strlen(whole) - strlen(ending)), whole);
    if (string_starts_with(root, "./"))
        return root + strlen("./");
    return *root == '\0' ? "/" : root;
}
