// Turns a plan's images into cuts, on every core. The result does not depend on the number of threads.
#ifndef SSFX_DECODE_H
#define SSFX_DECODE_H

#include "core/load/plan.h"

// Called on the caller's thread. Returning false cancels the load.
typedef struct Progress {
  bool (*report)(void *context, uint32_t done, uint32_t total);
  void *context;
} Progress;

// Handles each source that is not yet done; a bad one is marked as failed. False without memory or when cancelled.
bool decode_sources(Plan *plan, Progress progress, Error *error);
// Stops and waits for the threads of a decode that will never return, as when its callback exits the program.
void decode_abandon(Plan *plan);

#endif
