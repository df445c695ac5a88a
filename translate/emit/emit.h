// The last pass: writes out a draft whose registers are assigned, as instructions.
#ifndef TRANSLATE_EMIT_EMIT_H
#define TRANSLATE_EMIT_EMIT_H

#include "translate/draft.h"

// The result is in the table's arena, and ready for register_code_finish(). Fails for a frame of
// more registers than Dalvik has.
Code *emit_code(Draft *draft, Error *error);

#endif
