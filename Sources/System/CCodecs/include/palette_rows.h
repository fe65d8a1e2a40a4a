// The inner loops of turning colours into palette indices.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// Colour space is cut into cells of 2 × 2 × 2 levels.
enum { riffle_cell_count = 1 << 21 };
#define RIFFLE_CELL(pixel) (((pixel) >> 3 & 0x1fc000) | ((pixel) >> 2 & 0x3f80) | ((pixel) >> 1 & 0x7f))

static inline uint32_t riffle_cell(uint32_t pixel) { return RIFFLE_CELL(pixel); }

/// What each cell is drawn with. From the lowest byte up: an index, a second index, and the second's share of 64.
typedef struct {
  /// 0 for a cell that `resolve` has not been asked about.
  uint32_t *mixes;
  uint32_t (*resolve)(void *context, uint32_t cell);
  void *context;
} riffle_cell_table;

/// Maps pixels that are opaque or 0. Index 0 goes to those that are 0, and to eights that equal `before`, if it is given.
/// The second index of a mix is taken where its share is above the pixel's threshold; the eight thresholds repeat.
void riffle_map_row(const uint32_t *pixels, const uint32_t *before, size_t count, const riffle_cell_table *table,
                    const uint32_t *thresholds, uint8_t *indices);

/// Finds the least dot product of (red, green, blue, 1) with a column of `terms`, which is four rows of 256.
/// It tries the first `count` columns, rounded up to a multiple of 8, except `excluded`.
void riffle_least_score(const int32_t *terms, size_t count, int32_t red, int32_t green, int32_t blue, int32_t excluded,
                        int32_t *least);
