// The first screen: lessons, examples, the device's scenarios, and a way to the user's own files.
#ifndef SIM_MENU_MENU_H
#define SIM_MENU_MENU_H

#include "heap-viz/terminal.h"
#include "sim/options.h"

// Programs are opened with `options`, and examples with a small heap besides.
void menu_run(Terminal *terminal, const Options *options);

#endif
