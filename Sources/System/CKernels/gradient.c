#include "lanes.h"
#include "pixels.h"

RIFFLE_INLINE void riffle_gradient_row_body(uint32_t *target, long count, const uint32_t *table, long size, float x,
                                            float dx, float y, float offset, float gain, int radial) {
  for (long i = 0; i < count; i += 8) {
    Floats place = x + (LANE_NUMBERS + (float)i) * dx;
    if (radial) place = __builtin_elementwise_sqrt(place * place + y * y);
    Integers entry = __builtin_convertvector(held(offset + gain * place, size - 1), Integers);
    if (count - i >= 8) {
      for (long lane = 0; lane < 8; lane++) target[i + lane] = table[entry[lane]];
    } else {
      for (long lane = 0; lane < count - i; lane++) target[i + lane] = table[entry[lane]];
    }
  }
}
RIFFLE_DISPATCH(riffle_gradient_row,
                (uint32_t *target, long count, const uint32_t *table, long size, float x, float dx, float y,
                 float offset, float gain, int radial),
                (target, count, table, size, x, dx, y, offset, gain, radial))
