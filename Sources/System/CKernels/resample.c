#include "lanes.h"
#include "pixels.h"

// Two pixels, one channel to a lane.
typedef uint8_t Channels __attribute__((ext_vector_type(8)));
typedef uint32_t Pair __attribute__((ext_vector_type(2)));

RIFFLE_INLINE Integers widened(uint32_t first, uint32_t second) {
  return __builtin_convertvector((Channels)(Pair){first, second}, Integers);
}

/// Rounds the sums of two pixels. Negative weights overshoot, so each colour is held to its alpha.
RIFFLE_INLINE Pair narrowed(Integers sums) {
  sums = __builtin_elementwise_min(__builtin_elementwise_max((sums + (1 << 13)) >> 14, (Integers)0), (Integers)255);
  sums = __builtin_elementwise_min(sums, __builtin_shufflevector(sums, sums, 3, 3, 3, 3, 7, 7, 7, 7));
  return (Pair)__builtin_convertvector(sums, Channels);
}

RIFFLE_INLINE Pixels channel(Integers sums, Pixels most) {
  return __builtin_elementwise_min((Pixels)__builtin_elementwise_max((sums + (1 << 13)) >> 14, (Integers)0), most);
}

RIFFLE_INLINE void riffle_filter_rows_body(uint32_t *target, long count, const uint32_t *source, long stride,
                                           const int16_t *weights, long taps) {
  long x = 0;
  for (; x + 8 <= count; x += 8) {
    Integers blue = 0, green = 0, red = 0, alpha = 0;
    for (long tap = 0; tap < taps; tap++) {
      Pixels pixels;
      memcpy(&pixels, source + tap * stride + x, 32);
      int32_t weight = weights[tap];
      blue += (Integers)(pixels & 255) * weight;
      green += (Integers)(pixels >> 8 & 255) * weight;
      red += (Integers)(pixels >> 16 & 255) * weight;
      alpha += (Integers)(pixels >> 24) * weight;
    }
    Pixels most = channel(alpha, (Pixels)255);
    Pixels pixels = most << 24 | channel(red, most) << 16 | channel(green, most) << 8 | channel(blue, most);
    memcpy(target + x, &pixels, 32);
  }
  for (; x < count; x++) {
    Integers sums = 0;
    for (long tap = 0; tap < taps; tap++) sums += widened(source[tap * stride + x], 0) * (int32_t)weights[tap];
    target[x] = narrowed(sums).x;
  }
}
RIFFLE_DISPATCH(riffle_filter_rows,
                (uint32_t *target, long count, const uint32_t *source, long stride, const int16_t *weights, long taps),
                (target, count, source, stride, weights, taps))

RIFFLE_INLINE void riffle_filter_columns_body(uint32_t *target, long count, const uint32_t *source,
                                              const int32_t *starts, const int16_t *weights, long taps) {
  for (long x = 0; x < count; x += 2) {
    long next = x + 1 < count ? x + 1 : x;
    const uint32_t *first = source + starts[x], *second = source + starts[next];
    Integers sums = 0;
    for (long tap = 0; tap < taps; tap++) {
      int32_t a = weights[x * taps + tap], b = weights[next * taps + tap];
      sums += widened(first[tap], second[tap]) * (Integers){a, a, a, a, b, b, b, b};
    }
    Pair pair = narrowed(sums);
    target[x] = pair.x;
    target[next] = pair.y;
  }
}
RIFFLE_DISPATCH(riffle_filter_columns,
                (uint32_t *target, long count, const uint32_t *source, const int32_t *starts, const int16_t *weights,
                 long taps),
                (target, count, source, starts, weights, taps))
