#include "lanes.h"
#include "pixels.h"

typedef struct {
  Floats red, green, blue;
} Colors;

RIFFLE_INLINE Pixels load(const uint32_t *source, long count) {
  Pixels pixels = 0;
  if (count >= 8) {
    memcpy(&pixels, source, 32);
  } else {
    memcpy(&pixels, source, count * 4);
  }
  return pixels;
}

RIFFLE_INLINE void store(uint32_t *target, Pixels pixels, long count) {
  if (count >= 8) {
    memcpy(target, &pixels, 32);
  } else {
    memcpy(target, &pixels, count * 4);
  }
}

RIFFLE_INLINE Floats channel(Pixels pixels, int shift) {
  return __builtin_convertvector((Integers)(pixels >> shift & 255), Floats);
}

/// A channel that is held within 0 to `alpha`, scaled by `gain` and rounded.
RIFFLE_INLINE Pixels level(Floats value, Floats alpha, float gain) {
  return (Pixels) __builtin_convertvector(lesser(held(value, 255), alpha) * gain + 0.5f, Integers);
}

RIFFLE_INLINE Pixels packed(Colors colors, Floats alpha, float gain) {
  return level(alpha, alpha, gain) << 24 | level(colors.red, alpha, gain) << 16 |
         level(colors.green, alpha, gain) << 8 | level(colors.blue, alpha, gain);
}

RIFFLE_INLINE void riffle_recolor_body(uint32_t *pixels, long count, const float *matrix, float opacity) {
  for (long i = 0; i < count; i += 8) {
    Pixels given = load(pixels + i, count - i);
    if (__builtin_reduce_or(given) == 0) continue;
    Floats alpha = channel(given, 24), red = channel(given, 16), green = channel(given, 8), blue = channel(given, 0);
#define ROW(at) (matrix[at] * red + matrix[at + 1] * green + matrix[at + 2] * blue + matrix[at + 3] * alpha)
    store(pixels + i, packed((Colors){ROW(0), ROW(4), ROW(8)}, alpha, opacity), count - i);
  }
}
RIFFLE_DISPATCH(riffle_recolor, (uint32_t * pixels, long count, const float *matrix, float opacity),
                (pixels, count, matrix, opacity))

RIFFLE_INLINE void riffle_keep_body(uint32_t *pixels, const uint32_t *mask, long count) {
  for (long i = 0; i < count; i += 8) {
    store(pixels + i, times(load(pixels + i, count - i), doubled(load(mask + i, count - i) >> 24)), count - i);
  }
}
RIFFLE_DISPATCH(riffle_keep, (uint32_t * pixels, const uint32_t *mask, long count), (pixels, mask, count))

RIFFLE_INLINE void riffle_pick_body(uint32_t *target, long width, long height, const uint32_t *source, long stride,
                                    const int32_t *columns, const int32_t *rows) {
  for (long y = 0; y < height; y++, target += width) {
    if (rows[y] < 0) continue;
    const uint32_t *row = source + rows[y] * stride;
    for (long x = 0; x < width; x++) target[x] = columns[x] < 0 ? 0 : row[columns[x]];
  }
}
RIFFLE_DISPATCH(riffle_pick,
                (uint32_t * target, long width, long height, const uint32_t *source, long stride,
                 const int32_t *columns, const int32_t *rows),
                (target, width, height, source, stride, columns, rows))

// The blend modes, as Compositing and Blending Level 1 defines them, on straight colours from 0 to 1.

RIFFLE_INLINE Floats hard_light(Floats under, Floats over) {
  return choose(over <= 0.5f, 2 * under * over, 1 - 2 * (1 - under) * (1 - over));
}

RIFFLE_INLINE Floats mixed_channel(Floats under, Floats over, RiffleBlendMode mode) {
  switch (mode) {
    case RIFFLE_MULTIPLY:
      return under * over;
    case RIFFLE_SCREEN:
      return under + over - under * over;
    case RIFFLE_OVERLAY:
      return hard_light(over, under);
    case RIFFLE_DARKEN:
      return lesser(under, over);
    case RIFFLE_LIGHTEN:
      return greater(under, over);
    case RIFFLE_COLOR_DODGE:
      return held(under / (1 - over), 1);
    case RIFFLE_COLOR_BURN:
      return 1 - held((1 - under) / over, 1);
    case RIFFLE_HARD_LIGHT:
      return hard_light(under, over);
    case RIFFLE_SOFT_LIGHT: {
      Floats lifted =
          choose(under <= 0.25f, ((16 * under - 12) * under + 4) * under, __builtin_elementwise_sqrt(under));
      return under + (2 * over - 1) * choose(over <= 0.5f, under * (1 - under), lifted - under);
    }
    case RIFFLE_DIFFERENCE:
      return magnitude(under - over);
    default:
      return under + over - 2 * under * over;
  }
}

RIFFLE_INLINE Floats least(Colors c) { return lesser(c.red, lesser(c.green, c.blue)); }
RIFFLE_INLINE Floats most(Colors c) { return greater(c.red, greater(c.green, c.blue)); }
RIFFLE_INLINE Floats luminosity(Colors c) { return 0.3f * c.red + 0.59f * c.green + 0.11f * c.blue; }

/// The colour with each channel's distance from `from` times `factor`, and measured from `to`.
RIFFLE_INLINE Colors spread(Colors c, Floats from, Floats factor, Floats to) {
  return (Colors){(c.red - from) * factor + to, (c.green - from) * factor + to, (c.blue - from) * factor + to};
}

RIFFLE_INLINE Colors with_saturation_of(Colors c, Colors other) {
  Floats range = most(c) - least(c);
  return spread(c, least(c), choose(range > 0, (most(other) - least(other)) / range, 0), 0);
}

RIFFLE_INLINE Colors with_luminosity_of(Colors c, Colors other) {
  Floats own = luminosity(c), wanted = luminosity(other), below = own - least(c), above = most(c) - own;
  Floats factor =
      lesser(choose(below > wanted, wanted / below, 1), choose(above > 1 - wanted, (1 - wanted) / above, 1));
  return spread(c, own, held(factor, 1), wanted);
}

RIFFLE_INLINE Colors mixed(Colors under, Colors over, RiffleBlendMode mode) {
  switch (mode) {
    case RIFFLE_HUE:
      return with_luminosity_of(with_saturation_of(over, under), under);
    case RIFFLE_SATURATION:
      return with_luminosity_of(with_saturation_of(under, over), under);
    case RIFFLE_COLOR:
      return with_luminosity_of(over, under);
    case RIFFLE_LUMINOSITY:
      return with_luminosity_of(under, over);
    default:
      return (Colors){mixed_channel(under.red, over.red, mode), mixed_channel(under.green, over.green, mode),
                      mixed_channel(under.blue, over.blue, mode)};
  }
}

RIFFLE_INLINE Colors straight(Pixels pixels) {
  Floats alpha = channel(pixels, 24);
  return (Colors){held(channel(pixels, 16) / alpha, 1), held(channel(pixels, 8) / alpha, 1),
                  held(channel(pixels, 0) / alpha, 1)};
}

RIFFLE_INLINE void riffle_mix_body(uint32_t *pixels, const uint32_t *backdrop, long count, RiffleBlendMode mode) {
  for (long i = 0; i < count; i += 8) {
    Pixels given = load(pixels + i, count - i), below = load(backdrop + i, count - i);
    if (__builtin_reduce_or(given) == 0) continue;
    Colors over = straight(given), mix = mixed(straight(below), over, mode);
    Floats alpha = channel(given, 24), share = channel(below, 24) / 255;
#define SHARED(name) (alpha * (over.name + (mix.name - over.name) * share))
    store(pixels + i, packed((Colors){SHARED(red), SHARED(green), SHARED(blue)}, alpha, 1), count - i);
  }
}
RIFFLE_DISPATCH(riffle_mix, (uint32_t * pixels, const uint32_t *backdrop, long count, RiffleBlendMode mode),
                (pixels, backdrop, count, mode))
