#include "core/art/packer.h"

#include <stdlib.h>

#include "core/base/memory.h"
#include "core/image/stb.h"

// Each box packs with a gap right of it and below it. The gap may hang over the page's edge, where sampling clamps.
enum { GAP = 2 };

struct Packer {
  LIST(Box) obstacles;
  Box refused; // nothing this large fits any more
  stbrp_context context;
  stbrp_node nodes[];
};

Packer *packer_new(int w, int h) {
  Packer *packer = calloc(1, sizeof(Packer) + (size_t)(w + GAP) * sizeof(stbrp_node));
  if (!packer) return NULL;
  packer->refused = (Box){0, 0, w + 1, h + 1};
  stbrp_init_target(&packer->context, w + GAP, h + GAP, packer->nodes, w + GAP);
  return packer;
}

void packer_free(Packer *packer) {
  if (packer) free(packer->obstacles.items);
  free(packer);
}

static bool is_obstructed(const Packer *packer, Box box) {
  for (uint32_t i = 0; i < packer->obstacles.count; i++) {
    if (!box_is_empty(box_overlap(box_grown(packer->obstacles.items[i], GAP), box))) return true;
  }
  return false;
}

bool packer_place(Packer *packer, Box *box) {
  if (box->w >= packer->refused.w && box->h >= packer->refused.h) return false;
  // stb_rect_pack knows no obstacles, so a place that meets one is given up for the next.
  do {
    stbrp_rect rect = {.w = box->w + GAP, .h = box->h + GAP};
    if (!stbrp_pack_rects(&packer->context, &rect, 1)) {
      packer->refused = *box;
      return false;
    }
    box->x = rect.x;
    box->y = rect.y;
  } while (is_obstructed(packer, *box));
  return true;
}

bool packer_avoid(Packer *packer, Box box) {
  if (!LIST_RESERVE(packer->obstacles, 1)) return false;
  packer->obstacles.items[packer->obstacles.count++] = box;
  return true;
}
