// Judges what a student has typed. Case, the curl of quotes, and spaces around and between words
// never matter.
#ifndef SIM_LUA_ANSWER_H
#define SIM_LUA_ANSWER_H

#include "runtime/base/compiler.h"

// Numbers are compared as numbers, so 1000, 1,000 and 1000.0 are the same answer.
bool answer_matches(const char *given, const char *wanted);
bool answer_is_number(const char *answer);
// Leaves a number in one spelling: no plus, no commas, and no zeros that say nothing.
enum { ANSWER_DIGITS = 64 };
bool answer_read_number(const char *answer, char digits[ANSWER_DIGITS]);
// The choice that an answer names, by its letter ("b", or "b) any words") or else its words. -1 for
// none.
int answer_choice(const char *given, const char *const *choices, uint32_t count);

#endif
