// What Android's framework asks of the heap, through dalvik.system.VMRuntime. That class comes with
// the device's apps and not with the library, so these are the only natives that a program may
// declare. None can do more harm than System.gc().
#ifndef RUNTIME_NATIVES_ANDROID_H
#define RUNTIME_NATIVES_ANDROID_H

#include "runtime/natives/native.h"

Native android_native_find(const Method *method); // NULL for any other method.

#endif
