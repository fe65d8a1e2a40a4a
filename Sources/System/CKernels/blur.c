#include "lanes.h"
#include "pixels.h"

/// One box filter down the columns, as a running sum. Rows outside the mask count as empty.
RIFFLE_INLINE void box_down(uint16_t *restrict target, const uint16_t *restrict source, long width, long height,
                            long radius, float fraction, int32_t *restrict sums) {
  float scale = 1 / (2 * (radius + fraction) + 1);
  memset(sums, 0, width * sizeof *sums);
  for (long y = 0; y <= radius && y < height; y++) {
    for (long x = 0; x < width; x++) sums[x] += source[y * width + x];
  }
  for (long y = 0; y < height; y++, target += width) {
    int32_t has_below = y + radius + 1 < height, has_above = y - radius - 1 >= 0, has_leaving = y - radius >= 0;
    const uint16_t *below = source + has_below * (y + radius + 1) * width;
    const uint16_t *above = source + has_above * (y - radius - 1) * width;
    const uint16_t *leaving = source + has_leaving * (y - radius) * width;
    for (long x = 0; x < width; x++) {
      int32_t entering = below[x] & -has_below;
      target[x] = (int32_t)((sums[x] + fraction * (entering + (above[x] & -has_above))) * scale + 0.5f);
      sums[x] += entering - (leaving[x] & -has_leaving);
    }
  }
}

/// Blurs `first` down its columns, and leaves the result there with rows and columns swapped.
RIFFLE_INLINE void blur_and_transpose(uint16_t *first, uint16_t *second, long width, long height, long radius,
                                      float fraction, int32_t *sums) {
  box_down(second, first, width, height, radius, fraction, sums);
  box_down(first, second, width, height, radius, fraction, sums);
  box_down(second, first, width, height, radius, fraction, sums);
  for (long top = 0; top < height; top += 32) {
    long bottom = top + 32 < height ? top + 32 : height;
    for (long x = 0; x < width; x++) {
      for (long y = top; y < bottom; y++) first[x * height + y] = second[y * width + x];
    }
  }
}

RIFFLE_INLINE void riffle_blur_body(uint8_t *mask, long width, long height, long stride, long radius, float fraction,
                                    uint16_t *first, uint16_t *second, int32_t *sums) {
  for (long y = 0; y < height; y++) {
    for (long x = 0; x < width; x++) first[y * width + x] = mask[y * stride + x] << 8;
  }
  blur_and_transpose(first, second, width, height, radius, fraction, sums);
  blur_and_transpose(first, second, height, width, radius, fraction, sums);
  for (long y = 0; y < height; y++) {
    for (long x = 0; x < width; x++) mask[y * stride + x] = (first[y * width + x] + 128) >> 8;
  }
}
RIFFLE_DISPATCH(riffle_blur,
                (uint8_t *mask, long width, long height, long stride, long radius, float fraction, uint16_t *first,
                 uint16_t *second, int32_t *sums),
                (mask, width, height, stride, radius, fraction, first, second, sums))

/// As `blur_and_transpose`, for pixels of four channels.
RIFFLE_INLINE void blur_and_transpose_pixels(uint16_t *first, uint16_t *second, long width, long height, long radius,
                                             float fraction, int32_t *sums) {
  box_down(second, first, 4 * width, height, radius, fraction, sums);
  box_down(first, second, 4 * width, height, radius, fraction, sums);
  box_down(second, first, 4 * width, height, radius, fraction, sums);
  for (long top = 0; top < height; top += 16) {
    long bottom = top + 16 < height ? top + 16 : height;
    for (long x = 0; x < width; x++) {
      for (long y = top; y < bottom; y++) memcpy(first + 4 * (x * height + y), second + 4 * (y * width + x), 8);
    }
  }
}

RIFFLE_INLINE void riffle_blur_pixels_body(uint32_t *pixels, long width, long height, long radius, float fraction,
                                           uint16_t *first, uint16_t *second, int32_t *sums) {
  uint8_t *channels = (uint8_t *)pixels;
  for (long i = 0; i < 4 * width * height; i++) first[i] = channels[i] << 8;
  blur_and_transpose_pixels(first, second, width, height, radius, fraction, sums);
  blur_and_transpose_pixels(first, second, height, width, radius, fraction, sums);
  for (long i = 0; i < 4 * width * height; i++) channels[i] = (first[i] + 128) >> 8;
}
RIFFLE_DISPATCH(riffle_blur_pixels,
                (uint32_t *pixels, long width, long height, long radius, float fraction, uint16_t *first,
                 uint16_t *second, int32_t *sums),
                (pixels, width, height, radius, fraction, first, second, sums))
