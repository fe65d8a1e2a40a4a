#include "lanes.h"
#include "pixels.h"

RIFFLE_INLINE Pixels last_lanes(long count) { return (Pixels)((Integers){7, 6, 5, 4, 3, 2, 1, 0} < (int32_t)count); }

RIFFLE_INLINE void riffle_blend_body(uint32_t *target, long target_stride, const uint32_t *source, long source_stride,
                                     long width, long height, long opacity) {
  for (long y = 0; y < height; y++, target += target_stride, source += source_stride) {
    long x = 0;
    for (; x + 8 <= width; x += 8) {
      Pixels pixels;
      memcpy(&pixels, source + x, 32);
      if (opacity < 256) pixels = dimmed(pixels, opacity, opacity);
      if (are_opaque(pixels)) {
        memcpy(target + x, &pixels, 32);
      } else if (__builtin_reduce_or(pixels)) {
        draw_over(target + x, pixels, 8);
      }
    }
    if (x == width) continue;
    if (width >= 8) {
      // The last eight, with those that are done already made clear.
      Pixels last;
      memcpy(&last, source + width - 8, 32);
      draw_over(target + width - 8, dimmed(last & last_lanes(width - x), opacity, opacity), 8);
    } else {
      Pixels rest = 0;
      memcpy(&rest, source, width * 4);
      draw_over(target, dimmed(rest, opacity, opacity), width);
    }
  }
}
RIFFLE_DISPATCH(riffle_blend,
                (uint32_t *target, long target_stride, const uint32_t *source, long source_stride, long width,
                 long height, long opacity),
                (target, target_stride, source, source_stride, width, height, opacity))

typedef uint8_t Coverage __attribute__((ext_vector_type(8)));

RIFFLE_INLINE Pixels covered(uint32_t color, Coverage coverage) {
  return times((Pixels)color, doubled(__builtin_convertvector(coverage, Pixels)));
}

RIFFLE_INLINE void riffle_blend_mask_body(uint32_t *target, long target_stride, const uint8_t *mask, long mask_stride,
                                          long width, long height, uint32_t color) {
  for (long y = 0; y < height; y++, target += target_stride, mask += mask_stride) {
    Coverage coverage = 0;
    if (width < 8) {
      for (long x = 0; x < width; x++) coverage[x] = mask[x];
      draw_over(target, covered(color, coverage), width);
      continue;
    }
    long x = 0;
    for (; x + 8 <= width; x += 8) {
      memcpy(&coverage, mask + x, 8);
      if (__builtin_bit_cast(uint64_t, coverage)) draw_over(target + x, covered(color, coverage), 8);
    }
    if (x == width) continue;
    memcpy(&coverage, mask + width - 8, 8);
    draw_over(target + width - 8, covered(color, coverage) & last_lanes(width - x), 8);
  }
}
RIFFLE_DISPATCH(riffle_blend_mask,
                (uint32_t *target, long target_stride, const uint8_t *mask, long mask_stride, long width, long height,
                 uint32_t color),
                (target, target_stride, mask, mask_stride, width, height, color))
