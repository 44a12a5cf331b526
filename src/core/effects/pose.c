// Each stage is a few short loops, because a processor overlaps the iterations of those and not of one long chain.
#include "core/effects/pose.h"

typedef float Lanes[LANES];

typedef struct Input {
  const RowBlock *block;
  const double *ages;
  const Look *looks;
  const Look *shared; // the look of all the live rows, or NULL
} Input;

// What the stages hand on.
typedef struct Work {
  _Alignas(CARVE_ALIGNMENT) Lanes progress;
  Lanes vx, vy, size;
  Lanes paint[4];
} Work;

enum { PAINT_COLOR, PAINT_END_COLOR, PAINT_EASES, PAINT_IS_UNEVEN };

ALWAYS_INLINE Input input_of(const Looks *looks, const RowBlock *block, const double *ages) {
  LookId first = block->rows.look[block->live ? __builtin_ctzll(block->live) : 0], differing = 0;
  FOR_LANES (i) differing |= (block->rows.look[i] ^ first) & -(LookId)(block->rows.look[i] != 0);
  return (Input){block, ages, looks->items, differing ? NULL : &looks->items[first]};
}

ALWAYS_INLINE const Look *look_at(Input input, int lane) {
  return &input.looks[input.block->rows.look[lane]];
}

ALWAYS_INLINE void spread4(Lanes out[4], const void *four) {
  Float4 values = load4(four);
  for (int k = 0; k < 4; k++) {
    FOR_LANES (i) out[k][i] = values[k];
  }
}

// A group of four from each row's look.
ALWAYS_INLINE void gather4(Lanes out[4], Input input, size_t offset) {
  if (input.shared) {
    spread4(out, (const char *)input.shared + offset);
    return;
  }
#define GROUP(lane) load4((const char *)look_at(input, lane) + offset)
  for (int i = 0; i < LANES; i += 4) transpose4(out, i, GROUP(i), GROUP(i + 1), GROUP(i + 2), GROUP(i + 3));
}

ALWAYS_INLINE void find_places(const RowBlock *restrict block, const double *restrict ages, float *restrict x,
                               float *restrict y, Work *restrict work) {
  _Alignas(CARVE_ALIGNMENT) Lanes seconds;
  const Courses *courses = block->traits & TRAIT_COURSE ? block->courses : NULL;
  if (courses) {
    FOR_LANES (i) seconds[i] = (float)(ages[i] - courses->anchor[i]);
  } else {
    FOR_LANES (i) seconds[i] = (float)ages[i];
  }
#define FLY(i, coast)                                                 \
  {                                                                   \
    Flight flight = flight_after(lane_flight(block, NULL, i), coast); \
    x[i] = flight.dx, y[i] = flight.dy;                               \
    work->vx[i] = flight.vx, work->vy[i] = flight.vy;                 \
  }
  if (block->traits & TRAIT_BENDS) {
    FOR_LANES (i) FLY(i, coast_for(block->rows.drag[i], seconds[i]))
  } else {
    FOR_LANES (i) FLY(i, ((Coast){1, seconds[i], 0}))
  }
  if (courses) {
    FOR_LANES (i) x[i] += courses->dx[i], y[i] += courses->dy[i];
  }
  if (courses && block->traits & TRAIT_WANDERS) {
    FOR_LANES (i) {
      Direction drift = wander_at(lane_wander(courses, i), ages[i]);
      x[i] += drift.x, y[i] += drift.y;
    }
  }
  FOR_LANES (i) x[i] += block->rows.x[i], y[i] += block->rows.y[i];
}

enum { SEGMENT_FROM, SEGMENT_PER_LENGTH, SEGMENT_FIRST, SEGMENT_LAST };

// The one straight segment that every lane is in, or NULL. An emitter's block has rows of much the same age.
ALWAYS_INLINE const Segment *common_segment(Input input, CurveKind kind, const Work *work) {
  const Curve *curve = input.shared ? &input.shared->key.style->curves[kind] : NULL;
  if (!curve || curve->ease != EASE_LINEAR) return NULL;
  const Segment *segment = curve_segment(curve, work->progress[0]);
  uint32_t any_outside = 0;
  FOR_LANES (i) any_outside |= (work->progress[i] < segment[0].from) | (work->progress[i] >= segment[1].from);
  return any_outside ? NULL : segment;
}

// Leaves each row's share of its segment in place of the segment's start.
ALWAYS_INLINE void find_segments(Input input, CurveKind kind, const Work *restrict work, Lanes out[restrict 4]) {
  if (input.shared) {
    const Curve *curve = &input.shared->key.style->curves[kind];
    spread4(out, curve->segments);
    for (uint32_t stop = 1; stop + 1 < curve->stop_count; stop++) {
      Float4 segment = load4(&curve->segments[stop]);
      FOR_LANES (i) {
        bool is_past = work->progress[i] >= segment[SEGMENT_FROM];
        for (int k = 0; k < 4; k++) out[k][i] = choose(is_past, segment[k], out[k][i]);
      }
    }
  } else {
#define SEGMENT(lane) load4(curve_segment(&look_at(input, lane)->key.style->curves[kind], work->progress[lane]))
    for (int i = 0; i < LANES; i += 4) transpose4(out, i, SEGMENT(i), SEGMENT(i + 1), SEGMENT(i + 2), SEGMENT(i + 3));
  }
  float *shares = out[SEGMENT_FROM];
  FOR_LANES (i) shares[i] = segment_share(shares[i], out[SEGMENT_PER_LENGTH][i], work->progress[i]);
  if (input.shared && input.shared->key.style->curves[kind].ease == EASE_LINEAR) return;
  FOR_LANES (i) shares[i] = eased(shares[i], float_bits(work->paint[PAINT_EASES][i]) >> 2 * kind);
}

ALWAYS_INLINE float between(float first, float last, float share) {
  return first + (last - first) * share;
}

ALWAYS_INLINE Rgba color_between(float first, float last, float share) {
  return rgba_mix(float_bits(first), float_bits(last), (uint32_t)(int)(share * 256 + 0.5F));
}

ALWAYS_INLINE float share_of(Segment segment, float progress) {
  return segment_share(segment.from, segment.per_length, progress);
}

ALWAYS_INLINE void follow_curve(Input input, CurveKind kind, const Work *restrict work, float *restrict values) {
  if (!(input.block->traits & 1U << kind)) return;
  const Segment *common = common_segment(input, kind, work);
  if (common) {
    Segment only = *common;
    FOR_LANES (i) values[i] *= between(only.first.number, only.last.number, share_of(only, work->progress[i]));
    return;
  }
  _Alignas(CARVE_ALIGNMENT) Lanes found[4];
  find_segments(input, kind, work, found);
  FOR_LANES (i) values[i] *= between(found[SEGMENT_FIRST][i], found[SEGMENT_LAST][i], found[SEGMENT_FROM][i]);
}

ALWAYS_INLINE void find_color_factors(Input input, const Work *restrict work, Rgba *restrict factors) {
  const Segment *common = common_segment(input, CURVE_COLOR, work);
  if (common) {
    Segment only = *common;
    FOR_LANES (i) factors[i] = color_between(only.first.number, only.last.number, share_of(only, work->progress[i]));
    return;
  }
  _Alignas(CARVE_ALIGNMENT) Lanes found[4];
  find_segments(input, CURVE_COLOR, work, found);
  FOR_LANES (i) factors[i] = color_between(found[SEGMENT_FIRST][i], found[SEGMENT_LAST][i], found[SEGMENT_FROM][i]);
}

ALWAYS_INLINE void multiply_bytes(uint8_t *restrict bytes, const uint8_t *restrict factors) {
  for (int i = 0; i < 4 * LANES; i++) bytes[i] = (uint8_t)byte_multiply(bytes[i], factors[i]);
}

ALWAYS_INLINE void find_colors(Input input, const Work *restrict work, Rgba *restrict colors) {
  const RowBlock *block = input.block;
  const Paint *steady =
      input.shared && input.shared->paint.color == input.shared->paint.end_color ? &input.shared->paint : NULL;
  if (steady) {
    FOR_LANES (i) colors[i] = steady->color;
  } else {
    FOR_LANES (i)
      colors[i] = color_between(work->paint[PAINT_COLOR][i], work->paint[PAINT_END_COLOR][i], work->progress[i]);
  }
  if (block->traits & 1U << CURVE_COLOR) {
    _Alignas(CARVE_ALIGNMENT) Rgba factors[LANES];
    bool is_white = steady && steady->color == RGBA_WHITE;
    find_color_factors(input, work, is_white ? colors : factors);
    if (!is_white) multiply_bytes((uint8_t *)colors, (uint8_t *)factors);
  }
  if (!(block->traits & (TRAIT_VARIED | 1U << CURVE_ALPHA))) return;
  _Alignas(CARVE_ALIGNMENT) Lanes alpha;
  FOR_LANES (i) alpha[i] = (float)(int)(colors[i] >> 24);
  follow_curve(input, CURVE_ALPHA, work, alpha);
  if (block->traits & TRAIT_VARIED) {
    const Varieties *varied = block->varieties;
    FOR_LANES (i) alpha[i] *= between(varied->alpha[i], varied->end_alpha[i], work->progress[i]) * varied->opacity[i];
  }
  FOR_LANES (i) colors[i] = (colors[i] & ~RGBA_ALPHA) | float_bits(MIN(alpha[i], 255.F) + FLOAT_ROUNDER) << 24;
}

ALWAYS_INLINE void find_points(Input input, Work *restrict work, Posed *restrict posed) {
  const RowBlock *block = input.block;
  gather4(work->paint, input, offsetof(Look, paint));
  find_places(block, input.ages, posed->sprites.poses.x, posed->sprites.poses.y, work);
  FOR_LANES (i) {
    float progress = (float)input.ages[i] / block->rows.life[i];
    work->progress[i] = MIN(progress, 1.F);
  }
  FOR_LANES (i) work->size[i] = between(block->rows.scale[i], block->rows.end_scale[i], work->progress[i]);
  follow_curve(input, CURVE_SCALE, work, work->size);
  find_colors(input, work, posed->sprites.poses.color);
  if (block->traits & TRAIT_VARIED) {
    FOR_LANES (i) posed->width[i] = work->size[i] * block->varieties->aspect[i] * block->varieties->scale_y[i];
  } else {
    FOR_LANES (i) posed->width[i] = work->size[i];
  }
}

enum { FACING_X, FACING_Y, FACING_TURNS, STRETCH };

// For art that is not just turned and scaled. It is scaled by setScale in its own axes, then lengthened along its
// facing and thickened across it, and then turned.
ALWAYS_INLINE void find_shaped_axes(Input input, const Work *restrict work, float *restrict turns,
                                    Poses *restrict poses) {
  const RowBlock *block = input.block;
  _Alignas(CARVE_ALIGNMENT) Lanes bearing[4], along, across, scale_x, scale_y, path_x, path_y;
  gather4(bearing, input, offsetof(Look, bearing));
  FOR_LANES (i) along[i] = across[i] = work->size[i], scale_x[i] = scale_y[i] = path_x[i] = 1, path_y[i] = 0;
  const Varieties *varied = block->traits & TRAIT_VARIED ? block->varieties : NULL;
  if (varied) {
    FOR_LANES (i) across[i] *= varied->aspect[i], scale_x[i] = varied->scale_x[i], scale_y[i] = varied->scale_y[i];
  }
  if (block->traits & TRAIT_PATH) {
    FOR_LANES (i) {
      float per_speed = per_length((Direction){work->vx[i], work->vy[i]});
      bool is_led = ((block->rows.traits[i] & TRAIT_PATH) != 0) & (per_speed > 0);
      path_x[i] = choose(is_led, work->vx[i] * per_speed, 1);
      path_y[i] = choose(is_led, work->vy[i] * per_speed, 0);
      turns[i] =
          choose(is_led, fraction_of_turn(block->rows.spin[i] * input.ages[i]) - bearing[FACING_TURNS][i], turns[i]);
    }
    FOR_LANES (i) {
      float speed = work->vx[i] * path_x[i] + work->vy[i] * path_y[i];
      float per_scale = per_length((Direction){bearing[FACING_X][i] * scale_x[i], bearing[FACING_Y][i] * scale_y[i]});
      along[i] += choose(bearing[STRETCH][i] > 0, speed * bearing[STRETCH][i] * per_scale, 0);
    }
  }
  if (varied) {
    FOR_LANES (i) turns[i] += varied->rotation[i];
  }
  FOR_LANES (i) {
    Direction axis = turned(direction_of(turns[i]), (Direction){path_x[i], path_y[i]});
    float ux = bearing[FACING_X][i], uy = bearing[FACING_Y][i], extra = along[i] - across[i];
    Direction x = turned((Direction){across[i] + extra * ux * ux, extra * ux * uy}, axis);
    Direction y = turned((Direction){extra * ux * uy, across[i] + extra * uy * uy}, axis);
    poses->xx[i] = x.x * scale_x[i], poses->xy[i] = x.y * scale_x[i];
    poses->yx[i] = y.x * scale_y[i], poses->yy[i] = y.y * scale_y[i];
  }
}

ALWAYS_INLINE void find_axes(Input input, const Work *restrict work, Poses *restrict poses) {
  const RowBlock *block = input.block;
  _Alignas(CARVE_ALIGNMENT) Lanes turns;
  FOR_LANES (i) turns[i] = fraction_of_turn(block->rows.art_angle[i] + block->rows.spin[i] * input.ages[i]);
  if (block->traits & (TRAIT_VARIED | TRAIT_PATH)) {
    find_shaped_axes(input, work, turns, poses);
  } else {
    FOR_LANES (i) pose_set_axes(poses, i, turns[i], work->size[i], work->size[i]);
  }
}

enum { FRAME_COUNT, LOOP_START, PER_LOOP, PLAYS_PER_LIFE };

// `plays` comes as each row's pace.
ALWAYS_INLINE void find_played(Input input, const Work *restrict work, Lanes playback[restrict 4],
                               double *restrict plays, float *restrict played) {
  // Rounding to single precision must not take a time back into the frame before.
  const float NUDGE = 1 + 0x1p-22F;
  FOR_LANES (i) plays[i] *= input.ages[i] + TIME_TOLERANCE;
  if (input.block->traits & TRAIT_VARIED) {
    FOR_LANES (i) plays[i] = plays[i] * input.block->varieties->rate[i] + input.block->varieties->phase[i];
  }
  uint32_t any_beyond = 0;
  FOR_LANES (i) {
    plays[i] += work->progress[i] * playback[PLAYS_PER_LIFE][i];
    played[i] = (float)plays[i] * NUDGE;
    any_beyond |= !(played[i] < 1) & (input.block->rows.look[i] != 0);
    played[i] = MIN(played[i], 1 - 0x1p-24F);
  }
  if (!any_beyond) return;
  FOR_LANES (i) {
    uint32_t loops;
    double beyond = plays[i] - 1;
    float start = playback[LOOP_START][i], round = split_number(MAX(beyond, 0) * playback[PER_LOOP][i], &loops);
    float share = (start + round * (1 - start)) * NUDGE;
    played[i] = choose((float)plays[i] * NUDGE < 1, played[i], choose(share < 1, share, start * NUDGE));
  }
}

ALWAYS_INLINE void gather_flipbooks(Input input, Lanes playback[restrict 4], double *restrict paces,
                                    const Frame **restrict frames) {
  gather4(playback, input, offsetof(Look, playback));
  if (input.shared) {
    FOR_LANES (i) paces[i] = input.shared->pace, frames[i] = input.shared->frames;
  } else {
    FOR_LANES (i) paces[i] = look_at(input, i)->pace, frames[i] = look_at(input, i)->frames;
  }
}

KERNEL(pose_all, (const Looks *looks, const RowBlock *block, Posed *restrict posed), (looks, block, posed)) {
  Work work;
  _Alignas(CARVE_ALIGNMENT) Lanes playback[4];
  _Alignas(CARVE_ALIGNMENT) double plays[LANES];
  Input input = input_of(looks, block, block->rows.age);
  // Gathers go first: a wide load stalls on the narrow stores that have only just been made.
  gather_flipbooks(input, playback, plays, posed->sprites.frames);
  find_points(input, &work, posed);
  find_axes(input, &work, &posed->sprites.poses);
  if (input.shared && input.shared->playback.frame_count == 1) {
    FOR_LANES (i) posed->played[i] = 0;
    return;
  }
  find_played(input, &work, playback, plays, posed->played);
  uint32_t any_uneven = 0;
  FOR_LANES (i) {
    posed->sprites.frames[i] += (uint32_t)(int)(posed->played[i] * playback[FRAME_COUNT][i]);
    any_uneven |= float_bits(work.paint[PAINT_IS_UNEVEN][i]);
  }
  posed->has_uneven = any_uneven;
}

void pose_sprites(const Looks *looks, const RowBlock *block, Posed *posed) {
  posed->has_uneven = false;
  pose_all(looks, block, posed);
  FOR_EACH_LANE (lane, posed->has_uneven ? block->live : 0) {
    const Look *look = &looks->items[block->rows.look[lane]];
    if (!look->paint.is_uneven) continue;
    const Flipbook *book = &look_entry(looks, look)->book;
    posed->sprites.frames[lane] = flipbook_frame(book, posed->played[lane] * book->duration);
  }
}

KERNEL(pose_some, (const Looks *looks, const RowBlock *block, const double *ages, Posed *restrict posed),
       (looks, block, ages, posed)) {
  Work work;
  find_points(input_of(looks, block, ages), &work, posed);
}

void pose_points(const Looks *looks, const RowBlock *block, const double *ages, Posed *posed) {
  pose_some(looks, block, ages, posed);
}

KERNEL(sweep_block, (const RowBlock *restrict block, double seconds, Sweeps *restrict sweeps, Mask *lanes),
       (block, seconds, sweeps, lanes)) {
  Work unused;
  _Alignas(CARVE_ALIGNMENT) double ages[LANES];
  *lanes = lanes_with(block, TRAIT_STRIKES);
  FOR_LANES (i) ages[i] = MAX(block->rows.age[i] - seconds, 0);
  find_places(block, ages, sweeps->x1, sweeps->y1, &unused);
  FOR_LANES (i) ages[i] = MIN(block->rows.age[i], (double)block->rows.life[i]);
  find_places(block, ages, sweeps->x2, sweeps->y2, &unused);
  // Gravity cannot bend a path further than this from its chord. The rest is for rounding far from where it began.
  FOR_LANES (i) {
    float bend = (fabsf(block->rows.ax[i]) + fabsf(block->rows.ay[i])) * (float)(seconds * seconds / 2);
    sweeps->radius[i] = bend + (fabsf(block->rows.x[i]) + fabsf(block->rows.y[i])) * 0x1p-21F;
  }
  if (!(block->traits & (TRAIT_TICKS | TRAIT_WANDERS))) return;
  // Nor can the ticks that are still to be run take it further than this from the closed form.
  const Courses *courses = block->courses;
  FOR_LANES (i) {
    Forces forces = lane_forces(courses, i);
    float behind = (float)(block->rows.age[i] - courses->anchor[i]);
    float push = fabsf(forces.accel) + fabsf(forces.radial) + fabsf(forces.tangent) + fabsf(forces.gravity_x) +
                 fabsf(forces.gravity_y);
    float speed = fabsf(block->rows.vx[i]) + fabsf(block->rows.vy[i]) + push * behind;
    float stray = (push + fabsf(forces.turn) * speed) * behind * behind;
    sweeps->radius[i] += choose(block->rows.traits[i] & TRAIT_TICKS, stray, 0) + 2 * courses->wander_pixels[i];
  }
}

void pose_sweeps(const RowBlock *block, double seconds, Sweeps *sweeps, Mask *lanes) {
  sweep_block(block, seconds, sweeps, lanes);
}
