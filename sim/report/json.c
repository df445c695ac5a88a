#include "sim/report/json.h"

#include "runtime/base/safe_text.h"

json_t *json_safe_string(const char *string)
{
    Text safe = {0};
    text_add_safe(&safe, string);
    json_t *value = json_string(text_string(&safe));
    text_free(&safe);
    return value;
}

static int add_json_bytes(const char *bytes, size_t count, void *text)
{
    text_add_bytes(text, bytes, count);
    return 0;
}

void text_add_json(Text *text, json_t *value)
{
    json_dump_callback(value, add_json_bytes, text,
                       JSON_INDENT(1) | JSON_REAL_PRECISION(6) | JSON_ENSURE_ASCII);
    text_add_char(text, '\n');
    json_decref(value);
}

void text_add_json_inline(Text *text, json_t *value)
{
    json_dump_callback(value, add_json_bytes, text, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    json_decref(value);
}
