// The reference card of an instruction: what its opcode does, and its real bytes.
#ifndef SIM_LIVE_CARD_H
#define SIM_LIVE_CARD_H

#include "sim/live/live.h"

void card_show(Live *live, const Code *code, uint32_t index);

#endif
