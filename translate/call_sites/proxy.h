// Makes the classes of java.lang.reflect.Proxy, which annotations are made of too.
//
// A name says all there is to say: a/A$$Proxy+b-B implements a.A and b.B. The class has the rights
// of the interface that it is named after. See jdk/internal/twinvm/ProxyCalls.java for the rest.
#ifndef TRANSLATE_CALL_SITES_PROXY_H
#define TRANSLATE_CALL_SITES_PROXY_H

#include "runtime/classes/class_table.h"

// NULL with no error when `name` is that of no proxy.
Class *proxy_read_class(ClassTable *table, Symbol name, Error *error);

#endif
