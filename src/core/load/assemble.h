// The last step of a load: pixels onto pages, and frame tables into the library.
#ifndef SSFX_ASSEMBLE_H
#define SSFX_ASSEMBLE_H

#include "core/load/placement.h"

// What the layout has no place for becomes a problem. False without memory.
bool assemble_library(Plan *plan, const Layout *layout, Library *fresh);

#endif
