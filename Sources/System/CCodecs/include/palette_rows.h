// The inner loops of turning colours into palette indices.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// Colour space is cut into cells of 2 × 2 × 2 levels, numbered cube by cube so that near colours share memory pages.
enum { riffle_cell_count = 1 << 21 };
#define RIFFLE_CELL(pixel) \
  (((pixel) >> 3 & 0x1e0000) | ((pixel) << 1 & 0x1e000) | ((pixel) << 5 & 0x1e00) | \
   ((pixel) >> 11 & 0x1c0) | ((pixel) >> 6 & 0x38) | ((pixel) >> 1 & 7))

static inline uint32_t riffle_cell(uint32_t pixel) { return RIFFLE_CELL(pixel); }

/// What each cell is drawn with. From the lowest byte up: an index, a second index, and the second's share of 64.
typedef struct {
  /// 0 for a cell until `resolve` has been asked about one of its colours.
  uint32_t *mixes;
  uint32_t (*resolve)(void *context, uint32_t pixel);
  void *context;
} riffle_cell_table;

/// Maps pixels that are opaque or 0. Index 0 goes to those that are 0, and to eights that equal `before`, if given.
/// The second index of a mix is taken where its share is above the pixel's threshold; the eight thresholds repeat.
void riffle_map_row(const uint32_t *pixels, const uint32_t *before, size_t count, const riffle_cell_table *table,
                    const uint32_t *thresholds, uint8_t *indices);

/// Finds the least dot product of (red, green, blue, 1) with a column of `terms`, which is four rows of 256.
/// It tries the first `count` columns, rounded up to a multiple of 8, except `excluded`.
void riffle_least_score(const int32_t *terms, size_t count, int32_t red, int32_t green, int32_t blue, int32_t excluded,
                        int32_t *least);

/// The rectangle of a GIF frame, as `count` pixels row after row. Each is opaque or 0.
typedef struct {
  size_t count;
  /// The picture, and the one before it.
  const uint32_t *wanted, *before;
  /// What a viewer shows, which index 0 leaves as it is. It is 0 wherever `wanted` is.
  uint32_t *shown;
  /// The colour of each index, with 0 for index 0.
  const uint32_t *colors;
  /// The squared distance that a pixel's error may grow by.
  int32_t tolerance;
} riffle_lossy_frame;

/// Changes `indices`, the nearest colour of each pixel, so that LZW finds longer strings, and updates `shown`.
/// It follows an encoder that clears its dictionary once that is full. There is at least one pixel.
void riffle_take_near_matches(const riffle_lossy_frame *frame, uint8_t *indices, unsigned index_bits);
