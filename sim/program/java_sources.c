#include "sim/program/java_sources.h"

#include "runtime/classes/symbol.h"
#include "sim/program/java_tokens.h"

#include <string.h>

static const char *token_text(Arena *arena, const Token *token)
{
    return arena_printf(arena, "%.*s", token->length, token->start);
}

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

// That of "Main" in Main.java, and in its copies "Main (1).java" and "Main-2.java".
static int first_word_length(const char *file)
{
    return (int)strcspn(file, " (-.");
}

// javac wants a public class in a file of its name, and every file in its package's folder.
static void name_copy(Arena *arena, Input *input, size_t number)
{
    const char *package = "", *file = path_stem(arena, input->path), *chief = NULL;
    const char *base = path_base(input->path);
    const char *word = arena_printf(arena, "%.*s", first_word_length(base), base);
    bool is_public = false;
    Tokens tokens = java_tokens((const char *)input->copy.bytes);
    VECTOR_FOR_EACH (token, &tokens) {
        if (token->depth > 0)
            continue;
        if (token_is(token, "package"))
            package = dotted_path(arena, token + 1);
        is_public |= token_is(token, "public");
        if (!token_declares_type(token))
            continue;
        if (is_public || token_is(token + 1, word))
            file = chief = token_text(arena, token + 1);
        else if (chief == NULL)
            chief = token_text(arena, token + 1);
        if (is_public)
            break;
    }
    VECTOR_FREE(&tokens);
    // A zip from Windows may leave names in any encoding, and javac could not open such a file.
    if (first_line_not_utf8(file, strlen(file)) != 0)
        file = chief != NULL ? chief : arena_printf(arena, "Empty%zu", number);
    input->copy.name = path_join(arena, package, arena_printf(arena, "%s.java", file));
    input->class_name = path_join(arena, package, chief == NULL ? file : chief);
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

// A folder in which a source may find other classes.
typedef struct {
    const char *path, *package;
    Strings files;
    Map settled; // The set of those that have been named.
    bool has_given_classes;
} Package;

typedef struct {
    Build *build;
    const char *encoding;
    Symbols symbols;
    Map words, seen; // Sets of symbols: every word of every source, and paths that are dealt with.
    VECTOR(Package) packages;
} Search;

// False when it was there already.
static bool set_add(Search *search, Map *set, const char *string)
{
    uintptr_t key = (uintptr_t)symbol_intern(&search->symbols, string);
    bool is_new = map_get(set, key) == NULL;
    map_put(set, key, search);
    return is_new;
}

static void add_package(Search *search, const char *path, const char *package)
{
    if (!set_add(search, &search->seen, path) || !path_is_folder(path))
        return;
    Package found = {.path = path, .package = package};
    folder_list(search->build->arena, path, 1, &found.files, &(Error){0});
    VECTOR_PUSH(&search->packages, found);
}

// Any a.b.c in the source may begin with a package, in an import or not.
static void add_dotted_packages(Search *search, const char *root, const Token *token)
{
    Arena *arena = search->build->arena;
    const char *package = "";
    for (; token->kind == TOKEN_WORD && token_is(token + 1, "."); token += 2) {
        package = path_join(arena, package, token_text(arena, token));
        add_package(search, path_join(arena, root, package), package);
    }
}

static void scan_source(Search *search, Input source)
{
    Arena *arena = search->build->arena;
    const char *folder = path_folder(arena, source.path);
    const char *root = package_root(arena, folder, source.class_name);
    set_add(search, &search->seen, source.path);
    add_package(search, folder, path_folder(arena, source.class_name));
    Tokens tokens = java_tokens((const char *)source.copy.bytes);
    VECTOR_FOR_EACH (token, &tokens) {
        if (token->kind != TOKEN_WORD)
            continue;
        set_add(search, &search->words, token_text(arena, token));
        if (token == tokens.items || !token_is(token - 1, "."))
            add_dotted_packages(search, root, token);
    }
    VECTOR_FREE(&tokens);
}

// True for a class file that stands alone, and is not just what an earlier javac left there.
static bool is_lone_class(Search *search, const Package *package, const char *file)
{
    Arena *arena = search->build->arena;
    if (!path_has_suffix(file, ".class"))
        return false;
    const char *source = arena_printf(arena, "%.*s.java", (int)strcspn(file, "$."), file);
    return !path_is_file(path_join(arena, package->path, source)) &&
           build_find_input(search->build, path_join(arena, package->package, source)) == NULL;
}

// We do not look into class files to see which others they need, so one brings all.
static void add_lone_classes(Search *search, Package *package)
{
    Arena *arena = search->build->arena;
    package->has_given_classes = true;
    VECTOR_FOR_EACH (file, &package->files) {
        Input input = {.role = INPUT_CLASS, .path = path_join(arena, package->path, *file)};
        if (!is_lone_class(search, package, *file) || !path_is_file(input.path))
            continue;
        input.copy.name = path_join(arena, package->package, *file);
        input.copy.bytes = file_load(arena, input.path, &input.copy.size, &(Error){0});
        if (input.copy.bytes != NULL)
            VECTOR_PUSH(&search->build->inputs, input);
    }
}

// A download called "Helper (1).java" stands in for Helper.java, unless that is there too.
static bool is_newly_named(Search *search, Package *package, const char *file)
{
    Arena *arena = search->build->arena;
    Symbol word = symbol_intern_bytes(&search->symbols, file, (size_t)first_word_length(file));
    if (map_get(&search->words, (uintptr_t)word) == NULL ||
        !set_add(search, &package->settled, file))
        return false;
    return file[strlen(word)] == '.' ||
           !path_is_file(path_join(arena, package->path, arena_printf(arena, "%s.java", word)));
}

// One that cannot be read may not be needed. If it is, javac will say so.
static void add_neighbour(Search *search, const char *path)
{
    Input input = {.role = INPUT_NEIGHBOUR, .path = path};
    if (read_source(search->build, &input, search->encoding, &(Error){0}))
        add_input(search->build, input, &(Error){0});
}

static void add_named_files(Search *search, Package *package)
{
    Arena *arena = search->build->arena;
    VECTOR_FOR_EACH (file, &package->files) {
        if (!is_newly_named(search, package, *file))
            continue;
        const char *path = path_join(arena, package->path, *file);
        if (!set_add(search, &search->seen, path) || !path_is_file(path))
            continue;
        if (path_has_suffix(path, ".java"))
            add_neighbour(search, path);
        else if (!package->has_given_classes && is_lone_class(search, package, *file))
            add_lone_classes(search, package);
    }
}

void java_add_neighbours(Build *build, const char *encoding)
{
    Search search = {.build = build, .encoding = encoding};
    for (size_t scanned = 0; scanned < build->inputs.count;) {
        for (; scanned < build->inputs.count; scanned++)
            if (build->inputs.items[scanned].class_name != NULL)
                scan_source(&search, build->inputs.items[scanned]);
        VECTOR_FOR_EACH (package, &search.packages)
            add_named_files(&search, package);
    }
    VECTOR_FOR_EACH (package, &search.packages) {
        VECTOR_FREE(&package->files);
        map_free(&package->settled);
    }
    VECTOR_FREE(&search.packages);
    map_free(&search.words);
    map_free(&search.seen);
    symbols_free(&search.symbols);
}
