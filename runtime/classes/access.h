// Who may use what (JVMS 5.4.4). A generated class has the rights of its host.
#ifndef RUNTIME_CLASSES_ACCESS_H
#define RUNTIME_CLASSES_ACCESS_H

#include "runtime/classes/class_table.h"

bool may_access_class(const Class *user, const Class *class);
// `owner` declares the member, and `access` is the member's flags.
bool may_access_member(ClassTable *table, const Class *user, const Class *owner, uint32_t access);

#endif
