// Owns progress.json, which says how far each lesson has been taken:
//
//     {"format": 1, "lessons": {"frames": {"step": 3, "finished": false}}}
//
// A damaged file is set aside, and one in a newer format is left as it is. `notices` tells of both.
#ifndef SIM_COURSE_PROGRESS_H
#define SIM_COURSE_PROGRESS_H

#include "runtime/base/text.h"

typedef struct {
    uint32_t step;     // Where to go on. 0 when the lesson is not under way.
    bool has_finished; // At any time.
} Progress;

Progress progress_read(const char *key, Text *notices);
// A lesson that has once been finished stays so.
void progress_write(const char *key, Progress progress, Text *notices);

#endif
