#include "sdl/software.h"

#include <math.h>
#include <string.h>

enum { TILE_SIDE = 256 };

// A value that changes evenly with two coordinates.
typedef struct Plane {
  double at_origin, per_x, per_y;
} Plane;

// A parallelogram of one colour, or a triangle of any.
typedef struct Shape {
  Plane across, down;     // over the screen: the way along its two edges from the first corner, from 0 to 1
  Plane far_edges[2];     // above 0 inside. From the true corners, so that shapes that share an edge meet exactly.
  Plane texel_x, texel_y; // over `across` and `down`
  Plane channels[4];      // likewise, for a triangle
  ssfx_Color color;       // of a parallelogram
  bool is_triangle;
} Shape;

static double plane_at(Plane plane, double x, double y) {
  return plane.at_origin + plane.per_x * x + plane.per_y * y;
}

static Uint32 texel_at(const ssfx_Page *page, int x, int y) {
  Uint32 texel;
  x = SDL_clamp(x, 0, page->width - 1);
  y = SDL_clamp(y, 0, page->height - 1);
  memcpy(&texel, &page->pixels[(ptrdiff_t)y * page->width + x], sizeof texel);
  return texel;
}

// Two channels at a time. `share` is out of 256.
static Uint32 mix(Uint32 a, Uint32 b, Uint32 share) {
  const Uint32 EVEN = 0x00ff00ff, HALF = 0x00800080;
  Uint32 even = ((a & EVEN) * (256 - share) + (b & EVEN) * share + HALF) >> 8;
  Uint32 odd = (a >> 8 & EVEN) * (256 - share) + (b >> 8 & EVEN) * share + HALF;
  return (even & EVEN) | (odd & ~EVEN);
}

static Uint32 sample(const SoftwareBrush *brush, double x, double y) {
  const ssfx_Page *page = &brush->page;
  if (!brush->linear) return texel_at(page, (int)x, (int)y);
  // In 256ths from the centre of texel -1, so never negative.
  int fine_x = (int)(x * 256 + 128.5), fine_y = (int)(y * 256 + 128.5), right = fine_x / 256, below = fine_y / 256;
  Uint32 share_x = (Uint32)fine_x % 256;
  return mix(mix(texel_at(page, right - 1, below - 1), texel_at(page, right, below - 1), share_x),
             mix(texel_at(page, right - 1, below), texel_at(page, right, below), share_x), (Uint32)fine_y % 256);
}

static bool copy(const SoftwareBrush *brush, SDL_Texture *texture, SDL_Rect from, SDL_Point to, ssfx_Color color) {
  SDL_SetTextureBlendMode(texture, brush->blend);
  SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
  SDL_SetTextureAlphaMod(texture, color.a);
  return SDL_RenderCopy(brush->renderer, texture, &from, &(SDL_Rect){to.x, to.y, from.w, from.h}) == 0;
}

static Uint32 tinted(Uint32 texel, const Plane channels[4], double across, double down) {
  Uint32 result = 0;
  for (int i = 0; i < 4; i++) {
    double channel = plane_at(channels[i], across, down);
    result |= (Uint32)((texel >> i * 8 & 0xff) * SDL_clamp(channel, 0, 255) / 255 + 0.5) << i * 8;
  }
  return result;
}

static void sample_row(const SoftwareBrush *brush, const Shape *shape, SDL_Point first, int count, Uint32 *row) {
  // A hair past the pixel's centre, so that an edge right through it belongs to the shape on its right or below.
  // The two hairs differ, for diagonal edges.
  double left = first.x + 0.500013, y = first.y + 0.50001;
  for (int i = 0; i < count; i++) {
    double x = left + i, across = plane_at(shape->across, x, y), down = plane_at(shape->down, x, y);
    row[i] = 0;
    if (!(across >= 0 && down >= 0 && plane_at(shape->far_edges[0], x, y) > 0 &&
          plane_at(shape->far_edges[1], x, y) > 0))
      continue;
    across = SDL_min(across, 1);
    down = SDL_min(down, 1);
    row[i] = sample(brush, plane_at(shape->texel_x, across, down), plane_at(shape->texel_y, across, down));
    if (shape->is_triangle) row[i] = tinted(row[i], shape->channels, across, down);
  }
}

static bool draw_part(const SoftwareBrush *brush, const Shape *shape, SDL_Rect part) {
  SDL_Rect scratch = {0, 0, part.w, part.h};
  void *pixels;
  int pitch;
  if (SDL_LockTexture(*brush->tile, &scratch, &pixels, &pitch)) return false;
  for (int y = 0; y < part.h; y++) {
    sample_row(brush, shape, (SDL_Point){part.x, part.y + y}, part.w, (Uint32 *)pixels + (ptrdiff_t)y * pitch / 4);
  }
  SDL_UnlockTexture(*brush->tile);
  return copy(brush, *brush->tile, scratch, (SDL_Point){part.x, part.y}, shape->color);
}

static SDL_Rect covered_pixels(const ssfx_Vertex corners[4], SDL_Point view_size) {
  float left = (float)view_size.x, top = (float)view_size.y, right = 0, bottom = 0;
  for (int i = 0; i < 4; i++) {
    float x = SDL_clamp(corners[i].x, 0, (float)view_size.x), y = SDL_clamp(corners[i].y, 0, (float)view_size.y);
    left = SDL_min(left, x);
    top = SDL_min(top, y);
    right = SDL_max(right, x);
    bottom = SDL_max(bottom, y);
  }
  return (SDL_Rect){(int)left, (int)top, (int)ceilf(right) - (int)left, (int)ceilf(bottom) - (int)top};
}

static Plane plane_through(double first, double at_across, double at_down) {
  return (Plane){first, at_across - first, at_down - first};
}

// The distance from the line through two corners, times its length and over `area`.
static Plane edge_through(ssfx_Vertex from, ssfx_Vertex to, double area) {
  double dx = (double)to.x - from.x, dy = (double)to.y - from.y;
  return (Plane){(from.x * dy - from.y * dx) / area, -dy / area, dx / area};
}

// A triangle repeats its third corner.
static bool draw_shape(const SoftwareBrush *brush, const ssfx_Vertex corners[4], bool is_triangle) {
  ssfx_Vertex first = corners[0], across = corners[1], down = corners[3];
  double w = brush->page.width, h = brush->page.height, area = plane_at(edge_through(first, across, 1), down.x, down.y);
  if (area == 0) return true;
  Shape shape = {.across = edge_through(down, first, area),
                 .down = edge_through(first, across, area),
                 .far_edges = {edge_through(across, corners[2], area),
                               edge_through(is_triangle ? across : corners[2], down, area)},
                 .is_triangle = is_triangle,
                 .color = is_triangle ? (ssfx_Color){255, 255, 255, 255} : first.color};
  shape.texel_x = plane_through(first.u * w, across.u * w, down.u * w);
  shape.texel_y = plane_through(first.v * h, across.v * h, down.v * h);
  for (int i = 0; is_triangle && i < 4; i++) {
    shape.channels[i] = plane_through(((const Uint8 *)&first.color)[i], ((const Uint8 *)&across.color)[i],
                                      ((const Uint8 *)&down.color)[i]);
  }
  if (!*brush->tile) {
    *brush->tile =
        SDL_CreateTexture(brush->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, TILE_SIDE, TILE_SIDE);
    if (!*brush->tile) return false;
  }
  SDL_Rect all = covered_pixels(corners, brush->view_size);
  for (int top = 0; top < all.h; top += TILE_SIDE) {
    for (int left = 0; left < all.w; left += TILE_SIDE) {
      SDL_Rect part = {all.x + left, all.y + top, SDL_min(all.w - left, TILE_SIDE), SDL_min(all.h - top, TILE_SIDE)};
      if (!draw_part(brush, &shape, part)) return false;
    }
  }
  return true;
}

static bool same_color(ssfx_Color a, ssfx_Color b) {
  return memcmp(&a, &b, sizeof a) == 0;
}

// A parallelogram of one colour, rounding aside.
static bool is_sprite(const ssfx_Vertex c[4]) {
  float skew = fabsf(c[0].x + c[2].x - c[1].x - c[3].x) + fabsf(c[0].y + c[2].y - c[1].y - c[3].y);
  return skew < 1e-3F && c[0].u + c[2].u == c[1].u + c[3].u && c[0].v + c[2].v == c[1].v + c[3].v &&
         same_color(c[0].color, c[1].color) && same_color(c[0].color, c[2].color) && same_color(c[0].color, c[3].color);
}

static bool is_whole(double value) {
  return value == floor(value);
}

bool software_draw_quad(const SoftwareBrush *brush, const ssfx_Vertex corners[4]) {
  const ssfx_Vertex *c = corners;
  if (!is_sprite(c)) {
    return draw_shape(brush, (ssfx_Vertex[]){c[0], c[1], c[2], c[2]}, true) &&
           draw_shape(brush, (ssfx_Vertex[]){c[0], c[2], c[3], c[3]}, true);
  }
  double page_w = brush->page.width, page_h = brush->page.height;
  double left = c->u * page_w, top = c->v * page_h, w = (c[1].u - c->u) * page_w, h = (c[3].v - c->v) * page_h;
  bool texel_for_pixel = w > 0 && h > 0 && c[1].x - c->x == w && c[3].y - c->y == h && c[1].y == c->y &&
                         c[3].x == c->x && is_whole(c->x) && is_whole(c->y) && is_whole(left) && is_whole(top) &&
                         is_whole(w) && is_whole(h);
  if (!texel_for_pixel) return draw_shape(brush, c, false);
  SDL_Rect from = {(int)left, (int)top, (int)w, (int)h};
  return copy(brush, brush->page_texture, from, (SDL_Point){(int)c->x, (int)c->y}, c->color);
}
