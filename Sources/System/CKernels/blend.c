#include "lanes.h"
#include "pixels.h"

RIFFLE_INLINE void riffle_blend_body(uint32_t *target, long target_stride, const uint32_t *source, long source_stride,
                                     long width, long height, long opacity) {
  for (long y = 0; y < height; y++, target += target_stride, source += source_stride) {
    long x = 0;
    for (; x + 8 <= width; x += 8) {
      Pixels pixels;
      memcpy(&pixels, source + x, 32);
      if (__builtin_reduce_or(pixels) == 0) continue;
      if (opacity < 256) pixels = dimmed(pixels, opacity, opacity);
      if (__builtin_reduce_and(pixels) >> 24 == 255) {
        memcpy(target + x, &pixels, 32);
      } else {
        draw_over(target + x, pixels, 8);
      }
    }
    Pixels rest = 0;
    memcpy(&rest, source + x, (width - x) * 4);
    draw_over(target + x, dimmed(rest, opacity, opacity), width - x);
  }
}
RIFFLE_DISPATCH(riffle_blend,
                (uint32_t *target, long target_stride, const uint32_t *source, long source_stride, long width,
                 long height, long opacity),
                (target, target_stride, source, source_stride, width, height, opacity))

typedef uint8_t Coverage __attribute__((ext_vector_type(8)));

RIFFLE_INLINE void riffle_blend_mask_body(uint32_t *target, long target_stride, const uint8_t *mask, long mask_stride,
                                          long width, long height, uint32_t color) {
  for (long y = 0; y < height; y++, target += target_stride, mask += mask_stride) {
    for (long x = 0; x < width; x += 8) {
      Coverage coverage = 0;
      if (width - x >= 8) {
        memcpy(&coverage, mask + x, 8);
      } else {
        for (long i = 0; i < width - x; i++) coverage[i] = mask[x + i];
      }
      if (__builtin_bit_cast(uint64_t, coverage) == 0) continue;
      draw_over(target + x, times((Pixels)color, doubled(__builtin_convertvector(coverage, Pixels))), width - x);
    }
  }
}
RIFFLE_DISPATCH(riffle_blend_mask,
                (uint32_t *target, long target_stride, const uint8_t *mask, long mask_stride, long width, long height,
                 uint32_t color),
                (target, target_stride, mask, mask_stride, width, height, color))
