// Lets the student edit a card's code. The editor gets a copy in a temporary folder, so the
// lesson's own file is never touched; what lasts is the code on the answer sheet.
#ifndef SIM_COURSE_PRIVATE_COPY_H
#define SIM_COURSE_PRIVATE_COPY_H

#include "heap-viz/terminal.h"
#include "sim/lua/face.h"

// Replaces `edited`. `terminal` is NULL where there is no full screen.
bool edit_private_copy(Terminal *terminal, const Card *card, Text *edited, Error *error);

#endif
