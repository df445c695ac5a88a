#include "sim/lua/task_moves.h"

#include "sim/lua/answer.h"

#include <string.h>

static const TaskMove task_moves[] = {
    {"step", "s", TASK_MOVE, MOVE_STEP},           {"line", "n", TASK_MOVE, MOVE_LINE},
    {"finish", "f", TASK_MOVE, MOVE_FINISH},       {"continue", "c", TASK_MOVE, MOVE_CONTINUE},
    {"gc", "]", TASK_MOVE, MOVE_COLLECTION},       {"back", "b", TASK_MOVE, MOVE_BACK},
    {"thread", "t", .action = TASK_SWITCH_THREAD}, {"restart", "r", .action = TASK_RESTART},
};

const TaskMove *task_move_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(task_moves); i++)
        if (answer_matches(name, task_moves[i].word) || strcmp(name, task_moves[i].key) == 0)
            return &task_moves[i];
    return NULL;
}
