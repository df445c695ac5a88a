// On the JVM a nested class, or the class made for a lambda, may use the private members of its
// nest. Dalvik has no nests: private means private. So those members are opened to their package.
#ifndef TRANSLATE_DEX_NESTS_H
#define TRANSLATE_DEX_NESTS_H

#include "translate/dex/contents.h"

// Also makes each call of a private or opened method the kind of call that Dalvik needs for it.
void dex_open_nests(DexContents *contents);

#endif
