// Writes a method's code_item: its sizes, its instructions, and its try blocks.
#ifndef TRANSLATE_DEX_CODE_ITEM_H
#define TRANSLATE_DEX_CODE_ITEM_H

#include "translate/dex/contents.h"
#include "translate/dex/output.h"

// Settles every pc. Only code that has been changed, or that needs const-string/jumbo in other
// places than it has it, is encoded again.
void dex_settle_code(DexOutput *output, DexContents *contents, DexMember *member);
// Returns the item's offset.
uint32_t dex_write_code(DexOutput *output, const Code *code, uint32_t debug_offset);

#endif
