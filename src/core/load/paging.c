#include "core/load/paging.h"

#include <stdlib.h>

#include "core/base/limits.h"
#include "core/base/platform.h"

// Until a spot is placed, its x holds its place in the caller's list, which settles ties the same way everywhere.
static int tallest_first(const void *first, const void *second) {
  const Box *a = &(*(Spot *const *)first)->box, *b = &(*(Spot *const *)second)->box;
  return a->h != b->h ? b->h - a->h : a->w != b->w ? b->w - a->w : a->x - b->x;
}

// The spots that will share a new page, as a range of the caller's list.
typedef struct Bin {
  Spot **spots;
  uint32_t count;
} Bin;

static bool place_all(Packer *packer, Bin bin) {
  for (uint32_t i = 0; i < bin.count; i++) {
    if (!packer_place(packer, &bin.spots[i]->box)) return false;
  }
  return true;
}

// Tries pages from the smallest area up, the squarest shapes of each. `*fits` is false if even the largest is too
// small.
static bool open_smallest_page(Atlas *atlas, Bin bin, int page_side, bool *fits, Error *error) {
  int least_w = MIN_PAGE_SIDE, least_h = MIN_PAGE_SIDE;
  int64_t needed = 0;
  for (uint32_t i = 0; i < bin.count; i++) {
    least_w = power_of_two_from(least_w, bin.spots[i]->box.w);
    least_h = power_of_two_from(least_h, bin.spots[i]->box.h);
    needed += (int64_t)bin.spots[i]->box.w * bin.spots[i]->box.h;
  }
  *fits = true;
  for (int w = least_w, h = least_h; w <= page_side && h <= page_side; *(w <= h ? &w : &h) *= 2) {
    bool turns = w != h && h >= least_w && w >= least_h;
    for (int turned = 0; (int64_t)w * h >= needed && turned <= turns; turned++) {
      int page_w = turned ? h : w, page_h = turned ? w : h;
      Packer *packer = packer_new(page_w, page_h);
      if (packer && !place_all(packer, bin)) {
        packer_free(packer);
        continue;
      }
      if (!atlas_open_page(atlas, page_w, page_h, packer, error)) return false;
      for (uint32_t i = 0; i < bin.count; i++) bin.spots[i]->page = atlas->pages.count - 1;
      return true;
    }
  }
  return *fits = false;
}

// Deals spots to bins of the largest page size, first fit, and writes each one's bin to `numbers`.
static bool deal(Bin all, int page_side, uint32_t *numbers, uint32_t *bin_count) {
  Packer *open[PAGES_TRIED] = {NULL};
  uint32_t dealt = 0, count = 0;
  for (; dealt < all.count; dealt++) {
    Box *box = &all.spots[dealt]->box;
    uint32_t bin = count - MIN(count, PAGES_TRIED);
    while (bin < count && !packer_place(open[bin % PAGES_TRIED], box)) bin++;
    if (bin == count) {
      Packer **packer = &open[count++ % PAGES_TRIED];
      packer_free(*packer);
      *packer = packer_new(page_side, page_side);
      if (!*packer || !packer_place(*packer, box)) break;
    }
    numbers[dealt] = bin;
  }
  for (int i = 0; i < PAGES_TRIED; i++) packer_free(open[i]);
  *bin_count = count;
  return dealt == all.count;
}

static bool open_several_pages(Atlas *atlas, Bin all, int page_side, Error *error) {
  uint32_t *numbers = calloc(all.count, sizeof *numbers), bin_count = 0;
  Spot **by_bin = calloc(all.count, sizeof(Spot *));
  Bin *bins = numbers && by_bin && deal(all, page_side, numbers, &bin_count) ? calloc(bin_count, sizeof *bins) : NULL;
  bool opened = bins || FAIL_MEMORY(error), fits;
  if (opened) {
    for (uint32_t i = 0; i < all.count; i++) bins[numbers[i]].count++;
    for (uint32_t bin = 0, start = 0; bin < bin_count; bin++) {
      bins[bin].spots = by_bin + start;
      start += bins[bin].count;
      bins[bin].count = 0;
    }
    for (uint32_t i = 0; i < all.count; i++) bins[numbers[i]].spots[bins[numbers[i]].count++] = all.spots[i];
  }
  for (uint32_t bin = 0; opened && bin < bin_count; bin++) {
    opened = open_smallest_page(atlas, bins[bin], page_side, &fits, error);
  }
  free(bins);
  free(by_bin);
  free(numbers);
  return opened;
}

bool pack_pages(Atlas *atlas, Spot **spots, uint32_t count, int page_side, Error *error) {
  for (uint32_t i = 0; i < count; i++) spots[i]->box.x = (int)i;
  qsort(spots, count, sizeof(Spot *), tallest_first);
  Bin rest = {spots, 0};
  for (uint32_t i = 0; i < count; i++) {
    if (!atlas_place(atlas, spots[i])) spots[rest.count++] = spots[i];
  }
  bool fits = true;
  bool packed = rest.count == 0 || open_smallest_page(atlas, rest, page_side, &fits, error);
  if (!fits) packed = open_several_pages(atlas, rest, page_side, error);
  for (uint32_t i = 0; i < atlas->pages.count; i++) atlas->pages.items[i].has_held_art = true;
  return packed;
}
