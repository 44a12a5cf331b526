#include "core/art/storage.h"

static void set_uv(float uv[4], Image page, Box box, float inset) {
  uv[0] = ((float)box.x + inset) / (float)page.w;
  uv[1] = ((float)box.y + inset) / (float)page.h;
  uv[2] = ((float)(box.x + box.w) - inset) / (float)page.w;
  uv[3] = ((float)(box.y + box.h) - inset) / (float)page.h;
}

// Exact, as a page's sides are powers of two.
Box frame_box(const Atlas *atlas, const Frame *frame) {
  Image page = atlas_image(atlas, frame->page);
  const float *uv = frame->uv;
  float w = (float)page.w, h = (float)page.h;
  return (Box){(int)(uv[0] * w), (int)(uv[1] * h), (int)((uv[2] - uv[0]) * w), (int)((uv[3] - uv[1]) * h)};
}

void frame_show(const Atlas *atlas, Flipbook *book, uint32_t index, const Spot *copy, bool blank) {
  const Storage *storage = &book->storage[index];
  Box visible = storage->visible;
  Frame *frame = &book->frames[index];
  *frame = (Frame){.centre_x = (float)(storage->x + visible.x + visible.w / 2.0),
                   .centre_y = (float)(storage->y + visible.y + visible.h / 2.0),
                   .half_w = blank ? NAN : (float)visible.w / 2,
                   .half_h = blank ? NAN : (float)visible.h / 2,
                   .page = copy->page,
                   .tile_page = storage->tile.page};
  set_uv(frame->uv, atlas_image(atlas, copy->page), (Box){copy->box.x, copy->box.y, visible.w, visible.h}, 0);
  set_uv(frame->tile_uv, atlas_image(atlas, storage->tile.page), storage->tile.box, 0.5F);
}

// An outgrown room is lost until the next load. Growing by half bounds that loss, however a frame is patched.
static int grown_side(int side, int wanted, int tile_side) {
  return wanted <= side ? side : MAX(wanted, MIN(side + side / 2, tile_side));
}

bool storage_make_room(Atlas *atlas, Storage *storage, Box size, uint32_t preferred, Error *error) {
  Box had = storage->room.box, tile = storage->tile.box;
  if (size.w > had.w || size.h > had.h) {
    Spot room = atlas_spot(atlas, grown_side(had.w, size.w, tile.w), grown_side(had.h, size.h, tile.h), true);
    if (!atlas_add(atlas, &room, PAGE_FOR_SPRITES, preferred, error)) return false;
    storage->room = room;
  }
  return atlas_watch(atlas, &storage->room, error);
}

// Lightness is luma, by the weights of Rec. 709.
KERNEL(recolor_row, (Rgba *restrict out, const Rgba *restrict in, int count, const Ramp *restrict ramp),
       (out, in, count, ramp)) {
  for (int x = 0; x < count; x++) {
    uint32_t luma = 54 * rgba_channel(in[x], 0) + 183 * rgba_channel(in[x], 1) + 19 * rgba_channel(in[x], 2);
    out[x] = ramp->colors[(int)(luma + 128) >> 8] | (in[x] & RGBA_ALPHA);
  }
}

void frame_copy_texels(const Atlas *atlas, const Frame *frame, Image target, int x, int y, Box clip, const Ramp *ramp) {
  Image page = atlas_image(atlas, frame->page);
  Box from = frame_box(atlas, frame);
  Box to = box_overlap(box_with_border((Box){x, y, from.w, from.h}, target), clip);
  // Where the border lies off the page, the edge repeats, as it does for a renderer.
  int shift = from.x - x, first = MAX(to.x, -shift), end = MIN(to.x + to.w, page.w - shift);
  for (int row = to.y; row < to.y + to.h; row++) {
    const Rgba *in = image_row(page, MAX(0, MIN(from.y + row - y, page.h - 1))) + (first + shift);
    Rgba *out = image_row(target, row);
    if (ramp) {
      recolor_row(out + first, in, end - first, ramp);
    } else {
      memcpy(out + first, in, (size_t)(end - first) * sizeof(Rgba));
    }
    if (first > to.x) out[to.x] = out[first];
    if (end < to.x + to.w) out[end] = out[end - 1];
  }
}

static bool is_due(const Library *library, const Storage *storage) {
  return storage->fills_tile &&
         (library->lookups_painted || library->atlas.pages.items[storage->tile.page].use == PAGE_FOR_SPRITES);
}

// The box that a tile lies in without a gap: its sheet, or itself.
static Box sheet_of(const Library *library, const Entry *entry, const Storage *storage) {
  return entry->partner ? library->entries.items[entry->partner].spot.box : storage->tile.box;
}

// A tile lends the colour of its edge, but not its alpha, to the unused texels of its neighbours.
static void lend_edge(Image page, Box tile, Box sheet) {
  Box ring = box_overlap(box_grown(tile, 1), sheet);
  for (int y = ring.y; y < ring.y + ring.h; y++) {
    int own_y = MAX(tile.y, MIN(y, tile.y + tile.h - 1));
    Rgba *row = image_row(page, y);
    for (int x = ring.x; x < ring.x + ring.w; x += own_y == y ? MAX(ring.w - 1, 1) : 1) {
      if (!row[x]) row[x] = image_row(page, own_y)[MAX(tile.x, MIN(x, tile.x + tile.w - 1))] & ~RGBA_ALPHA;
    }
  }
}

static void clear_alpha(Image page, Box box) {
  for (int y = box.y; y < box.y + box.h; y++) {
    for (int x = box.x; x < box.x + box.w; x++) image_row(page, y)[x] &= ~RGBA_ALPHA;
  }
}

static void paint_tile(const Atlas *atlas, const Frame *frame, const Storage *storage, Box sheet) {
  Image page = atlas_image(atlas, storage->tile.page);
  Box tile = storage->tile.box, visible = box_moved(storage->visible, tile.x, tile.y);
  Box ring = box_overlap(box_with_border(visible, page), tile_with_gutter(tile, sheet));
  frame_copy_texels(atlas, frame, page, visible.x, visible.y, ring, NULL);
  // A copy as large as its page has no room for the transparent border that it has in its tile.
  int right = visible.x + visible.w, bottom = visible.y + visible.h;
  if (visible.x > tile.x) clear_alpha(page, (Box){ring.x, ring.y, 1, ring.h});
  if (visible.y > tile.y) clear_alpha(page, (Box){ring.x, ring.y, ring.w, 1});
  if (right < tile.x + tile.w) clear_alpha(page, (Box){right, ring.y, 1, ring.h});
  if (bottom < tile.y + tile.h) clear_alpha(page, (Box){ring.x, bottom, ring.w, 1});
}

void tiles_paint(Library *library, EntryId id) {
  const Entry *entry = &library->entries.items[id];
  const Flipbook *book = &entry->book;
  for (uint32_t i = 0; i < book->count; i++) {
    const Storage *storage = &book->storage[i];
    if (!is_due(library, storage) || frame_is_blank(&book->frames[i])) continue;
    paint_tile(&library->atlas, &book->frames[i], storage, sheet_of(library, entry, storage));
  }
  for (uint32_t i = 0; entry->partner && i < book->count; i++) {
    const Storage *storage = &book->storage[i];
    if (!is_due(library, storage)) continue;
    lend_edge(atlas_image(&library->atlas, storage->tile.page), storage->tile.box, sheet_of(library, entry, storage));
  }
}

void tiles_clear(Library *library, EntryId id) {
  const Flipbook *book = &library->entries.items[id].book;
  for (uint32_t i = 0; i < book->count; i++) {
    if (is_due(library, &book->storage[i])) atlas_clear(&library->atlas, &book->storage[i].tile);
  }
}

void tiles_catch_up(Library *library, uint32_t page) {
  if (library->lookups_painted || library->atlas.pages.items[page].use == PAGE_FOR_SPRITES) return;
  library->lookups_painted = true;
  for (EntryId id = 0; id < library->entries.count; id++) tiles_paint(library, id);
}
