// Writes what a dex file says of a class, apart from its code and annotations.
#ifndef TRANSLATE_DEX_CLASS_ITEMS_H
#define TRANSLATE_DEX_CLASS_ITEMS_H

#include "translate/dex/contents.h"
#include "translate/dex/output.h"

// Gives each member its index, and puts them in that order, as the other items need.
void dex_sort_members(DexIds *ids, DexClass *each);

// Each writes one item, if the class needs it, and fills in its offset.
void dex_write_interfaces(DexOutput *output, DexClass *each);
void dex_write_static_values(DexOutput *output, DexClass *each);
void dex_write_class_data(DexOutput *output, DexClass *each);

// Adds the class_def_item, which points to all the rest, to the item being made.
void dex_put_class_def(DexOutput *output, const DexClass *each);

#endif
