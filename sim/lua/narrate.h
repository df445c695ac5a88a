// Says in lines of words what one of the views would draw.
#ifndef SIM_LUA_NARRATE_H
#define SIM_LUA_NARRATE_H

#include "sim/lua/face.h"

void narrate(Text *text, const Session *session, Focus focus);
// What its "Next" would say.
void narrate_next(Text *text, const Session *session);

#endif
