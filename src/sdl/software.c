#include "sdl/software.h"

#include <math.h>
#include <string.h>

enum { TILE_SIDE = 256 };

// A value that changes evenly over the screen.
typedef struct Plane {
  double at_origin, per_x, per_y;
} Plane;

// How far across and down the quad a point is, from 0 to 1, and the texels at those ends.
typedef struct Mapping {
  Plane across, down;
  double left, top, width, height;
} Mapping;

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

static bool draw_part(const SoftwareBrush *brush, const Mapping *mapping, SDL_Rect part, ssfx_Color color) {
  SDL_Rect scratch = {0, 0, part.w, part.h};
  void *pixels;
  int pitch;
  if (SDL_LockTexture(*brush->tile, &scratch, &pixels, &pitch)) return false;
  for (int y = 0; y < part.h; y++) {
    Uint32 *row = (Uint32 *)pixels + (ptrdiff_t)y * pitch / 4;
    // A hair past the pixel's centre, so that an edge right through it belongs to the quad on its right or below.
    double first_across = plane_at(mapping->across, part.x + 0.50001, part.y + y + 0.50001);
    double first_down = plane_at(mapping->down, part.x + 0.50001, part.y + y + 0.50001);
    for (int x = 0; x < part.w; x++) {
      double across = first_across + x * mapping->across.per_x, down = first_down + x * mapping->down.per_x;
      bool inside = across >= 0 && across < 1 && down >= 0 && down < 1;
      row[x] =
          inside ? sample(brush, mapping->left + across * mapping->width, mapping->top + down * mapping->height) : 0;
    }
  }
  SDL_UnlockTexture(*brush->tile);
  return copy(brush, *brush->tile, scratch, (SDL_Point){part.x, part.y}, color);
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

static bool is_whole(double value) {
  return value == floor(value);
}

bool software_draw_quad(const SoftwareBrush *brush, const ssfx_Vertex corners[4]) {
  double x = corners->x, y = corners->y, w = brush->page.width, h = brush->page.height;
  double xx = corners[1].x - x, xy = corners[1].y - y, yx = corners[3].x - x, yy = corners[3].y - y;
  double area = xx * yy - xy * yx;
  if (area == 0) return true;
  Mapping mapping = {.across = {(y * yx - x * yy) / area, yy / area, -yx / area},
                     .down = {(x * xy - y * xx) / area, -xy / area, xx / area},
                     .left = corners->u * w,
                     .top = corners->v * h,
                     .width = (corners[2].u - corners->u) * w,
                     .height = (corners[2].v - corners->v) * h};
  bool texel_for_pixel = xx == mapping.width && yy == mapping.height && xy == 0 && yx == 0 && is_whole(x) &&
                         is_whole(y) && is_whole(mapping.left) && is_whole(mapping.top) && is_whole(xx) && is_whole(yy);
  if (texel_for_pixel) {
    SDL_Rect from = {(int)mapping.left, (int)mapping.top, (int)xx, (int)yy};
    return copy(brush, brush->page_texture, from, (SDL_Point){(int)x, (int)y}, corners->color);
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
      if (!draw_part(brush, &mapping, part, corners->color)) return false;
    }
  }
  return true;
}
