#include "sim/program/snippet.h"

#include "sim/program/java_tokens.h"

#include <string.h>

static const char *const statement_words =
    "if else for while do try catch finally switch synchronized return throw assert {";

typedef struct {
    Text imports, members, statements;
    Text ending;   // What follows the last whole statement.
    bool is_value; // The ending looks like an expression that has a value.
    bool has_main;
    const Token *plain_method; // The name of the last method that takes no arguments.
} Parts;

// For `int sum(int a, int b) {`, the token `sum`. NULL for all that is not a method.
static const Token *method_name(const Token *first)
{
    const Token *open = first;
    while (open->kind != TOKEN_END && !token_is(open, "( = ; { new"))
        open++;
    if (!token_is(open, "(") || open - first < 2 || open[-1].kind != TOKEN_WORD ||
        token_is(first, statement_words))
        return NULL;
    const Token *close = open + 1;
    while (close->depth > 0 && close->kind != TOKEN_END)
        close++;
    return close->kind != TOKEN_END && token_is(close + 1, "{ throws") ? open - 1 : NULL;
}

static bool is_type(const Token *first)
{
    while (token_is(first, "public private static final abstract sealed non -"))
        first++;
    return token_declares_type(first);
}

// The `;` or `}` that ends what `first` begins, or else the end of all.
static const Token *find_last(const Token *first, bool ends_with_block)
{
    const Token *last = first;
    while (last->kind != TOKEN_END &&
           (last->depth > 0 || !token_is(last, ends_with_block ? "; }" : ";")))
        last++;
    return last;
}

static void add_tokens(Text *text, const Token *first, const Token *last)
{
    text_add_bytes(text, first->start, (size_t)(last->start + last->length - first->start));
}

static void add_lines(Text *text, const char *indent, const Token *first, const Token *last)
{
    text_add(text, indent);
    add_tokens(text, first, last);
    text_add_char(text, '\n');
}

static void add_member(Parts *parts, const Token *first, const Token *last)
{
    const Token *word = first;
    while (token_is(word, "public private final"))
        word++;
    add_lines(&parts->members, token_is(word, "static") ? "    " : "    static ", first, last);
    const Token *name = method_name(first);
    if (name != NULL && token_is(name + 2, ")"))
        parts->plain_method = name;
    parts->has_main |= name != NULL && token_is(name, "main");
}

static bool looks_like_value(const Token *first)
{
    return !token_is(first, statement_words) && strncmp(first->start, "System.out.", 11) != 0;
}

static void split(Parts *parts, const Token *first)
{
    while (first->kind != TOKEN_END) {
        bool has_body = method_name(first) != NULL || is_type(first);
        const Token *last = find_last(first, has_body || token_is(first, statement_words));
        if (last->kind == TOKEN_END) {
            add_tokens(&parts->ending, first, last - 1);
            parts->is_value = looks_like_value(first);
            return;
        }
        if (token_is(first, "import"))
            add_lines(&parts->imports, "", first, last);
        else if (has_body || token_is(first, "static"))
            add_member(parts, first, last);
        else
            add_lines(&parts->statements, "        ", first, last);
        first = last + 1;
    }
}

// A method alone is called, if it takes no arguments.
static void call_plain_method(Parts *parts)
{
    const Token *name = parts->plain_method;
    if (name == NULL || parts->has_main || parts->statements.length + parts->ending.length > 0)
        return;
    text_printf(&parts->ending, "%.*s()", name->length, name->start);
    parts->is_value = !token_is(name - 1, "void");
}

static void add_main(Text *source, const Parts *parts)
{
    text_printf(source, "%s    public static void main(String[] args) throws Throwable {\n%s",
                parts->members.length > 0 ? "\n" : "", text_string(&parts->statements));
    if (parts->ending.length > 0)
        text_printf(source, parts->is_value ? "        System.out.println(%s);\n" : "        %s;\n",
                    text_string(&parts->ending));
    text_add(source, "    }\n");
}

static bool build_parts(Build *build, const Parts *parts, Text *messages, Error *error)
{
    Text source = {0};
    text_printf(&source,
                "import java.math.*; import java.util.*;\n"
                "import java.util.function.*; import java.util.stream.*;\n"
                "%s\nclass Snippet {\n%s",
                text_string(&parts->imports), text_string(&parts->members));
    if (parts->statements.length + parts->ending.length > 0)
        add_main(&source, parts);
    text_add(&source, "}\n");
    Blob copy = {"Snippet.java", (uint8_t *)arena_string(build->arena, source.bytes),
                 source.length};
    text_free(&source);
    VECTOR_PUSH(&build->inputs,
                (Input){.role = INPUT_NAMED, .copy = copy, .class_name = "Snippet"});
    return build_run(build, messages, error);
}

// Only javac knows whether the ending has a value, so one that will not print gets a second try.
static bool build_either_way(Build *build, Parts *parts, Text *messages, Error *error)
{
    Text said = {0}, unwanted = {0};
    Error first = {0};
    bool is_built = build_parts(build, parts, &said, &first);
    if (!is_built && parts->is_value && said.length > 0) {
        parts->is_value = false;
        build->inputs.count--;
        is_built = build_parts(build, parts, &unwanted, &(Error){0});
    }
    if (!is_built) {
        text_add(messages, text_string(&said));
        *error = first;
    }
    text_free(&said);
    text_free(&unwanted);
    return is_built;
}

bool snippet_build(Build *build, const char *snippet, Text *messages, Error *error)
{
    Tokens tokens = java_tokens(snippet);
    Parts parts = {0};
    split(&parts, tokens.items);
    call_plain_method(&parts);
    bool is_built = build_either_way(build, &parts, messages, error);
    text_free(&parts.imports);
    text_free(&parts.members);
    text_free(&parts.statements);
    text_free(&parts.ending);
    VECTOR_FREE(&tokens);
    return is_built;
}
