// twinvm lesson: takes, lists and checks lessons.
#include "runtime/base/safe_text.h"
#include "sim/commands/command.h"
#include "sim/lua/catalogue.h"
#include "sim/lua/check_face.h"
#include "sim/lua/plain_face.h"
#include "sim/lua/screen_face.h"

typedef struct {
    bool list, plain, check;
} Mode;

static int list_lessons(void)
{
    Catalogue catalogue = {0};
    catalogue_read(&catalogue);
    Text text = {0};
    VECTOR_FOR_EACH (entry, &catalogue.entries) {
        text_add_safe(&text, arena_printf(&catalogue.arena, "%-22s %s. %s", entry->name,
                                          entry->title, entry->summary));
        text_add_char(&text, '\n');
    }
    command_print(&text);
    text_free(&text);
    catalogue_free(&catalogue);
    return STATUS_OK;
}

static int check_lesson(const char *path)
{
    Text tap = {0};
    bool is_well = lesson_check(path, &tap);
    command_print(&tap);
    text_free(&tap);
    return is_well ? STATUS_OK : STATUS_FAILED;
}

static LessonEnd play_on_terminal(const char *path, Error *error)
{
    Terminal *terminal = terminal_open(error);
    if (terminal == NULL)
        return LESSON_FAILED;
    LessonEnd end = lesson_play(terminal, path, error);
    terminal_close(terminal);
    return end;
}

static int take_lesson(const char *path, bool is_plain)
{
    Error error = {0};
    LessonEnd end = is_plain || !terminal_is_present() ? lesson_play_plain(path, &error)
                                                       : play_on_terminal(path, &error);
    if (end != LESSON_FAILED)
        return STATUS_OK;
    Text message = {0};
    text_printf(&message, "twinvm: %s\n", error.message);
    command_show_messages(&message);
    text_free(&message);
    return STATUS_BAD_INPUT;
}

static int act(Mode mode, const MachineOptions *words)
{
    if (mode.list + mode.plain + mode.check > 1)
        return command_fail("give at most one of --list, --plain and --check");
    if (words->argument_count != (mode.list ? 0 : 1))
        return command_fail(mode.list ? "--list takes no NAME"
                                      : "lesson needs one NAME; `twinvm lesson --list` names them");
    if (mode.list)
        return list_lessons();
    Arena arena = {0};
    Error error = {0};
    const char *path = catalogue_find(&arena, words->arguments[0], &error);
    int status = path == NULL ? command_fail("%s", error.message)
                 : mode.check ? check_lesson(path)
                              : take_lesson(path, mode.plain);
    arena_free(&arena);
    return status;
}

static int run(int count, char **words)
{
    Mode mode = {0};
    const Option own[] = {{"--list", .flag = &mode.list},
                          {"--plain", .flag = &mode.plain},
                          {"--check", .flag = &mode.check},
                          {0}};
    Options options;
    int status = 0;
    if (!command_parse(&lesson_command, count, words, own, &options, &status))
        return status;
    status = act(mode, &options.machine);
    options_free(&options);
    return status;
}

const Command lesson_command = {
    .name = "lesson",
    .usage = "[OPTION...] NAME",
    .summary = "Takes a lesson: one of the course, by name or number, or a .lua file.",
    .help = "  --list              names the lessons of the course\n"
            "  --plain             takes it in lines of text, for a screen reader or a pipe\n"
            "  --check             takes it with no student, and reports as TAP\n",
    .example = "twinvm lesson twenty-plus-seven",
    .run = run,
};
