// The one load path: plan -> cuts -> places -> frame tables. It builds a new library beside the old one.
#ifndef SSFX_LOAD_H
#define SSFX_LOAD_H

#include "core/load/decode.h"

// Bad art goes to plan->problems. False means that the load as a whole failed; `fresh` must be freed either way.
bool load_library(Plan *plan, Library *old, Library *fresh, Progress progress, Error *error);

#endif
