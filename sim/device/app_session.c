#include "sim/device/app_session.h"

#include "sim/files.h"
#include "sim/session/travel.h"

static size_t add_calls(Text *input, const Call *last)
{
    Strings lines = {0};
    for (const Call *call = last; call != NULL; call = call->earlier)
        VECTOR_PUSH(&lines, call->line);
    size_t count = lines.count;
    while (lines.count > 0)
        text_add(input, lines.items[--lines.count]);
    VECTOR_FREE(&lines);
    return count;
}

// As --at spells the visit to the first line of one of ActivityThread's methods.
static void add_visit(Text *where, ClassTable *table, const char *method, size_t visit)
{
    const Class *class = class_table_find(table, "android/app/ActivityThread", &(Error){0});
    const Code *code = class_table_code(table, class_declared_method(class, method, NULL),
                                        CORE_STACK, &(Error){0});
    text_printf(where, "ActivityThread.java:%u#%zu", code->instructions[0].line, visit);
}

Session *app_session_create(const Device *device, uint32_t app, Error *error)
{
    const AppPicture *picture = &device_picture(device)->apps[app];
    if (picture->pid == 0) {
        error_set(error, "%s has not run yet.", picture->manifest->name);
        return NULL;
    }
    Options options = options_default();
    options.machine = device_machine_options(device);
    options.stdin_path = "the system's calls";
    size_t call_count = add_calls(&options.input, picture->last_call);
    Program *program = device_program(device);
    Session *session = session_create(program, &options, error);
    text_free(&options.input);
    Text where = {0};
    add_visit(&where, program->table, "awaitCall", call_count + !picture->is_in_call);
    if (session != NULL)
        session_go_to(session, where.bytes, &(Error){0});
    text_free(&where);
    return session;
}
