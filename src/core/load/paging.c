#include "core/load/paging.h"

#include <stdlib.h>

#include "core/base/limits.h"
#include "core/base/platform.h"

static int tallest_first(const void *first, const void *second) {
  const Spot *a = *(Spot *const *)first, *b = *(Spot *const *)second;
  if (a->box.h != b->box.h) return b->box.h - a->box.h;
  return a->box.w != b->box.w ? b->box.w - a->box.w : (a > b) - (a < b);
}

int64_t bin_area(Bin bin) {
  int64_t area = 0;
  for (uint32_t i = 0; i < bin.count; i++) area += (int64_t)(bin.spots[i]->box.w + 2) * (bin.spots[i]->box.h + 2);
  return area;
}

static bool place(Packer *packer, Spot *spot) {
  return packer_place(packer, &spot->box, EDGE_TOP, spot->inset);
}

static bool place_all(Packer *packer, Bin bin) {
  for (uint32_t i = 0; i < bin.count; i++) {
    if (!place(packer, bin.spots[i])) return false;
  }
  return true;
}

static void assign_page(Bin bin, uint32_t page) {
  for (uint32_t i = 0; i < bin.count; i++) bin.spots[i]->page = page;
}

typedef enum Outcome { PLACED, TOO_SMALL, FAILED } Outcome;

static Outcome share_open_page(Atlas *atlas, Bin bin, Error *error) {
  for (uint32_t index = 0; index < atlas->pages.count; index++) {
    if (!atlas_page_is_open(atlas, index, bin.use)) continue;
    Page *page = &atlas->pages.items[index];
    Packer *trial = packer_copy(page->packer);
    if (!trial) {
      (void)FAIL_MEMORY(error);
      return FAILED;
    }
    if (place_all(trial, bin)) {
      packer_free(page->packer);
      page->packer = trial;
      assign_page(bin, index);
      return PLACED;
    }
    packer_free(trial);
  }
  return TOO_SMALL;
}

static Outcome try_new_page(Atlas *atlas, Bin bin, int w, int h, Error *error) {
  Packer *packer = packer_new(w, h);
  if (packer && !place_all(packer, bin)) {
    packer_free(packer);
    return TOO_SMALL;
  }
  if (!atlas_open_page(atlas, w, h, bin.use, packer, error)) return FAILED;
  assign_page(bin, atlas->pages.count - 1);
  return PLACED;
}

// Tries pages from the smallest area up, the squarest shapes of each.
static Outcome open_smallest_page(Atlas *atlas, Bin bin, Error *error) {
  int least_w = MIN_PAGE_SIDE, least_h = MIN_PAGE_SIDE, side = atlas->page_side;
  for (uint32_t i = 0; i < bin.count; i++) {
    least_w = power_of_two_from(least_w, bin.spots[i]->box.w);
    least_h = power_of_two_from(least_h, bin.spots[i]->box.h);
  }
  int64_t wanted = bin_area(bin) + bin.spare;
  Outcome outcome = TOO_SMALL;
  for (int w = least_w, h = least_h; outcome == TOO_SMALL && MAX(w, h) <= side; *(w <= h ? &w : &h) *= 2) {
    if ((int64_t)(w + 2) * (h + 2) < wanted && MIN(w, h) < side) continue;
    outcome = try_new_page(atlas, bin, w, h, error);
    if (outcome == TOO_SMALL && w != h) outcome = try_new_page(atlas, bin, h, w, error);
  }
  return outcome;
}

// Deals spots to bins of the largest page size, first fit, and writes each one's bin to `numbers`.
static bool deal(Bin all, int page_side, uint32_t *numbers, uint32_t *bin_count) {
  Packer *open[PAGES_TRIED] = {NULL};
  uint32_t dealt = 0, count = 0;
  for (; dealt < all.count; dealt++) {
    Spot *spot = all.spots[dealt];
    uint32_t bin = count - MIN(count, PAGES_TRIED);
    while (bin < count && !place(open[bin % PAGES_TRIED], spot)) bin++;
    if (bin == count) {
      Packer **packer = &open[count++ % PAGES_TRIED];
      packer_free(*packer);
      *packer = packer_new(page_side, page_side);
      if (!*packer || !place(*packer, spot)) break;
    }
    numbers[dealt] = bin;
  }
  for (int i = 0; i < PAGES_TRIED; i++) packer_free(open[i]);
  *bin_count = count;
  return dealt == all.count;
}

static bool open_several_pages(Atlas *atlas, Bin all, Error *error) {
  uint32_t *numbers = calloc(all.count, sizeof *numbers), bin_count = 0;
  Spot **by_bin = calloc(all.count, sizeof(Spot *));
  bool dealt = numbers && by_bin && deal(all, atlas->page_side, numbers, &bin_count);
  Bin *bins = dealt ? calloc(bin_count, sizeof *bins) : NULL;
  bool opened = bins || FAIL_MEMORY(error);
  if (opened) {
    for (uint32_t i = 0; i < all.count; i++) bins[numbers[i]].count++;
    for (uint32_t bin = 0, start = 0; bin < bin_count; bin++) {
      uint32_t count = bins[bin].count;
      bins[bin] = (Bin){by_bin + start, 0, all.use, all.spare};
      start += count;
    }
    for (uint32_t i = 0; i < all.count; i++) bins[numbers[i]].spots[bins[numbers[i]].count++] = all.spots[i];
  }
  for (uint32_t bin = 0; opened && bin < bin_count; bin++) {
    opened = open_smallest_page(atlas, bins[bin], error) == PLACED;
  }
  free(bins);
  free(by_bin);
  free(numbers);
  return opened;
}

static bool spread_over_pages(Atlas *atlas, Bin all, Error *error) {
  Bin rest = all;
  rest.count = 0;
  for (uint32_t i = 0; i < all.count; i++) {
    if (!atlas_place(atlas, all.spots[i], all.use)) rest.spots[rest.count++] = all.spots[i];
  }
  return rest.count == 0 || open_several_pages(atlas, rest, error);
}

bool pack_pages(Atlas *atlas, Bin bin, Error *error) {
  if (bin.count == 0) return true;
  qsort(bin.spots, bin.count, sizeof(Spot *), tallest_first);
  Outcome outcome = share_open_page(atlas, bin, error);
  if (outcome == TOO_SMALL) outcome = open_smallest_page(atlas, bin, error);
  return outcome == TOO_SMALL ? spread_over_pages(atlas, bin, error) : outcome == PLACED;
}
