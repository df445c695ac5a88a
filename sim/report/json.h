// What every report in JSON shares.
#ifndef SIM_REPORT_JSON_H
#define SIM_REPORT_JSON_H

#include "runtime/base/text.h"

#include <jansson.h>

json_t *json_safe_string(const char *string); // Takes any bytes.

// Both free the value. The first writes a whole document, and the second a part of one line.
void text_add_json(Text *text, json_t *value);
void text_add_json_inline(Text *text, json_t *value);

#endif
