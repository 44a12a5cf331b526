#include "core/art/packer.h"

#include <limits.h>
#include <stdlib.h>

#include "core/base/platform.h"

// Each box packs with a gap right of it and below it. The gap may hang over the page's edge, where sampling clamps.
enum { GAP = 2 };

// The columns from x to the next ledge, and how much of them is taken from each edge.
typedef struct Ledge {
  int x, depth[2];
} Ledge;

struct Packer {
  int w, h;    // with the gap
  Box refused; // nothing this large fits any more
  int count;
  Ledge ledges[]; // the last only marks the right end
};

static size_t packer_bytes(int ledges) {
  return sizeof(Packer) + (size_t)ledges * sizeof(Ledge);
}

Packer *packer_new(int w, int h) {
  Packer *packer = malloc(packer_bytes(w + GAP + 1));
  if (!packer) return NULL;
  *packer = (Packer){w + GAP, h + GAP, {0, 0, w + 1, h + 1}, 2};
  packer->ledges[0] = (Ledge){0, {0, 0}};
  packer->ledges[1] = (Ledge){packer->w, {-1, -1}};
  return packer;
}

Packer *packer_copy(const Packer *packer) {
  Packer *copy = malloc(packer_bytes(packer->w + 1));
  return copy ? memcpy(copy, packer, packer_bytes(packer->count)) : NULL;
}

void packer_free(Packer *packer) {
  free(packer);
}

bool packer_place(Packer *packer, Box *box, Edge edge, bool inset) {
  if (box->w >= packer->refused.w && box->h >= packer->refused.h) return false;
  int w = box->w + GAP, h = box->h + GAP, best = INT_MAX;
  for (const Ledge *first = packer->ledges; MAX(first->x, inset) + w + inset <= packer->w; first++) {
    int x = MAX(first->x, inset), own = inset, opposite = inset;
    for (const Ledge *ledge = first; ledge->x < x + w && own < best; ledge++) {
      own = MAX(own, ledge->depth[edge]);
      opposite = MAX(opposite, ledge->depth[!edge]);
    }
    if (own >= best || own + h + opposite > packer->h) continue;
    best = own;
    box->x = x;
  }
  if (best == INT_MAX) {
    packer->refused = box_grown(*box, inset);
    return false;
  }
  box->y = edge == EDGE_TOP ? best : packer->h - best - h;
  packer_claim(packer, *box, edge);
  return true;
}

// Makes a ledge start at x, and returns it.
static Ledge *split_at(Packer *packer, int x) {
  Ledge *ledge = packer->ledges;
  while (ledge->x < x) ledge++;
  if (ledge->x == x) return ledge;
  memmove(ledge, ledge - 1, (size_t)(packer->ledges + packer->count++ - ledge + 1) * sizeof *ledge);
  ledge->x = x;
  return ledge;
}

static void join_level_ledges(Packer *packer) {
  Ledge *kept = packer->ledges;
  for (const Ledge *ledge = kept + 1; ledge < packer->ledges + packer->count; ledge++) {
    if (memcmp(ledge->depth, kept->depth, sizeof kept->depth) != 0) *++kept = *ledge;
  }
  packer->count = (int)(kept - packer->ledges) + 1;
}

void packer_claim(Packer *packer, Box box, Edge edge) {
  int depth = edge == EDGE_TOP ? box.y + box.h + GAP : packer->h - box.y;
  Ledge *ledge = split_at(packer, box.x);
  for (const Ledge *end = split_at(packer, box.x + box.w + GAP); ledge < end; ledge++) {
    ledge->depth[edge] = MAX(ledge->depth[edge], depth);
  }
  join_level_ledges(packer);
}
