// The visible effects, one small row each, in blocks of parallel arrays. There is a list of blocks for each layer and
// way of drawing, in order of birth. An ended effect leaves a hole, and holes are squeezed out many at a time.
#ifndef SSFX_ROWS_H
#define SSFX_ROWS_H

#include "core/effects/looks.h"
#include "core/effects/motion.h"

// What a row needs beyond the plainest. A block skips the work that none of its rows asks for.
enum {
  // The lowest bits are for each CurveKind.
  TRAIT_BENDS = 1 << 3, // drag or acceleration
  TRAIT_COURSE = 1 << 4,
  TRAIT_TICKS = 1 << 5,
  TRAIT_WANDERS = 1 << 6,
  TRAIT_VARIED = 1 << 7,
  TRAIT_PATH = 1 << 8, // it points along its velocity
  TRAIT_CROSSFADE = 1 << 9,
  TRAIT_STRIKES = 1 << 10,   // it has targets, and no actor to look for them
  TRAIT_HAS_ACTOR = 1 << 11, // which decides when it ends
  TRAIT_HEADING = 1 << 12,   // accel or turn
  TRAIT_POINT = 1 << 13,     // of a ribbon
  TRAIT_TEXT = 1 << 14,
  TRAIT_SPAN = 1 << 15,
};

// These count from 1.
typedef uint32_t SlotId, ActorId, StrandId, BlockId;
// A block's number times LANES, plus the lane.
typedef uint32_t RowId;

#define ROW_FIELDS(FIELD)                                            \
  FIELD(double, age)                                                 \
  FIELD(float, life)                                                 \
  FIELD(double, art_angle) /* at age 0: its angle less its facing */ \
  FIELD(float, x)                                                    \
  FIELD(float, y)                                                    \
  FIELD(float, vx)                                                   \
  FIELD(float, vy)                                                   \
  FIELD(float, ax)                                                   \
  FIELD(float, ay)                                                   \
  FIELD(float, drag)                                                 \
  FIELD(float, spin)                                                 \
  FIELD(float, scale)                                                \
  FIELD(float, end_scale)                                            \
  FIELD(LookId, look)                                                \
  FIELD(SlotId, slot)     /* 0 unless it has a handle or an actor */ \
  FIELD(uint32_t, serial) /* the order of birth across lists */      \
  FIELD(uint16_t, traits)

// The rest of a Motion. All zeros change nothing.
#define COURSE_FIELDS(FIELD)  \
  FIELD(double, anchor)       \
  FIELD(float, dx)            \
  FIELD(float, dy)            \
  FIELD(float, heading_x)     \
  FIELD(float, heading_y)     \
  FIELD(float, gravity_x)     \
  FIELD(float, gravity_y)     \
  FIELD(float, accel)         \
  FIELD(float, turn)          \
  FIELD(float, radial)        \
  FIELD(float, tangent)       \
  FIELD(float, wander_pixels) \
  FIELD(float, wander_hertz)  \
  FIELD(uint32_t, wander_seed)

// The rest of how it is drawn. A negative aspect is a mirror image.
#define VARIETY_FIELDS(FIELD) \
  FIELD(float, alpha)         \
  FIELD(float, end_alpha)     \
  FIELD(float, opacity)       \
  FIELD(float, rate)          \
  FIELD(float, aspect)        \
  FIELD(float, scale_x)       \
  FIELD(float, scale_y)       \
  FIELD(float, phase)         \
  FIELD(float, rotation)

#define DECLARE_ONE(Type, name) Type name;
#define DECLARE_LANES(Type, name) _Alignas(CARVE_ALIGNMENT) Type name[LANES];

typedef struct Variety {
  VARIETY_FIELDS(DECLARE_ONE)
} Variety;

#define NO_VARIETY ((Variety){1, 1, 1, 1, 1, 1, 1, 0, 0})

typedef struct Courses {
  COURSE_FIELDS(DECLARE_LANES)
} Courses;

typedef struct Varieties {
  VARIETY_FIELDS(DECLARE_LANES)
} Varieties;

typedef struct RowBlock {
  Mask live;
  Mask pinned;     // these do not give way in a full pool
  uint32_t traits; // of any row that it has had since it was last squeezed
  uint32_t used, list;
  BlockId next;
  bool is_steered; // every row that has ticks is ready for one of the usual length
  // These lie apart, and are not touched until the block has their trait.
  Courses *courses;
  Varieties *varieties;
  StrandId *strands;
  struct {
    ROW_FIELDS(DECLARE_LANES)
  } rows;
} RowBlock;

// Where a row is. It holds until the next one is added.
typedef struct Row {
  RowBlock *block;
  uint32_t lane;
} Row;

#define ROW(row, field) ((row).block->rows.field[(row).lane])
#define VARIETY(row, field) ((row).block->varieties->field[(row).lane])

typedef struct RowList {
  BlockId first, last;
  BlockId first_unpinned; // none before it has a row that can give way
  uint32_t live;
} RowList;

// In the order of drawing.
enum { LISTS_PER_LAYER = 4, LIST_COUNT = (2 * MAX_LAYER + 1) * LISTS_PER_LAYER };

static inline uint32_t list_for(int layer, Blend blend, bool is_ribbon) {
  layer = MAX(MIN(layer, MAX_LAYER), -MAX_LAYER);
  return (uint32_t)(layer + MAX_LAYER) * LISTS_PER_LAYER + blend * 2 + !is_ribbon;
}

// What handles and actors find their row through, wherever it has been squeezed to.
typedef struct Slot {
  RowId row;      // 0 for none; in a free slot, the next free one
  uint32_t stamp; // of its handle, or of the last
  ActorId actor : 31;
  uint32_t has_handle : 1;
} Slot;

typedef struct Rows {
  RowBlock *blocks;
  Courses *courses;
  Varieties *varieties;
  StrandId *strands;
  Slot *slots;
  BlockId room, used, first_free;
  uint32_t serial;
  RowList lists[LIST_COUNT];
  uint8_t open_lists[LIST_COUNT]; // those that have a block
  uint32_t open_count;
} Rows;

// Visits every block, in no particular order of lists.
#define FOR_EACH_BLOCK(block, all)                                                                              \
  for (uint32_t open = 0; open < (all)->open_count; open++)                                                     \
    for (RowBlock *block = &(all)->blocks[(all)->lists[(all)->open_lists[open]].first]; block != (all)->blocks; \
         block = &(all)->blocks[block->next])

static inline Row rows_at(const Rows *rows, RowId id) {
  return (Row){&rows->blocks[id / LANES], id % LANES};
}

static inline RowId rows_id(const Rows *rows, Row row) {
  return (RowId)(row.block - rows->blocks) * LANES + row.lane;
}

void rows_carve(Rows *rows, Carver *carver, uint32_t capacity, uint32_t slot_count);
void rows_clear(Rows *rows);
// Gives up empty blocks, and squeezes the lists that have many holes.
void rows_tidy(Rows *rows);
// The oldest that is not pinned, or 0.
RowId rows_oldest(Rows *rows);
void rows_unpin(Rows *rows, Row row);
RowBlock *rows_extend(Rows *rows, uint32_t number);
void block_add_traits(RowBlock *block, uint32_t traits);

// The caller sets its fields, its motion and its variety. There must be fewer live rows than the capacity.
ALWAYS_INLINE Row rows_append(Rows *rows, uint32_t list, bool is_pinned) {
  RowBlock *block = &rows->blocks[rows->lists[list].last];
  if (!LIKELY(block->used < LANES)) block = rows_extend(rows, list);
  Row row = {block, block->used++};
  block->live |= LANE_BIT(row.lane);
  block->pinned |= (Mask)is_pinned << row.lane;
  rows->lists[list].live++;
  ROW(row, serial) = rows->serial++;
  return row;
}

ALWAYS_INLINE void rows_remove(Rows *rows, Row row) {
  row.block->live &= ~LANE_BIT(row.lane);
  rows->lists[row.block->list].live--;
  ROW(row, look) = 0;
  ROW(row, traits) = 0;
}

ALWAYS_INLINE void row_set_traits(Row row, uint32_t traits) {
  if (!LIKELY((row.block->traits & traits) == traits)) block_add_traits(row.block, traits);
  ROW(row, traits) = (uint16_t)traits;
}

ALWAYS_INLINE Mask lanes_with(const RowBlock *block, uint32_t traits) {
  if (!(block->traits & traits)) return 0;
  uint8_t flags[LANES];
  for (int i = 0; i < LANES; i++) flags[i] = (block->rows.traits[i] & (uint16_t)traits) != 0;
  return mask_of(flags);
}

// After row_set_traits.
ALWAYS_INLINE void row_set_variety(Row row, Variety variety) {
  if (!(row.block->traits & TRAIT_VARIED)) return;
#define SET_VARIETY(Type, name) VARIETY(row, name) = variety.name;
  VARIETY_FIELDS(SET_VARIETY)
}

ALWAYS_INLINE Variety row_variety(Row row) {
#define GET_VARIETY(Type, name) VARIETY(row, name),
  return ROW(row, traits) & TRAIT_VARIED ? (Variety) {
    VARIETY_FIELDS(GET_VARIETY)
  } : NO_VARIETY;
}

enum { MOTION_TRAITS = TRAIT_BENDS | TRAIT_COURSE | TRAIT_TICKS | TRAIT_HEADING | TRAIT_WANDERS };

// It adds those of MOTION_TRAITS that are needed to `traits`.
ALWAYS_INLINE void row_set_motion(Row row, const Motion *motion, double facing, uint32_t traits) {
  const Flight *flight = &motion->flight;
  if (motion->drag > 0 || flight->ax != 0 || flight->ay != 0) traits |= TRAIT_BENDS;
  if (motion->anchor != 0 || flight->dx != 0 || flight->dy != 0) traits |= TRAIT_COURSE;
  if (motion->wander.pixels > 0) traits |= TRAIT_COURSE | TRAIT_WANDERS;
  if (motion->is_ticked) {
    traits |= TRAIT_COURSE | TRAIT_BENDS | TRAIT_TICKS;
    if (motion->forces.accel != 0 || motion->forces.turn != 0) traits |= TRAIT_HEADING;
    row.block->is_steered = false;
  }
  row_set_traits(row, traits);
  ROW(row, art_angle) = motion->angle - facing;
  ROW(row, x) = (float)motion->x;
  ROW(row, y) = (float)motion->y;
  ROW(row, vx) = flight->vx;
  ROW(row, vy) = flight->vy;
  ROW(row, ax) = flight->ax;
  ROW(row, ay) = flight->ay;
  ROW(row, drag) = motion->drag;
  ROW(row, spin) = motion->spin;
  if (!(row.block->traits & TRAIT_COURSE)) return;
  Courses *courses = row.block->courses;
  courses->anchor[row.lane] = motion->anchor;
  courses->dx[row.lane] = flight->dx;
  courses->dy[row.lane] = flight->dy;
  courses->wander_pixels[row.lane] = motion->wander.pixels;
  if (!(traits & (TRAIT_WANDERS | TRAIT_TICKS))) return;
  courses->wander_hertz[row.lane] = motion->wander.hertz;
  courses->wander_seed[row.lane] = motion->wander.seed;
  courses->heading_x[row.lane] = flight->heading_x;
  courses->heading_y[row.lane] = flight->heading_y;
#define SET_FORCE(name) courses->name[row.lane] = motion->forces.name;
  FORCE_FIELDS(SET_FORCE)
}

ALWAYS_INLINE Flight lane_flight(const RowBlock *block, const Courses *courses, size_t lane) {
  Flight flight = {0, 0, block->rows.vx[lane], block->rows.vy[lane], block->rows.ax[lane], block->rows.ay[lane], 0, 0};
  if (!courses) return flight;
  flight.dx = courses->dx[lane];
  flight.dy = courses->dy[lane];
  flight.heading_x = courses->heading_x[lane];
  flight.heading_y = courses->heading_y[lane];
  return flight;
}

ALWAYS_INLINE Forces lane_forces(const Courses *courses, size_t lane) {
#define GET_FORCE(name) courses->name[lane],
  return (Forces) {
    FORCE_FIELDS(GET_FORCE)
  };
}

ALWAYS_INLINE Wander lane_wander(const Courses *courses, size_t lane) {
  return (Wander){courses->wander_pixels[lane], courses->wander_hertz[lane], courses->wander_seed[lane]};
}

ALWAYS_INLINE Motion row_motion(Row row, double facing) {
  const Courses *courses = ROW(row, traits) & TRAIT_COURSE ? row.block->courses : NULL;
  return (Motion){.x = ROW(row, x),
                  .y = ROW(row, y),
                  .angle = ROW(row, art_angle) + facing,
                  .anchor = courses ? courses->anchor[row.lane] : 0,
                  .flight = lane_flight(row.block, courses, row.lane),
                  .drag = ROW(row, drag),
                  .spin = ROW(row, spin),
                  .wander = courses ? lane_wander(courses, row.lane) : (Wander){0},
                  .is_ticked = ROW(row, traits) & TRAIT_TICKS,
                  .forces = courses ? lane_forces(courses, row.lane) : (Forces){0}};
}

#endif
