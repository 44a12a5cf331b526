#include "core/hits/tree.h"

#include "core/base/limits.h"

_Static_assert(MAX_CAPACITY <= 1 << SHAPE_INDEX_BITS, "an index and a place on the curve share a word");
_Static_assert(MAX_CAPACITY <= FANOUT * FANOUT * FANOUT * FANOUT * FANOUT, "MAX_LEVELS is too low");

enum { MAX_SORT_DEPTH = 12, LARGE_FACTOR = 8 };

static const Hull NOTHING = {INFINITY, INFINITY, -INFINITY, -INFINITY, 0, INT32_MAX};

static uint32_t nodes_for(uint32_t count) {
  return (count + FANOUT - 1) / FANOUT;
}

// Each doubling is four copies of the curve so far, the first and last mirrored so that their ends meet.
static void trace_curve(uint16_t *curve) {
  curve[0] = 0;
  for (int side = 1; side < CURVE_SIDE; side *= 2) {
    int quarter = side * side;
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        int place = curve[y * CURVE_SIDE + x];
        curve[(y + side) * CURVE_SIDE + x] = (uint16_t)(place + quarter);
        curve[(y + side) * CURVE_SIDE + x + side] = (uint16_t)(place + 2 * quarter);
        curve[(side - 1 - x) * CURVE_SIDE + 2 * side - 1 - y] = (uint16_t)(place + 3 * quarter);
      }
    }
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++)
        curve[x * CURVE_SIDE + y] = (uint16_t)(curve[(y + side) * CURVE_SIDE + x] - quarter);
    }
  }
}

void tree_carve(Tree *tree, Carver *carver, uint32_t capacity) {
  tree->curve = carve(carver, CURVE_CELLS, sizeof *tree->curve);
  tree->bucket_starts = carve(carver, CURVE_CELLS, sizeof *tree->bucket_starts);
  tree->order = carve(carver, capacity, sizeof *tree->order);
  tree->spare_order = carve(carver, capacity, sizeof *tree->spare_order);
  for (uint32_t level = 0, count = capacity; level < MAX_LEVELS; level++) {
    count = nodes_for(count);
    tree->levels[level] = carve(carver, count, sizeof(Node));
  }
  if (tree->curve) trace_curve(tree->curve);
}

ALWAYS_INLINE void widen(Hull *hull, Hull other) {
  hull->left = MIN(hull->left, other.left);
  hull->top = MIN(hull->top, other.top);
  hull->right = MAX(hull->right, other.right);
  hull->bottom = MAX(hull->bottom, other.bottom);
  hull->radius = MAX(hull->radius, other.radius);
  hull->id = MIN(hull->id, other.id);
}

// One counting sort along a curve that is fitted to the centres. A stretch of it that is still crowded gets a curve of
// its own, so neither clusters nor outliers matter. Shapes on one point go by id, so that a search settles ties at
// once.
static void sort_along_curve(Tree *tree, const Shape *shapes, uint32_t *order, uint32_t count, int depth) { // NOLINT
  if (count <= FANOUT || depth == MAX_SORT_DEPTH) return;
  Hull centres = NOTHING;
  int32_t last_id = 0;
  for (uint32_t i = 0; i < count; i++) {
    const Shape *shape = &shapes[shape_index(order[i])];
    widen(&centres, (Hull){shape->x, shape->y, shape->x, shape->y, 0, shape->id});
    last_id = MAX(last_id, shape->id);
  }
  double side = MAX(centres.right - centres.left, centres.bottom - centres.top);
  bool by_id = side < 1e-9;
  if (by_id && last_id == centres.id) return;

  double scale = by_id ? (CURVE_CELLS - 0.001) / (last_id - centres.id) : (CURVE_SIDE - 0.001) / side;
  int coarseness = 0;
  while ((uint32_t)CURVE_CELLS >> coarseness > count) coarseness++;
  uint32_t buckets = CURVE_CELLS >> coarseness, fullest = 0;
  uint32_t *starts = memset(tree->bucket_starts, 0, buckets * sizeof *starts), *keyed = tree->spare_order;
  for (uint32_t i = 0; i < count; i++) {
    const Shape *shape = &shapes[shape_index(order[i])];
    int column = (int)((shape->x - centres.left) * scale), row = (int)((shape->y - centres.top) * scale);
    uint32_t bucket =
        (by_id ? (uint32_t)((shape->id - centres.id) * scale) : tree->curve[row * CURVE_SIDE + column]) >> coarseness;
    keyed[i] = bucket << SHAPE_INDEX_BITS | shape_index(order[i]);
    starts[bucket]++;
  }
  for (uint32_t bucket = 0, start = 0; bucket < buckets; bucket++) {
    uint32_t size = starts[bucket];
    fullest = MAX(fullest, size);
    starts[bucket] = start;
    start += size;
  }
  for (uint32_t i = 0; i < count; i++) order[starts[keyed[i] >> SHAPE_INDEX_BITS]++] = keyed[i];

  for (uint32_t first = 0; fullest > FANOUT && first + FANOUT < count;) {
    uint32_t bucket = order[first] >> SHAPE_INDEX_BITS, end = first + 1;
    if (order[first + FANOUT] >> SHAPE_INDEX_BITS == bucket) {
      while (end < count && order[end] >> SHAPE_INDEX_BITS == bucket) end++;
      sort_along_curve(tree, shapes, order + first, end - first, depth + 1);
    }
    first = end;
  }
}

ALWAYS_INLINE void set_hull(Node *level, uint32_t index, Hull hull) {
  Node *node = &level[index / FANOUT];
  uint32_t lane = index % FANOUT;
  node->left[lane] = hull.left;
  node->top[lane] = hull.top;
  node->right[lane] = hull.right;
  node->bottom[lane] = hull.bottom;
  node->radius[lane] = hull.radius;
  node->id[lane] = hull.id;
}

// Brings every level up to date with the order, from `first` on.
static void fit_hulls(Tree *tree, const Shape *shapes, uint32_t first, uint32_t count) {
  for (uint32_t i = first; i < count; i++) set_hull(tree->levels[0], i, hull_of(&shapes[shape_index(tree->order[i])]));
  for (tree->root_level = 0;; tree->root_level++) {
    Node *level = tree->levels[tree->root_level];
    for (uint32_t i = count; i % FANOUT; i++) set_hull(level, i, NOTHING);
    if (count <= FANOUT) return;
    // One node early, for a root that has just got a parent.
    first = (MAX(first, 1) - 1) / FANOUT;
    count = nodes_for(count);
    for (uint32_t i = first; i < count; i++) {
      Hull hull = NOTHING;
      for (int lane = 0; lane < FANOUT; lane++) widen(&hull, node_hull(&level[i], lane));
      set_hull(tree->levels[tree->root_level + 1], i, hull);
    }
  }
}

void tree_build(Tree *tree, const Shape *shapes, uint32_t count, double typical_size) {
  uint32_t small = 0, large = 0;
  for (uint32_t i = 0; i < count; i++) {
    tree->order[shape_size(&shapes[i]) <= typical_size * LARGE_FACTOR ? small++ : count - ++large] = i;
  }
  sort_along_curve(tree, shapes, tree->order, small, 0);
  sort_along_curve(tree, shapes, tree->order + small, large, 0);
  fit_hulls(tree, shapes, 0, count);
}

void tree_append(Tree *tree, const Shape *shapes, uint32_t first, uint32_t count) {
  for (uint32_t i = first; i < count; i++) tree->order[i] = i;
  fit_hulls(tree, shapes, first, count);
}
