// Owns --expect: the file that says what a program should print, and the check against it.
// Line endings, and newlines at the very end, are the editor's doing and do not count.
#ifndef SIM_REPORT_EXPECTED_H
#define SIM_REPORT_EXPECTED_H

#include "sim/report/trial.h"

// Refuses a file that no output could match, rather than fail a whole class with it.
bool expected_read(const char *path, Text *expected, Error *error);
// `difference` quotes the first place where the two differ.
bool expected_check(const Text *expected, const Trial *trial, Error *difference);

#endif
