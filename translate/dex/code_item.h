// Writes a method's code_item: its sizes, its instructions, and its try blocks.
#ifndef TRANSLATE_DEX_CODE_ITEM_H
#define TRANSLATE_DEX_CODE_ITEM_H

#include "runtime/code/code.h"
#include "translate/dex/output.h"

// Encodes the code again, with the file's own indices. That settles every pc.
void dex_encode_code(DexOutput *output, Arena *arena, Code *code);
// Returns the item's offset.
uint32_t dex_write_code(DexOutput *output, const Code *code, uint32_t debug_offset);

#endif
