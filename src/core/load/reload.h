// What a load takes over from the library before it.
#ifndef SSFX_RELOAD_H
#define SSFX_RELOAD_H

#include "core/load/plan.h"

// Gives an empty library the old one's names, under the same numbers, and its reserved regions.
bool carry_names_and_reservations(Library *fresh, Library *old, Error *error);

// Describes each failed component anew from its last good frames, if `old` has any. The plan borrows old's pages.
bool carry_last_good_frames(Plan *plan, Library *old, Error *error);

#endif
