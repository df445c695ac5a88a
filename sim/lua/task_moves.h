// What a student can do to a machine in a task: by a key on the screen, and by a word in plain text
// and on an answer sheet.
#ifndef SIM_LUA_TASK_MOVES_H
#define SIM_LUA_TASK_MOVES_H

#include "sim/session/moves.h"

typedef enum { TASK_MOVE, TASK_SWITCH_THREAD, TASK_RESTART } TaskAction;

typedef struct {
    const char *word, *key;
    TaskAction action;
    Move move;
} TaskMove;

// By its word or its key. NULL for neither.
const TaskMove *task_move_find(const char *name);

#endif
