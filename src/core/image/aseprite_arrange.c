// Works out which cels of an Aseprite file show, and in what order.
#include <stdlib.h>

#include "core/base/limits.h"
#include "core/base/platform.h"
#include "core/image/aseprite.h"

enum { MAX_GROUP_DEPTH = 64, LONGEST_NAME_SHOWN = 100, DEFLATE_BEST_RATIO = 1032, BELOW_ALL = -(1 << 20) };
// Links let a small file ask for any amount of painting.
#define MAX_PAINTED_BYTES (UINT64_C(4) << 30)

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define SHOWN(name) MIN((name).length, LONGEST_NAME_SHOWN), (name).text

static bool check_supported(const AseLayer *layer, Error *error) {
  if (layer->type > ASE_GROUP_LAYER) {
    return FAIL(error, "the layer \"%.*s\" is %s, which ssfx cannot paint: hide it, convert it, or use an export",
                SHOWN(layer->name), layer->type == ASE_TILEMAP_LAYER ? "a tilemap" : "of an unknown type");
  }
  return layer_mode_is_supported(layer->mode) ||
         FAIL(error, "the layer \"%.*s\" has the blend mode %s, which ssfx cannot paint: change it, or use an export",
              SHOWN(layer->name),
              layer->mode < LAYER_MODE_COUNT ? LAYER_MODE_NAMES[layer->mode] : "of a later version");
}

static bool nest_layers(Aseprite *sprite, Error *error) {
  AseLayer root = {.shown = true, .depth = -1}, *around[MAX_GROUP_DEPTH + 2] = {&root};
  unsigned deepest = 0;
  for (uint32_t i = 0; i < sprite->layers.count; i++) {
    AseLayer *layer = &sprite->layers.items[i];
    if (layer->level > deepest) return FAIL_DAMAGED(error, "the layer \"%.*s\" is in no group", SHOWN(layer->name));
    if (layer->level > MAX_GROUP_DEPTH) return FAIL(error, "groups lie too deep: the limit is %d", MAX_GROUP_DEPTH);
    AseLayer *parent = around[layer->level], *canvas = sprite->groups_apart ? parent : &root;
    around[layer->level + 1] = layer;
    deepest = layer->level + (layer->type == ASE_GROUP_LAYER);
    // A z-index counts past a hidden layer, but not past what is inside a hidden group.
    if (parent->shown) layer->order = (int)canvas->children++;
    if (layer->flags & ASE_BACKGROUND) layer->order = BELOW_ALL;
    layer->shown = parent->shown && (layer->flags & (ASE_VISIBLE | ASE_REFERENCE)) == ASE_VISIBLE;
    layer->group = canvas == &root ? NULL : canvas;
    layer->depth = canvas->depth + 1;
    if (!layer->shown) continue;
    sprite->depth = MAX(sprite->depth, layer->depth);
    if (!check_supported(layer, error)) return false;
  }
  return true;
}

static int by_frame_and_layer(const void *first, const void *second) {
  const AseCel *a = first, *b = second;
  return a->frame != b->frame ? COMPARE(a->frame, b->frame) : COMPARE(a->layer_index, b->layer_index);
}

// Within a frame. Cels in different groups compare as those groups do.
static int bottom_first(const void *first, const void *second) {
  const AseCel *cel_a = first, *cel_b = second;
  const AseLayer *a = cel_a->layer, *b = cel_b->layer;
  int z_a = cel_a->z, z_b = cel_b->z;
  while (a->group != b->group) {
    if (a->depth >= b->depth) {
      a = a->group;
      z_a = 0;
    } else {
      b = b->group;
      z_b = 0;
    }
  }
  if (a->order + z_a != b->order + z_b) return COMPARE(a->order + z_a, b->order + z_b);
  return z_a != z_b ? COMPARE(z_a, z_b) : COMPARE(a, b);
}

// Leaves the cel with pixels of a size that they can have. The cels before it are done.
static bool find_pixels(const Aseprite *sprite, AseCel *cel, Error *error) {
  unsigned number = cel->frame + 1;
  if (cel->type == ASE_LINKED_CEL) {
    AseCel key = {.frame = cel->linked_frame, .layer_index = cel->layer_index};
    const AseCel *first = sprite->cels.items,
                 *linked = bsearch(&key, first, cel - first, sizeof key, by_frame_and_layer);
    if (!linked) return FAIL_DAMAGED(error, "a cel of frame %u is linked to none", number);
    cel->type = linked->type;
    cel->data = linked->data;
    cel->size = linked->size;
    cel->box = (Box){cel->box.x, cel->box.y, linked->box.w, linked->box.h};
  }
  if (cel->type > ASE_DEFLATED_CEL || cel->layer->type != ASE_IMAGE_LAYER) {
    return FAIL_DAMAGED(error, "a cel of frame %u does not suit its layer", number);
  }
  uint64_t most = (uint64_t)cel->size * (cel->type == ASE_DEFLATED_CEL ? DEFLATE_BEST_RATIO : 1);
  return (uint64_t)cel->box.w * cel->box.h * sprite->pixel_bytes <= most ||
         FAIL_DAMAGED(error, "a cel of frame %u has too little data for %dx%d pixels", number, cel->box.w, cel->box.h);
}

static bool link_cels(Aseprite *sprite, Error *error) {
  if (sprite->cels.count) qsort(sprite->cels.items, sprite->cels.count, sizeof(AseCel), by_frame_and_layer);
  for (uint32_t i = 0; i < sprite->cels.count; i++) {
    AseCel *cel = &sprite->cels.items[i];
    if (cel->layer_index >= sprite->layers.count || (i && by_frame_and_layer(cel - 1, cel) == 0)) {
      return FAIL_DAMAGED(error, "a cel of frame %u has no layer of its own", (unsigned)cel->frame + 1);
    }
    cel->layer = &sprite->layers.items[cel->layer_index];
    if (cel->layer->shown && !find_pixels(sprite, cel, error)) return false;
  }
  return true;
}

// Its own pixels, and a canvas for each group that it is the first of its frame to need.
static uint64_t pixels_to_paint(const Aseprite *sprite, const AseCel *cel) {
  uint64_t pixels = (uint64_t)cel->box.w * cel->box.h;
  for (AseLayer *group = cel->layer->group; group && group->counted_frame <= cel->frame; group = group->group) {
    group->counted_frame = cel->frame + 1;
    pixels += (uint64_t)sprite->w * sprite->h;
  }
  return pixels;
}

bool aseprite_arrange(Aseprite *sprite, Error *error) {
  if (!nest_layers(sprite, error) || !link_cels(sprite, error)) return false;
  uint64_t pixels = 0;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < sprite->cels.count; i++) {
    AseCel cel = sprite->cels.items[i];
    if (!cel.layer->shown || box_is_empty(box_overlap(cel.box, (Box){0, 0, sprite->w, sprite->h}))) continue;
    AseFrame *frame = &sprite->frames.items[cel.frame];
    if (frame->cel_count++ == 0) frame->first_cel = kept;
    sprite->cels.items[kept++] = cel;
    pixels += pixels_to_paint(sprite, &cel);
  }
  sprite->cels.count = kept;
  if (pixels * sizeof(Rgba) > MAX_PAINTED_BYTES) return FAIL(error, "its cels decode to more than the limit of 4 GiB");
  if ((uint64_t)sprite->w * sprite->h * sizeof(Rgba) * (sprite->depth + 1) > MAX_DECODE_BYTES) {
    return FAIL(error, "its nested groups need more than the limit of 1 GiB to paint");
  }
  for (uint32_t i = 0; i < sprite->frames.count; i++) {
    AseFrame frame = sprite->frames.items[i];
    if (frame.cel_count > 1) qsort(sprite->cels.items + frame.first_cel, frame.cel_count, sizeof(AseCel), bottom_first);
  }
  return true;
}
