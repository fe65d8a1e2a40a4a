#include "lanes.h"
#include "pixels.h"

#if defined(__x86_64__)
#include <immintrin.h>

/// It takes addresses, since a caller that is built for the baseline would pass vectors in another way.
__attribute__((target("avx2"))) static inline void scale_avx2(Lanes *values, const Lanes *share) {
  *values = (Lanes)_mm256_mulhrs_epi16((__m256i)*values, (__m256i)*share);
}
#endif

/// `a` where `share` is 0, and towards `b` as it nears 32768. It is a multiple of 128.
RIFFLE_INLINE Lanes mix(Lanes a, Lanes b, Lanes share, bool has_avx2) {
  Lanes difference = b - a;
#if defined(__x86_64__)
  // One instruction multiplies, rounds and shifts, with the same result. Clang does not find it unaided.
  if (has_avx2) return scale_avx2(&difference, &share), a + difference;
#endif
  return ((a << 8) + difference * (share >> 7) + 128) >> 8;
}

/// Mixes each pixel with its right neighbour.
RIFFLE_INLINE void mix_across(const uint32_t *row, const int32_t *at, Lanes share, bool has_avx2, Lanes *low,
                              Lanes *high) {
  Pixels left, right;
  load_neighbours(row, at, &left, &right);
  *low = mix(red_blue(left), red_blue(right), share, has_avx2);
  *high = mix(alpha_green(left), alpha_green(right), share, has_avx2);
}

enum { BATCH = 128 };

RIFFLE_INLINE void warp_row(uint32_t *target, long count, const uint32_t *texture, long width, long height,
                            RiffleSpan span, long opacity, long brightness, bool has_avx2) {
  // Dividing, finding places and reading are each done for a whole batch, so that none waits for the one before.
  int32_t places[BATCH];
  Floats scales[BATCH / 8];
  Lanes across[BATCH / 8], down[BATCH / 8];
  for (long start = 0; start < count; start += BATCH) {
    long length = count - start < BATCH ? count - start : BATCH;
    // With no perspective along the row, the first batch's scales serve for all of it.
    for (long i = 0; i < length && (start == 0 || span.dw != 0); i += 8) {
      scales[i / 8] = 256.0f / (span.w + (LANE_NUMBERS + (float)(start + i)) * span.dw);
    }
    Floats x = LANE_NUMBERS + (float)start;
    for (long i = 0; i < length; i += 8, x += 8) {
      Floats scale = scales[i / 8];
      // Less half a pixel to reach pixel centres, plus half of 1/256 to round.
      Floats u = held((span.u + x * span.du) * scale - 127.5f, (width - 1) * 256 - 1);
      Floats v = held((span.v + x * span.dv) * scale - 127.5f, (height - 1) * 256 - 1);
      Integers column = __builtin_convertvector(u, Integers), row = __builtin_convertvector(v, Integers);
      Integers place = (row >> 8) * (int32_t)width + (column >> 8);
      memcpy(places + i, &place, 32);
      across[i / 8] = doubled((Pixels)column & 255) << 7;
      down[i / 8] = doubled((Pixels)row & 255) << 7;
    }
    for (long i = 0; i < length; i += 8) {
      // The next row will most likely read the texture's next row.
      __builtin_prefetch(texture + 2 * width + places[i]);
      Lanes top_low, top_high, bottom_low, bottom_high;
      mix_across(texture, places + i, across[i / 8], has_avx2, &top_low, &top_high);
      mix_across(texture + width, places + i, across[i / 8], has_avx2, &bottom_low, &bottom_high);
      Pixels pixels = (Pixels)(mix(top_low, bottom_low, down[i / 8], has_avx2) |
                               mix(top_high, bottom_high, down[i / 8], has_avx2) << 8);
      if (brightness < 256) pixels = dimmed(pixels, opacity, brightness);
      if (length - i >= 8 && are_opaque(pixels)) {
        memcpy(target + start + i, &pixels, 32);
      } else {
        draw_over(target + start + i, pixels, length - i);
      }
    }
  }
}

#if defined(__x86_64__)
__attribute__((target("avx2,bmi2"))) static void warp_row_avx2(uint32_t *target, long count, const uint32_t *texture,
                                                               long width, long height, RiffleSpan span, long opacity,
                                                               long brightness) {
  warp_row(target, count, texture, width, height, span, opacity, brightness, true);
}
#endif

void riffle_warp_row(uint32_t *target, long count, const uint32_t *texture, long width, long height, RiffleSpan span,
                     long opacity, long brightness) {
#if defined(__x86_64__)
  if (riffle_uses_avx2()) return warp_row_avx2(target, count, texture, width, height, span, opacity, brightness);
#endif
  warp_row(target, count, texture, width, height, span, opacity, brightness, false);
}
