// Opens sessions on the Java programs of the tests.
#ifndef TESTS_UNIT_SESSIONS_H
#define TESTS_UNIT_SESSIONS_H

#include "sim/session/session.h"

// Compiles with a cache of its own, which is then removed. A failure ends the test.
Program *open_test_program(const char *path);
Session *start_session(Program *program, const Options *options);

#endif
