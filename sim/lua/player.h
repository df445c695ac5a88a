// The state of one run through a lesson, shared by the engine (lesson.c) and the functions that a
// lesson calls (cards.c).
#ifndef SIM_LUA_PLAYER_H
#define SIM_LUA_PLAYER_H

#include "sim/lua/face.h"
#include "sim/lua/vm.h"

typedef struct {
    Script *script;
    Face face;
    uint32_t first_step; // Steps before this one are played unseen.
    const char *title;
    uint32_t step, step_count;
    Vm *shown; // Or NULL. The registry keeps it alive, under the Player's address.
    Focus focus;
    bool is_leaving;
    ReplyKind left_by;
} Player;

// Sets the global `lesson`.
void cards_open_library(Player *player);
// Shows the Vm at the top of the stack, and pops it.
void player_show(Player *player);

#endif
