// The last step of a load: pixels onto pages, and frame tables into the library.
#ifndef SSFX_ASSEMBLE_H
#define SSFX_ASSEMBLE_H

#include "core/load/plan.h"

// The plan has been laid out. What found no place is rejected with the message that `error` holds on entry.
bool assemble_library(Plan *plan, Library *fresh, Error *error);

#endif
