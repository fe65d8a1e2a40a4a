// Eight pixels at a time, split into two sets of 16-bit lanes so that products of 8-bit values fit.
#pragma once
#include <stdint.h>
#include <string.h>

#include "dispatch.h"

#pragma STDC FP_CONTRACT OFF
// Every function here is inlined, so how vectors would be passed does not matter.
#pragma clang diagnostic ignored "-Wpsabi"

typedef uint32_t Pixels __attribute__((ext_vector_type(8)));
typedef int32_t Integers __attribute__((ext_vector_type(8)));
typedef float Floats __attribute__((ext_vector_type(8)));
typedef uint64_t Pairs __attribute__((ext_vector_type(4)));
typedef uint16_t Lanes __attribute__((ext_vector_type(16)));

#define LANE_NUMBERS ((Floats){0, 1, 2, 3, 4, 5, 6, 7})

RIFFLE_INLINE Lanes red_blue(Pixels pixels) { return (Lanes)pixels & 255; }
RIFFLE_INLINE Lanes alpha_green(Pixels pixels) { return (Lanes)pixels >> 8; }

/// One value for each pixel, in both of its lanes.
RIFFLE_INLINE Lanes doubled(Pixels values) { return (Lanes)(values | values << 16); }

RIFFLE_INLINE Lanes divide_by_255(Lanes products) {
  products += 128;
  return (products + (products >> 8)) >> 8;
}

/// Each channel times `factor` / 255, rounded.
RIFFLE_INLINE Pixels times(Pixels pixels, Lanes factor) {
  return (Pixels)(divide_by_255(red_blue(pixels) * factor) | divide_by_255(alpha_green(pixels) * factor) << 8);
}

/// Alpha times `opacity` / 256, and the colours times `brightness` / 256.
RIFFLE_INLINE Pixels dimmed(Pixels pixels, uint32_t opacity, uint32_t brightness) {
  Lanes low = (red_blue(pixels) * (uint16_t)brightness + 128) >> 8;
  Lanes high = (alpha_green(pixels) * (Lanes)(Pixels)(opacity << 16 | brightness) + 128) >> 8;
  return (Pixels)(low | high << 8);
}

RIFFLE_INLINE bool are_opaque(Pixels pixels) { return !__builtin_reduce_or(~pixels & 0xFF000000); }

/// Draws the first `count` of `source` over `target`.
RIFFLE_INLINE void draw_over(uint32_t *target, Pixels source, long count) {
  Pixels under = 0;
  if (count >= 8) {
    memcpy(&under, target, 32);
    under = source + times(under, doubled(255 - (source >> 24)));
    memcpy(target, &under, 32);
  } else {
    memcpy(&under, target, count * 4);
    under = source + times(under, doubled(255 - (source >> 24)));
    memcpy(target, &under, count * 4);
  }
}

RIFFLE_INLINE uint64_t pair_at(const uint32_t *pixel) {
  uint64_t pair;
  memcpy(&pair, pixel, 8);
  return pair;
}

/// Reads the pixels at eight places, each in one load with its right neighbour.
RIFFLE_INLINE void load_neighbours(const uint32_t *row, const int32_t *at, Pixels *left, Pixels *right) {
  Pixels a = (Pixels)(Pairs){pair_at(row + at[0]), pair_at(row + at[1]), pair_at(row + at[4]), pair_at(row + at[5])};
  Pixels b = (Pixels)(Pairs){pair_at(row + at[2]), pair_at(row + at[3]), pair_at(row + at[6]), pair_at(row + at[7])};
  *left = __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14);
  *right = __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
}

/// Holds values within 0 to `most`, and makes NaN 0.
RIFFLE_INLINE Floats held(Floats values, float most) {
  Integers kept = (Integers)values & (values > 0);
  // Floats that are not negative sort as their bits do.
  return (Floats)__builtin_elementwise_min(kept, (Integers)(Floats)most);
}

/// `yes` in the lanes where a comparison held, and `no` in the others.
RIFFLE_INLINE Floats choose(Integers condition, Floats yes, Floats no) {
  return (Floats)((condition & (Integers)yes) | (~condition & (Integers)no));
}

RIFFLE_INLINE Floats lesser(Floats a, Floats b) { return choose(a < b, a, b); }
RIFFLE_INLINE Floats greater(Floats a, Floats b) { return choose(a > b, a, b); }
RIFFLE_INLINE Floats magnitude(Floats values) { return (Floats)((Integers)values & 0x7FFFFFFF); }
