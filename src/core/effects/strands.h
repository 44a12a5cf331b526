// A strand is the births of one ribbon, each of them an ordinary row, which a build joins into a strip.
#ifndef SSFX_STRANDS_H
#define SSFX_STRANDS_H

#include "core/effects/actor.h"

typedef struct Strand {
  uint32_t references; // one for each point; 0 while it is free
  uint32_t list;
  ActorId maker;    // the actor at which it ends; 0 once it has been let go
  uint32_t part;    // of the maker
  StrandId next;    // of the maker, or among the free
  double travelled; // by the maker, which holds tiles in place
  RowId expired;
  uint32_t expired_in; // one of the pool's updates
  // For a build.
  uint32_t first_point, next_point;
  LookId look;
  double newest_age;
  float first_life, first_ages[2];
} Strand;

typedef struct Strands {
  Strand *items;
  StrandId room, used, first_free;
} Strands;

// The one that a part of an actor is laying, or 0.
StrandId strand_find(const Pool *pool, const Actor *maker, uint32_t part);
// The same, but new if there is none, and with a reference for the caller. 0 if there is no room.
StrandId strand_acquire(Pool *pool, Actor *maker, uint32_t part);
void strand_release(Pool *pool, StrandId id);
// It no longer ends at its maker, whose next point starts another.
void strand_let_go(Pool *pool, StrandId id);

// For how long its maker has been at rest, which is the age of its head.
double strand_rest(const Pool *pool, const Strand *strand);
// Of the points that have outlived their life, each strand keeps the newest, toward which its tail reaches.
// Call it for each block of points in turn, once in an update.
void strands_drop_expired(Pool *pool, RowBlock *block, Mask expired);

#endif
