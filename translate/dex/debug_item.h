// Writes a method's lines and variables as the program that vm-register/debug_info.h reads.
#ifndef TRANSLATE_DEX_DEBUG_ITEM_H
#define TRANSLATE_DEX_DEBUG_ITEM_H

#include "runtime/code/code.h"
#include "translate/dex/output.h"

// Returns the item's offset, or 0 when the code has neither lines nor variables.
uint32_t dex_write_debug_info(DexOutput *output, const Code *code);

#endif
