// Aseprite's own files. Reading checks the structure and the limits, and takes memory only in line with the file's
// length. Pixels stay compressed until a frame is painted.
#ifndef SSFX_ASEPRITE_H
#define SSFX_ASEPRITE_H

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/image/composite.h"

typedef struct AseName {
  const char *text; // in the file, and not ended
  int length;
} AseName;

typedef struct AseLayer {
  AseName name;
  unsigned flags, type, level, mode, opacity; // as the file has them
  bool shown;
  int order;              // what a cel's z-index is added to
  struct AseLayer *group; // the one that it is painted into, if groups are painted apart
  int depth;              // of such groups around it
  uint32_t children;      // so far, while reading
  uint32_t counted_frame; // the last in which a group's work was counted, from 1
} AseLayer;

typedef struct AseCel {
  uint32_t frame, layer_index;
  const AseLayer *layer;
  Box box;
  int opacity, z;
  unsigned type, linked_frame;
  const uint8_t *data;
  uint32_t size;
} AseCel;

typedef struct AseFrame {
  int milliseconds;
  uint32_t palette;
  uint32_t first_cel, cel_count; // those that show, bottom first
} AseFrame;

typedef struct AsePalette {
  Rgba colors[256];
} AsePalette;

typedef struct AseTag {
  AseName name;
  int from, to, direction, repeat;
} AseTag;

typedef struct AsePivot {
  uint32_t frame;
  double x, y; // on the canvas
} AsePivot;

enum { ASE_RAW_CEL, ASE_LINKED_CEL, ASE_DEFLATED_CEL };
enum { ASE_IMAGE_LAYER, ASE_GROUP_LAYER, ASE_TILEMAP_LAYER };
enum { ASE_VISIBLE = 1, ASE_BACKGROUND = 8, ASE_REFERENCE = 64 };

typedef struct Aseprite {
  int w, h, pixel_bytes;
  unsigned clear_index;
  bool groups_apart; // each group is painted alone, and then laid down with its own mode and opacity
  int depth;         // the deepest of its shown layers
  LIST(AseLayer) layers;
  LIST(AseCel) cels;
  LIST(AseFrame) frames;
  LIST(AsePalette) palettes; // of an indexed file
  LIST(AseTag) tags;
  LIST(AsePivot) pivots; // of the first slice that has any
} Aseprite;

// `bytes` must outlive `sprite`, which needs aseprite_free even after a failure.
bool aseprite_read(const void *bytes, size_t size, Aseprite *sprite, Error *error);
void aseprite_free(Aseprite *sprite);

size_t aseprite_scratch_bytes(const Aseprite *sprite);
// The image lies inside `scratch`.
bool aseprite_paint(const Aseprite *sprite, uint32_t frame, void *scratch, Image *image, Error *error);

// The last step of aseprite_read: follows links, and leaves each frame with the cels that show, in order.
bool aseprite_arrange(Aseprite *sprite, Error *error);

#define FAIL_DAMAGED(error, ...) FAIL(error, "the Aseprite file is damaged: " __VA_ARGS__)

#endif
