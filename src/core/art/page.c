#include "core/art/page.h"

static int64_t area_of(Box box) {
  return (int64_t)box.w * box.h;
}

Box page_next_change(const Page *page, uint64_t revision, uint32_t *cursor) {
  Box joined = {0};
  if (revision == page->revision) return joined;
  if (revision < page->first_revision || revision > page->revision) {
    return (*cursor)++ ? joined : image_box(page->image);
  }
  // Each upload has a fixed cost too, so neighbours go as one while that adds few texels.
  for (int64_t changed = 0; *cursor < page->changes.count; ++*cursor) {
    const Change *change = &page->changes.items[*cursor];
    if (change->revision <= revision) continue;
    Box both = box_union(joined, change->box);
    changed += area_of(change->box);
    if (area_of(both) > changed + changed / 4) break;
    joined = both;
  }
  return joined;
}

Box page_changes_since(const Page *page, uint64_t revision) {
  Box all = {0}, box;
  for (uint32_t cursor = 0; !box_is_empty(box = page_next_change(page, revision, &cursor));) all = box_union(all, box);
  return all;
}
