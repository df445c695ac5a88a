// Pairs each JVM instruction with the Dalvik instruction that stands for it.
#ifndef TRANSLATE_EMIT_PAIRING_H
#define TRANSLATE_EMIT_PAIRING_H

#include "translate/draft.h"

// The `partners` of code whose instructions have their origins. They are in the table's arena.
// `starts` has the first instruction of each operation, and then the end.
const uint32_t *pairing_find(Draft *draft, const Code *code, const uint32_t *starts);

#endif
