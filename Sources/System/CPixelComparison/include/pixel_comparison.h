// The loops that visit every pixel of a comparison.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Straight RGBA bytes, in rows with no padding.
typedef struct {
  const uint8_t *bytes;
  long width, height;
} riffle_image;

/// `right` and `bottom` lie just outside.
typedef struct {
  long left, top, right, bottom;
} riffle_region;

typedef struct {
  /// 0 compares exactly.
  double threshold;
  bool ignores_antialiasing;
  const riffle_region *ignored;
  long ignored_count;
} riffle_rules;

typedef struct {
  /// Pixels that count as different.
  long differing;
  /// Pixels that are not the same, but that the rules let pass.
  long forgiven;
  /// The box around those that count.
  riffle_region bounds;
} riffle_tally;

/// Compares two images with their top left corners together. A pixel that only one has is different.
/// `diff` is null, or has room for the greater width by the greater height, and gets opaque 0xAARRGGBB.
riffle_tally riffle_compare(riffle_image a, riffle_image b, riffle_rules rules, uint32_t *diff);

/// CRC-64/XZ.
uint64_t riffle_crc64(const void *bytes, size_t count);
