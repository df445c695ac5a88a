// Works out the "From the layout" parts of a class whose supertypes are laid out already.
#ifndef RUNTIME_CLASSES_LAYOUT_H
#define RUNTIME_CLASSES_LAYOUT_H

#include "runtime/classes/class_table.h"

bool lay_out_class(ClassTable *table, Class *class, Error *error);
// Fills in what a method's descriptor says, and gives it an id.
void lay_out_method(ClassTable *table, const Class *owner, Method *method);

#endif
