#include "sim/session/names.h"

#include "runtime/classes/descriptor.h"

#include <string.h>

bool class_is_named(const Class *class, const char *name, size_t length, Text *scratch)
{
    text_clear(scratch);
    text_add_class_name(scratch, class->name, NAME_QUALIFIED);
    if (scratch->length < length)
        return false;
    const char *tail = scratch->bytes + scratch->length - length;
    for (size_t i = 0; i < length; i++)
        if (tail[i] != name[i] && !(tail[i] == '$' && name[i] == '.'))
            return false;
    return tail == scratch->bytes || tail[-1] == '.' || tail[-1] == '$';
}

bool method_is_named(const Method *method, const char *name)
{
    const char *dot = strrchr(name, '.');
    if (strcmp(method->name, dot == NULL ? name : dot + 1) != 0)
        return false;
    Text scratch = {0};
    bool matches = dot == NULL || class_is_named(method->owner, name, dot - name, &scratch);
    text_free(&scratch);
    return matches;
}
