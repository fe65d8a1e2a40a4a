#include "sharp_yuv.h"

#include "vectors.h"

#pragma STDC FP_CONTRACT OFF
// Every function here is inlined, so how vectors would be passed does not matter.
#pragma clang diagnostic ignored "-Wpsabi"

typedef struct {
  f32x8 red, green, blue;
} colors;

// BT.601, with Y less 16, and U and V less 128.
RIFFLE_INLINE f32x8 y_of(colors c) { return 0.2568f * c.red + 0.5041f * c.green + 0.0979f * c.blue; }
RIFFLE_INLINE f32x8 u_of(colors c) { return -0.1482f * c.red - 0.2910f * c.green + 0.4392f * c.blue; }
RIFFLE_INLINE f32x8 v_of(colors c) { return 0.4392f * c.red - 0.3678f * c.green - 0.0714f * c.blue; }

RIFFLE_INLINE f32x8 clipped(f32x8 values) {
  // Floats that are not negative sort as their bits do, and the others are negative as integers too.
  return (f32x8)MIN(MAX((i32x8)values, (i32x8)0), (i32x8)(f32x8)255);
}

RIFFLE_INLINE colors shown(f32x8 y, f32x8 u, f32x8 v) {
  y *= 1.1644f;
  return (colors){clipped(y + 1.596f * v), clipped(y - 0.3918f * u - 0.813f * v), clipped(y + 2.0172f * u)};
}

/// The even or the odd ones of 16 pixels. Past the end of the row, its last pixel is repeated.
RIFFLE_INLINE colors every_other(const uint32_t *row, size_t start, size_t width, int is_odd) {
  uint32_t padded[16];
  const uint32_t *from = row + start;
  if (start + 16 > width) {
    for (size_t i = 0; i < 16; i++) padded[i] = row[MIN(start + i, width - 1)];
    from = padded;
  }
  i32x8 a = *(const i32x8 *)from, b = *(const i32x8 *)(from + 8);
  i32x8 eight = is_odd ? __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15)
                       : __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14);
  return (colors){CONVERT(eight >> 16 & 255, f32x8), CONVERT(eight >> 8 & 255, f32x8), CONVERT(eight & 255, f32x8)};
}

/// A plane at half the resolution, with a margin of one all round. Its rows are filled up to whole vectors.
typedef struct {
  size_t columns, rows, stride, size;
} grid;

RIFFLE_INLINE grid grid_of(size_t width, size_t height) {
  size_t columns = (width + 1) / 2, rows = (height + 1) / 2, stride = (columns + 7) / 8 * 8 + 2;
  return (grid){columns, rows, stride, stride * (rows + 2)};
}

// Two of U and two of V, and one of Y for each pixel of a square of four.
size_t riffle_sharp_yuv_room(size_t width, size_t height) { return 8 * grid_of(width, height).size; }

RIFFLE_INLINE void repeat_edges(float *plane, grid g) {
  for (float *row = plane + g.stride; row < plane + g.size - g.stride; row += g.stride) {
    row[0] = row[1];
    for (size_t column = g.columns + 1; column < g.stride; column++) row[column] = row[g.columns];
  }
  memcpy(plane, plane + g.stride, 4 * g.stride);
  memcpy(plane + g.size - g.stride, plane + g.size - 2 * g.stride, 4 * g.stride);
}

/// A decoder mixes a sample with its neighbours on the pixel's side.
RIFFLE_INLINE f32x8 upsampled(const float *at, ptrdiff_t across, ptrdiff_t down) {
  f32x8 sides = *(const f32x8 *)(at + across) + *(const f32x8 *)(at + down);
  return 0.5625f * *(const f32x8 *)at + 0.1875f * sides + 0.0625f * *(const f32x8 *)(at + across + down);
}

/// Improves `luma` in place, and the U and V of `before` into `after`. With no `before`, it takes plain averages.
RIFFLE_INLINE void refine(const uint32_t *pixels, size_t width, size_t height, float *luma, const float *before,
                          float *after) {
  // More than the whole difference, since upsampling and clipping pass on only a part of each step.
  const float luma_gain = 1.3f, chroma_gain = 1.5f;
  const grid g = grid_of(width, height);
  for (size_t row = 0; row < g.rows; row++) {
    for (size_t column = 0, at = (row + 1) * g.stride + 1; column < g.columns; column += 8, at += 8) {
      colors sum = {};
#pragma unroll
      for (int corner = 0; corner < 4; corner++) {
        colors miss =
            every_other(pixels + MIN(2 * row + corner / 2, height - 1) * width, 2 * column, width, corner % 2);
        f32x8 *y = (f32x8 *)(luma + corner * g.size + at);
        if (before) {
          ptrdiff_t across = corner % 2 ? 1 : -1, down = corner / 2 ? g.stride : -g.stride;
          colors seen = shown(*y, upsampled(before + at, across, down), upsampled(before + g.size + at, across, down));
          miss = (colors){miss.red - seen.red, miss.green - seen.green, miss.blue - seen.blue};
        }
        *y = before ? *y + luma_gain * y_of(miss) : y_of(miss);
        sum = (colors){sum.red + miss.red, sum.green + miss.green, sum.blue + miss.blue};
      }
      f32x8 u = u_of(sum) * 0.25f, v = v_of(sum) * 0.25f;
      *(f32x8 *)(after + at) = before ? *(const f32x8 *)(before + at) + chroma_gain * u : u;
      *(f32x8 *)(after + g.size + at) = before ? *(const f32x8 *)(before + g.size + at) + chroma_gain * v : v;
    }
  }
  repeat_edges(after, g);
  repeat_edges(after + g.size, g);
}

RIFFLE_INLINE uint8_t byte(float value, float offset) { return MIN(MAX((int)(value + offset + 0.5f), 0), 255); }

RIFFLE_INLINE void riffle_sharp_yuv_body(const uint32_t *pixels, size_t width, size_t height, float *restrict room,
                                         uint8_t *restrict y, uint8_t *restrict u, uint8_t *restrict v) {
  const grid g = grid_of(width, height);
  float *luma = room + 4 * g.size, *chroma = room, *other = room + 2 * g.size;
  refine(pixels, width, height, luma, NULL, chroma);
  refine(pixels, width, height, luma, chroma, other);
  refine(pixels, width, height, luma, other, chroma);
  for (size_t row = 0; row < height; row++, y += width) {
    const float *even = luma + row % 2 * 2 * g.size + (row / 2 + 1) * g.stride + 1, *odd = even + g.size;
    for (size_t i = 0; i < width / 2; i++) y[2 * i] = byte(even[i], 16), y[2 * i + 1] = byte(odd[i], 16);
    if (width % 2) y[width - 1] = byte(even[width / 2], 16);
  }
  for (size_t row = 0; row < g.rows; row++, u += g.columns, v += g.columns) {
    const float *samples = chroma + (row + 1) * g.stride + 1;
    for (size_t i = 0; i < g.columns; i++) u[i] = byte(samples[i], 128), v[i] = byte(samples[g.size + i], 128);
  }
}
RIFFLE_DISPATCH(riffle_sharp_yuv,
                (const uint32_t *pixels, size_t width, size_t height, float *room, uint8_t *y, uint8_t *u, uint8_t *v),
                (pixels, width, height, room, y, u, v))
