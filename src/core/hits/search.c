// The searches of targets.h.
#include "core/base/fastmath.h"
#include "core/hits/targets.h"

// Further than any two shapes can be apart, and still safe to square twice.
#define EVERYWHERE 1e40

typedef enum Goal { ANY_CONTACT, FIRST_CONTACT, ALL_CONTACTS } Goal;

typedef struct Search {
  Strikable *strikable;
  const void *context;
  double limit; // the share or distance of the best so far
  int64_t id;   // its id
  uint32_t found, place;
} Search;

typedef struct Branch {
  double share;
  int32_t id, level;
  uint32_t index;
} Branch;

static Search search_up_to(double limit, Strikable *strikable, const void *context) {
  return (Search){.strikable = strikable, .context = context, .limit = limit, .id = INT64_MAX};
}

ALWAYS_INLINE bool improves(const Search *search, double score, int32_t id) {
  return score < search->limit || (score == search->limit && id < search->id);
}

ALWAYS_INLINE bool comes_before(Branch a, Branch b) {
  return a.share < b.share || (a.share == b.share && a.id < b.id);
}

ALWAYS_INLINE void offer(Search *search, double score, int32_t id, uint32_t place) {
  if (search->strikable && !search->strikable(search->context, id)) return;
  search->limit = score;
  search->id = id;
  search->place = place;
  search->found = 1;
}

ALWAYS_INLINE bool is_place(double x, double y) {
  return fabs(x) <= FLT_MAX && fabs(y) <= FLT_MAX;
}

ALWAYS_INLINE bool has_shapes(Targets *targets) {
  if (!LIKELY(targets->indexed == targets->count)) targets_prepare(targets);
  return targets->count > 0;
}

// The lanes whose bounding box meets that of `reach`.
ALWAYS_INLINE Mask lanes_near(const Node *node, Hull reach) {
  static const Mask BITS[FANOUT] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  Mask lanes = 0;
  KEEP_LOOP
  for (int i = 0; i < FANOUT; i++) {
    double across = MAX(node->left[i] - reach.right, reach.left - node->right[i]);
    double down = MAX(node->top[i] - reach.bottom, reach.top - node->bottom[i]);
    lanes |= BITS[i] & -(Mask)(MAX(across, down) <= node->radius[i]);
  }
  return lanes;
}

ALWAYS_INLINE void follow_sweep(const Targets *targets, Sweep sweep, Goal goal, Search *search) {
  if (!(is_place(sweep.x1, sweep.y1) && is_place(sweep.x2, sweep.y2) && sweep.radius >= 0)) return;
  sweep.radius = MIN(sweep.radius, EVERYWHERE);
  // With the radius outside MIN and MAX, GCC makes branches of them.
  Hull reach = {.left = MIN(sweep.x1 - sweep.radius, sweep.x2 - sweep.radius),
                .top = MIN(sweep.y1 - sweep.radius, sweep.y2 - sweep.radius),
                .right = MAX(sweep.x1 + sweep.radius, sweep.x2 + sweep.radius),
                .bottom = MAX(sweep.y1 + sweep.radius, sweep.y2 + sweep.radius)};
  Branch stack[MAX_LEVELS * FANOUT];
  stack[0] = (Branch){.level = targets->tree.root_level};
  for (int top = 1; top > 0;) {
    Branch branch = stack[--top];
    if (goal == FIRST_CONTACT && !improves(search, branch.share, branch.id)) continue;
    const Node *node = &targets->tree.levels[branch.level][branch.index];
    Mask lanes = lanes_near(node, reach), but_first = lanes & (lanes - 1);
    // Among few branches, looking inside costs less than the exact test.
    if (branch.level > 0 && (but_first & (but_first - 1)) == 0) {
      FOR_EACH_LANE (i, lanes) stack[top++] = (Branch){0, 0, branch.level - 1, branch.index * FANOUT + (uint32_t)i};
      continue;
    }
    int bottom = top;
    FOR_EACH_LANE (i, lanes) {
      Branch next = {hull_contact(node_hull(node, i), &sweep), node->id[i], branch.level - 1,
                     branch.index * FANOUT + (uint32_t)i};
      if (!improves(search, next.share, next.id)) continue;
      if (branch.level > 0) {
        int at = top++;
        for (; goal == FIRST_CONTACT && at > bottom && comes_before(stack[at - 1], next); at--)
          stack[at] = stack[at - 1];
        stack[at] = next;
      } else if (goal == ALL_CONTACTS) {
        targets->contacts[search->found++] = (Contact){next.share, next.id};
      } else {
        offer(search, next.share, next.id, next.index);
        if (goal == ANY_CONTACT) return;
      }
    }
  }
}

KERNEL(keep_touching, (const Targets *targets, const Sweeps *sweeps, Mask *lanes), (targets, sweeps, lanes)) {
  FOR_EACH_LANE (i, *lanes) {
    Search search = search_up_to(1, NULL, NULL);
    Sweep sweep = {sweeps->x1[i], sweeps->y1[i], sweeps->x2[i], sweeps->y2[i], padded_radius(sweeps, i)};
    follow_sweep(targets, sweep, ANY_CONTACT, &search);
    *lanes ^= (Mask)!search.found << i;
  }
}

Mask targets_may_touch(Targets *targets, const Sweeps *sweeps, Mask lanes) {
  if (!lanes || !has_shapes(targets)) return 0;
  lanes &= occupancy_near(&targets->occupancy, sweeps);
  keep_touching(targets, sweeps, &lanes);
  return lanes;
}

KERNEL(find_first, (const Targets *targets, const Sweep *sweep, Search *search), (targets, sweep, search)) {
  follow_sweep(targets, *sweep, FIRST_CONTACT, search);
}

bool targets_first(Targets *targets, Sweep sweep, Strikable *strikable, const void *context, Contact *contact) {
  Search search = search_up_to(1, strikable, context);
  if (has_shapes(targets)) find_first(targets, &sweep, &search);
  if (search.found) *contact = (Contact){search.limit, (int32_t)search.id};
  return search.found;
}

KERNEL(find_all, (const Targets *targets, const Sweep *sweep, Search *search), (targets, sweep, search)) {
  follow_sweep(targets, *sweep, ALL_CONTACTS, search);
}

// A stable merge sort. qsort may allocate, and is not stable.
ALWAYS_INLINE void sort_contacts(Targets *targets, uint32_t count, bool by_id) {
  for (uint32_t run = 1; run < count; run *= 2) {
    Contact *from = targets->contacts, *to = targets->spare_contacts;
    for (uint32_t at = 0; at < count;) {
      uint32_t a = at, middle = MIN(at + run, count), b = middle, end = MIN(middle + run, count);
      while (a < middle && b < end) {
        bool takes_b = by_id ? from[b].id < from[a].id : from[b].share < from[a].share;
        to[at++] = from[takes_b ? b : a];
        a += !takes_b;
        b += takes_b;
      }
      for (uint32_t rest = a < middle ? a : b; at < end;) to[at++] = from[rest++];
    }
    targets->contacts = to;
    targets->spare_contacts = from;
  }
}

uint32_t targets_all(Targets *targets, Sweep sweep, const Contact **contacts) {
  Search search = search_up_to(1, NULL, NULL);
  if (has_shapes(targets)) find_all(targets, &sweep, &search);
  sort_contacts(targets, search.found, true);
  uint32_t count = 0;
  for (uint32_t i = 0; i < search.found; i++) {
    Contact contact = targets->contacts[i];
    bool is_new = count == 0 || targets->contacts[count - 1].id != contact.id;
    count += is_new;
    if (is_new || contact.share < targets->contacts[count - 1].share) targets->contacts[count - 1] = contact;
  }
  if (sweep.x1 != sweep.x2 || sweep.y1 != sweep.y2) sort_contacts(targets, count, false);
  *contacts = targets->contacts;
  return count;
}

// A node whose lanes are being visited, nearest first. A rank is a coarse distance with the lane in its lowest bits.
typedef struct Visit {
  double distances[FANOUT];
  uint32_t ranks[FANOUT], next_rank, index;
} Visit;

// It never falls as the distance rises, and stays clear of both ends of its range.
ALWAYS_INLINE uint32_t coarse_distance(double distance) {
  uint32_t bits = float_bits((float)distance);
  return (bits ^ (-(bits >> 31) | 1U << 31)) & -(uint32_t)FANOUT;
}

ALWAYS_INLINE void start_visit(Visit *restrict visit, const Node *restrict level, uint32_t index, double x, double y) {
  KEEP_LOOP
  for (uint32_t i = 0; i < FANOUT; i++) {
    visit->distances[i] = hull_distance(node_hull(&level[index], i), x, y);
    visit->ranks[i] = coarse_distance(visit->distances[i]) | i;
  }
  visit->next_rank = 0;
  visit->index = index;
}

// Once all have been taken, it gives one that is below `next_rank`.
ALWAYS_INLINE uint32_t least_rank_left(const Visit *visit) {
  uint32_t least = UINT32_MAX;
  KEEP_LOOP
  for (int i = 0; i < FANOUT; i++) least = MIN(least, visit->ranks[i] - visit->next_rank);
  return least + visit->next_rank;
}

KERNEL(find_nearest, (const Tree *tree, double x, double y, Search *search), (tree, x, y, search)) {
  Visit visits[MAX_LEVELS];
  int level = tree->root_level;
  start_visit(&visits[level], tree->levels[level], 0, x, y);
  while (level <= tree->root_level) {
    Visit *visit = &visits[level];
    uint32_t rank = least_rank_left(visit), lane = rank % FANOUT, place = visit->index * FANOUT + lane;
    if (rank < visit->next_rank || rank - lane > coarse_distance(search->limit)) {
      level++;
      continue;
    }
    visit->next_rank = rank + 1;
    int32_t id = tree->levels[level][visit->index].id[lane];
    if (!improves(search, visit->distances[lane], id)) continue;
    if (level == 0) {
      offer(search, visit->distances[lane], id, place);
    } else {
      level--;
      start_visit(&visits[level], tree->levels[level], place, x, y);
    }
  }
}

bool targets_nearest(Targets *targets, double x, double y, double range, Strikable *strikable, const void *context,
                     Nearest *nearest) {
  if (!(is_place(x, y) && range >= 0 && has_shapes(targets))) return false;
  Search search = search_up_to(MIN(fabs(range), EVERYWHERE), strikable, context);
  find_nearest(&targets->tree, x, y, &search);
  if (!search.found) return false;
  const Shape *shape = &targets->shapes[shape_index(targets->tree.order[search.place])];
  *nearest = (Nearest){shape->id, shape->x, shape->y};
  return true;
}
