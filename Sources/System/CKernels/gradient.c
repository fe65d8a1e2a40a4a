#include "lanes.h"
#include "pixels.h"

/// What is left of each value, from 0 to 1, when whole numbers are taken off.
RIFFLE_INLINE Floats fraction_of(Floats values) {
  Floats size = held(magnitude(values), 1 << 24);
  size -= __builtin_convertvector(__builtin_convertvector(size, Integers), Floats);
  return choose(values < 0, 1 - size, size);
}

/// The turns clockwise from straight up to (x, y), within two millionths.
RIFFLE_INLINE Floats turns_to(Floats x, Floats y) {
  Floats across = magnitude(x), down = magnitude(y);
  Floats slope = held(lesser(across, down) / greater(across, down), 1), square = slope * slope;
  Floats series = 0.9998660f + square * (-0.3302995f + square * (0.1801410f + square * (-0.0851330f + square * 0.0208351f)));
  Floats turns = slope * series * 0.15915494f;
  turns = choose(across > down, 0.25f - turns, turns);
  turns = choose(y > 0, 0.5f - turns, turns);
  return choose(x < 0, 1 - turns, turns);
}

RIFFLE_INLINE void riffle_gradient_row_body(uint32_t *target, long count, const uint32_t *table, long size,
                                            RiffleRamp ramp) {
  for (long i = 0; i < count; i += 8) {
    Floats place = ramp.x + (LANE_NUMBERS + (float)i) * ramp.dx;
    if (ramp.is_radial) place = __builtin_elementwise_sqrt(place * place + ramp.y * ramp.y);
    if (ramp.is_conic) place = fraction_of(turns_to(place, ramp.y) - ramp.start);
    place = ramp.offset + ramp.gain * place;
    if (ramp.repeats) place = fraction_of(place / (float)(size - 1)) * (float)(size - 1);
    Integers entry = __builtin_convertvector(held(place, size - 1), Integers);
    if (count - i >= 8) {
      for (long lane = 0; lane < 8; lane++) target[i + lane] = table[entry[lane]];
    } else {
      for (long lane = 0; lane < count - i; lane++) target[i + lane] = table[entry[lane]];
    }
  }
}
RIFFLE_DISPATCH(riffle_gradient_row, (uint32_t *target, long count, const uint32_t *table, long size, RiffleRamp ramp),
                (target, count, table, size, ramp))
