// The message of a NullPointerException that the VM raises in a dex file's code, worded as ART
// words it:
//
//     Attempt to read from field 'Node Node.next' on a null object reference
#ifndef VM_REGISTER_NULL_MESSAGE_H
#define VM_REGISTER_NULL_MESSAGE_H

#include "runtime/base/text.h"
#include "runtime/code/code.h"

void register_describe_null(const Code *code, uint32_t index, Text *message);

#endif
