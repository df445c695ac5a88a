// Notices when javac has done a snippet's arithmetic itself. A class that asks about `20 + 7` would
// otherwise look for an addition that is not there.
#ifndef SIM_PROGRAM_FOLDING_H
#define SIM_PROGRAM_FOLDING_H

#include "sim/program/program.h"

// True when an operator stands between constants, and the code has fewer of it than the source.
bool javac_has_folded(const char *source, ClassTable *table, ClassList classes);

#endif
