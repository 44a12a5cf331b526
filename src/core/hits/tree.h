// A tree of hulls over shapes that are lined up along a Hilbert curve. It is cheap enough to build on every frame.
#ifndef SSFX_TREE_H
#define SSFX_TREE_H

#include "core/base/memory.h"
#include "core/hits/shape.h"

enum { FANOUT = 16, MAX_LEVELS = 5, CURVE_SIDE = 64, CURVE_CELLS = CURVE_SIDE * CURVE_SIDE, SHAPE_INDEX_BITS = 20 };

// A loop over a node is otherwise unrolled before it can be vectorised.
#define KEEP_LOOP _Pragma("GCC unroll 1")

// The hulls of shapes on level 0, and above that of the nodes one level down. Spare lanes are infinitely far away.
typedef struct Node {
  double left[FANOUT], top[FANOUT], right[FANOUT], bottom[FANOUT], radius[FANOUT];
  int32_t id[FANOUT];
} Node;

typedef struct Tree {
  Node *levels[MAX_LEVELS]; // lane i of node n leads to node n * FANOUT + i
  int root_level;
  uint32_t *order, *spare_order; // each a shape's index, under the key that it was last sorted by
  uint32_t *bucket_starts;
  uint16_t *curve; // each cell's place along it
} Tree;

ALWAYS_INLINE Hull node_hull(const Node *node, size_t lane) {
  return (Hull){node->left[lane],   node->top[lane],    node->right[lane],
                node->bottom[lane], node->radius[lane], node->id[lane]};
}

ALWAYS_INLINE uint32_t shape_index(uint32_t keyed) {
  return keyed & ((1U << SHAPE_INDEX_BITS) - 1);
}

// With memory to carve, it also readies the tree for building.
void tree_carve(Tree *tree, Carver *carver, uint32_t capacity);
// Of one shape or more. Those that are far larger than `typical_size` go on branches of their own.
void tree_build(Tree *tree, const Shape *shapes, uint32_t count, double typical_size);
// Takes in the shapes from `first` on as they come, which slows searches if they are many.
void tree_append(Tree *tree, const Shape *shapes, uint32_t first, uint32_t count);

ALWAYS_INLINE double shape_size(const Shape *shape) {
  return 2 * (MAX(shape->half_w, shape->half_h) + shape->radius);
}

#endif
