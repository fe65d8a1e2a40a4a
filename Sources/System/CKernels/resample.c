#include "lanes.h"
#include "pixels.h"

// Taps are taken two at a time, as pairs of 16-bit lanes, which a CPU multiplies and adds in one step.
typedef int16_t Shorts __attribute__((ext_vector_type(16)));
typedef int32_t Products __attribute__((ext_vector_type(16)));

/// For each pair of lanes, the sum of their values times their weights.
RIFFLE_INLINE Integers weighted(Shorts values, Shorts weights) {
  Products products = __builtin_convertvector(values, Products) * __builtin_convertvector(weights, Products);
  return products.even + products.odd;
}

typedef struct {
  Integers blue, green, red, alpha;
} Sums;

/// The low half of each pixel of `first`, under the high half of that of `second`.
RIFFLE_INLINE Lanes halves(Pixels first, Pixels second) { return (Lanes)((first & 0xFFFF) | (second & 0xFFFF0000)); }

RIFFLE_INLINE void add_taps(Sums *sums, Pixels first, Pixels second, Shorts weights) {
  Lanes low = halves(first, second << 16), high = halves(first >> 16, second);
  sums->blue += weighted((Shorts)(low & 255), weights);
  sums->green += weighted((Shorts)(low >> 8), weights);
  sums->red += weighted((Shorts)(high & 255), weights);
  sums->alpha += weighted((Shorts)(high >> 8), weights);
}

RIFFLE_INLINE Pixels channel(Integers sums, Pixels most) {
  return __builtin_elementwise_min((Pixels)__builtin_elementwise_max((sums + (1 << 13)) >> 14, (Integers)0), most);
}

/// Negative weights overshoot, so each colour is held to its alpha.
RIFFLE_INLINE Pixels rounded(Sums sums) {
  Pixels most = channel(sums.alpha, (Pixels)255);
  return most << 24 | channel(sums.red, most) << 16 | channel(sums.green, most) << 8 | channel(sums.blue, most);
}

/// The weights of a tap and the next, as one number. Past the last tap there is no weight.
RIFFLE_INLINE uint32_t weight_pair(const int16_t *weights, long tap, long taps) {
  return (uint16_t)weights[tap] | (tap + 1 < taps ? (uint32_t)(uint16_t)weights[tap + 1] << 16 : 0);
}

RIFFLE_INLINE Pixels filter_down(const uint32_t *source, long count, long stride, const int16_t *weights, long taps) {
  Sums sums = {0};
  for (long tap = 0; tap < taps; tap += 2) {
    Pixels first = 0, second = 0;
    memcpy(&first, source + tap * stride, count * 4);
    if (tap + 1 < taps) memcpy(&second, source + (tap + 1) * stride, count * 4);
    add_taps(&sums, first, second, (Shorts)(Pixels)weight_pair(weights, tap, taps));
  }
  return rounded(sums);
}

RIFFLE_INLINE void riffle_filter_rows_body(uint32_t *target, long count, const uint32_t *source, long stride,
                                           const int16_t *weights, long taps) {
  long x = 0;
  for (; x + 8 <= count; x += 8) {
    Pixels pixels = filter_down(source + x, 8, stride, weights, taps);
    memcpy(target + x, &pixels, 32);
  }
  if (x == count) return;
  Pixels rest = filter_down(source + x, count - x, stride, weights, taps);
  memcpy(target + x, &rest, (count - x) * 4);
}
RIFFLE_DISPATCH(riffle_filter_rows,
                (uint32_t *target, long count, const uint32_t *source, long stride, const int16_t *weights, long taps),
                (target, count, source, stride, weights, taps))

RIFFLE_INLINE void riffle_filter_columns_body(uint32_t *target, long count, const uint32_t *source,
                                              const int32_t *starts, const int16_t *weights, long taps) {
  for (long x = 0; x < count; x += 8) {
    Sums sums = {0};
    for (long tap = 0; tap < taps; tap += 2, weights += 16) {
      Pixels first, second;
      Shorts pairs;
      load_neighbours(source + tap, starts + x, &first, &second);
      memcpy(&pairs, weights, 32);
      add_taps(&sums, first, second, pairs);
    }
    Pixels pixels = rounded(sums);
    if (count - x >= 8) {
      memcpy(target + x, &pixels, 32);
    } else {
      memcpy(target + x, &pixels, (count - x) * 4);
    }
  }
}
RIFFLE_DISPATCH(riffle_filter_columns,
                (uint32_t *target, long count, const uint32_t *source, const int32_t *starts, const int16_t *weights,
                 long taps),
                (target, count, source, starts, weights, taps))
