#include "palette_rows.h"

#include "vectors.h"

RIFFLE_INLINE void map_eight(const uint32_t *pixels, const riffle_cell_table *table, const uint32_t *thresholds,
                             uint8_t *indices) {
  u32x8 pixel = *(const u32x8 *)pixels, cell = RIFFLE_CELL(pixel), mix;
  uint32_t *mixes = table->mixes;
#pragma unroll
  for (int lane = 0; lane < 8; lane++) mix[lane] = mixes[cell[lane]];
  if (__builtin_expect(__builtin_reduce_or(mix == 0), 0))
    for (int lane = 0; lane < 8; lane++) {
      if (!mixes[cell[lane]]) mixes[cell[lane]] = table->resolve(table->context, pixels[lane]);
      mix[lane] = mixes[cell[lane]];
    }
  u32x8 takes_second = (u32x8)((i32x8)(mix >> 16) > *(const i32x8 *)thresholds);
  *(u8x8 *)indices = CONVERT(SELECT(takes_second, mix >> 8, mix) & pixel >> 24, u8x8);
}

RIFFLE_INLINE void riffle_map_row_body(const uint32_t *pixels, const uint32_t *before, size_t count,
                                       const riffle_cell_table *table, const uint32_t *thresholds, uint8_t *indices) {
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
    if (before && !__builtin_reduce_or(*(const u32x8 *)(pixels + i) != *(const u32x8 *)(before + i)))
      *(u8x8 *)(indices + i) = 0;
    else
      map_eight(pixels + i, table, thresholds, indices + i);
  }
  uint32_t rest[8] = {0};
  uint8_t mapped[8] = {0};
  memcpy(rest, pixels + i, 4 * (count - i));
  if (!before || memcmp(rest, before + i, 4 * (count - i))) map_eight(rest, table, thresholds, mapped);
  memcpy(indices + i, mapped, count - i);
}
RIFFLE_DISPATCH(riffle_map_row,
                (const uint32_t *pixels, const uint32_t *before, size_t count, const riffle_cell_table *table,
                 const uint32_t *thresholds, uint8_t *indices),
                (pixels, before, count, table, thresholds, indices))

RIFFLE_INLINE void riffle_least_score_body(const int32_t *terms, size_t count, int32_t red, int32_t green, int32_t blue,
                                           int32_t excluded, int32_t *least) {
  i32x8 best = INT32_MAX, index = {0, 1, 2, 3, 4, 5, 6, 7};
  for (size_t i = 0; i < count; i += 8, index += 8) {
    const i32x8 *column = (const i32x8 *)(terms + i);
    i32x8 score = column[0] * red + column[32] * green + column[64] * blue + column[96];
    best = MIN(best, SELECT(index == excluded, best, score));
  }
  *least = __builtin_reduce_min(best);
}
RIFFLE_DISPATCH(riffle_least_score,
                (const int32_t *terms, size_t count, int32_t red, int32_t green, int32_t blue, int32_t excluded,
                 int32_t *least),
                (terms, count, red, green, blue, excluded, least))
