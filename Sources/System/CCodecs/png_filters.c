#include "png_filters.h"

#include "vectors.h"

// Every function here is inlined, so how vectors would be passed does not matter.
#pragma clang diagnostic ignored "-Wpsabi"

/// 32 bytes less Paeth's prediction of them. A byte's left neighbour is `step` before it.
RIFFLE_INLINE u8x32 paeth(const uint8_t *row, const uint8_t *above, size_t step) {
  u8x32 left = *(const u8x32 *)(row - step), up = *(const u8x32 *)above, corner = *(const u8x32 *)(above - step);
  u8x32 left_cost = MAX(up, corner) - MIN(up, corner), up_cost = MAX(left, corner) - MIN(left, corner);
  // The corner can only win when it lies between the other two, and then its cost fits in a byte.
  u8x32 least = MIN(left_cost, up_cost);
  u8x32 corner_cost = (MAX(left_cost, up_cost) - least) | (u8x32)((up >= corner) == (left >= corner));
  u8x32 nearer = SELECT((u8x32)(left_cost == least), left, up);
  return *(const u8x32 *)row - SELECT((u8x32)(least <= corner_cost), nearer, corner);
}

RIFFLE_INLINE void riffle_filter_paeth_body(const uint8_t *row, const uint8_t *above, size_t count, size_t channels,
                                            uint8_t *filtered) {
  for (size_t i = 0; i < count; i += 32) *(u8x32 *)(filtered + i) = paeth(row + i, above + i, channels);
}
RIFFLE_DISPATCH(riffle_filter_paeth,
                (const uint8_t *row, const uint8_t *above, size_t count, size_t channels, uint8_t *filtered),
                (row, above, count, channels, filtered))

/// It reads the pixel before the eight, and stores four bytes past them.
RIFFLE_INLINE void filter_eight(const uint32_t *row, const uint32_t *above, uint8_t *filtered) {
  u8x32 bgra = paeth((const uint8_t *)row, (const uint8_t *)above, 4);
  u8x32 rgb = __builtin_shufflevector(bgra, bgra, 2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 3, 7, 11, 15, 18, 17, 16, 22,
                                      21, 20, 26, 25, 24, 30, 29, 28, 19, 23, 27, 31);
  *(u8x16 *)filtered = rgb.lo;
  *(u8x16 *)(filtered + 12) = rgb.hi;
}

RIFFLE_INLINE void riffle_filter_opaque_body(const uint32_t *row, const uint32_t *above, size_t width,
                                             uint8_t *filtered) {
  uint32_t first[9] = {0}, first_above[9] = {0};
  for (size_t x = 0; x < MIN(width, (size_t)8); x++) first[x + 1] = row[x], first_above[x + 1] = above[x];
  filter_eight(first + 1, first_above + 1, filtered);
  size_t x = 8;
  for (; x + 32 <= width; x += 32) {
    // Where a row repeats the one above, as most of a card does, every prediction is right.
    u32x8 differences = row[x - 1] ^ above[x - 1];
    for (size_t i = x; i < x + 32; i += 8) differences |= *(const u32x8 *)(row + i) ^ *(const u32x8 *)(above + i);
    if (!__builtin_reduce_or(differences)) {
      memset(filtered + 3 * x, 0, 96);
    } else {
      for (size_t i = x; i < x + 32; i += 8) filter_eight(row + i, above + i, filtered + 3 * i);
    }
  }
  // The last eight may overlap those before them.
  for (; x < width; x += 8) {
    size_t start = MIN(x, width - 8);
    filter_eight(row + start, above + start, filtered + 3 * start);
  }
}
RIFFLE_DISPATCH(riffle_filter_opaque, (const uint32_t *row, const uint32_t *above, size_t width, uint8_t *filtered),
                (row, above, width, filtered))

RIFFLE_INLINE i16x8 widen(const void *pixel) {
  u32x4 lanes = {0};
  uint32_t bytes;
  memcpy(&bytes, pixel, 4);
  lanes[0] = bytes;
  return CONVERT(((u8x16)lanes).lo, i16x8);
}

RIFFLE_INLINE i16x8 predict(int type, i16x8 left, i16x8 up, i16x8 corner) {
  if (type < 4) return type == 0 ? (i16x8)0 : type == 1 ? left : type == 2 ? up : (left + up) >> 1;
  // Paeth's choice as two thresholds, which keeps the chain from one pixel to the next short.
  i16x8 threshold = corner * 3 - up - left, low = MIN(left, up), high = MAX(left, up);
  return SELECT(threshold > low, SELECT(high > threshold, corner, low), high);
}

RIFFLE_INLINE void unfilter_row(int type, const uint8_t *filtered, size_t channels, const uint32_t *above,
                                uint32_t *row, size_t width) {
  uint32_t alpha = channels == 3 ? 0xff000000 : 0;
  i16x8 left = 0, corner = 0;
  for (size_t x = 0; x < width;) {
    // Where nothing is added and the left equals the corner, Paeth repeats the row above.
    if (type == 4 && x > 0 && x + 8 <= width && !__builtin_reduce_or(*(const u32x8 *)(filtered + x * channels)) &&
        row[x - 1] == (above[x - 1] | alpha)) {
      *(u32x8 *)(row + x) = *(const u32x8 *)(above + x) | alpha;
      x += 8;
      left = corner = widen(above + x - 1);
      continue;
    }
    for (size_t end = MIN(x + 8, width); x < end; x++) {
      i16x8 up = widen(above + x);
      left = (i16x8)((u8x16)predict(type, left, up, corner) + (u8x16)widen(filtered + x * channels));
      corner = up;
      row[x] = __builtin_bit_cast(uint32_t, CONVERT(left.lo, u8x4)) | alpha;
    }
  }
}

RIFFLE_INLINE void riffle_unfilter_body(int type, const uint8_t *filtered, size_t channels, const uint32_t *above,
                                        uint32_t *row, size_t width) {
  // Unrolled, so that each type has a loop of its own.
#pragma unroll
  for (int known = 0; known <= 4; known++)
    if (type == known) unfilter_row(known, filtered, channels, above, row, width);
}
RIFFLE_DISPATCH(riffle_unfilter,
                (int type, const uint8_t *filtered, size_t channels, const uint32_t *above, uint32_t *row,
                 size_t width),
                (type, filtered, channels, above, row, width))
