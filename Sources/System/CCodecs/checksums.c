#include "checksums.h"

#include "vectors.h"

// Every function here is inlined, so how vectors would be passed does not matter.
#pragma clang diagnostic ignored "-Wpsabi"

VECTOR(u16x16, uint16_t, 16);

RIFFLE_INLINE u64x4 products(u32x8 pixels, const uint32_t *key) {
  u64x4 pairs = (u64x4)(pixels + *(const u32x8 *)key);
  return (pairs & 0xFFFFFFFF) * (pairs >> 32);
}

RIFFLE_INLINE void riffle_digest_pixels_body(const uint32_t *pixels, size_t count, const uint32_t *key, uint64_t *sums,
                                             bool *is_opaque) {
  u32x8 common = ~0u;
  for (size_t start = 0; start < count; start += riffle_digest_block) {
    size_t length = MIN(count - start, (size_t)riffle_digest_block);
    u64x4 first = 0, second = 0;
    size_t i = 0;
    for (; i + 8 <= length; i += 8) {
      u32x8 eight = *(const u32x8 *)(pixels + start + i);
      first += products(eight, key + i), second += products(eight, key + i + 8), common &= eight;
    }
    if (i < length) {
      u32x8 rest = ~0u;
      memcpy(&rest, pixels + start + i, 4 * (length - i));
      first += products(rest, key + i), second += products(rest, key + i + 8), common &= rest;
    }
    *sums++ = __builtin_reduce_add(first);
    *sums++ = __builtin_reduce_add(second);
  }
  if (__builtin_reduce_and(common) >> 24 != 255) *is_opaque = false;
}
RIFFLE_DISPATCH(riffle_digest_pixels,
                (const uint32_t *pixels, size_t count, const uint32_t *key, uint64_t *sums, bool *is_opaque),
                (pixels, count, key, sums, is_opaque))

RIFFLE_INLINE u32x8 pair_sums(u16x16 lanes) { return ((u32x8)lanes & 0xFFFF) + ((u32x8)lanes >> 16); }

RIFFLE_INLINE void riffle_adler32_body(const uint8_t *bytes, size_t count, uint32_t *checksum) {
  // 22 steps are the most for which a 16-bit lane holds its sum of running sums.
  enum { STEPS = 22, BLOCK = 32 * STEPS, MODULUS = 65521 };
  const u16x16 places = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
  uint64_t sum = 1, weighted = 0;
  size_t i = 0;
  for (; i + BLOCK <= count; i += BLOCK) {
    u16x16 even = 0, odd = 0, even_running = 0, odd_running = 0;
    for (int step = 0; step < STEPS; step++) {
      u16x16 lanes = *(const u16x16 *)(bytes + i + 32 * step);
      even_running += even += lanes & 255;
      odd_running += odd += lanes >> 8;
    }
    // A byte counts once for itself and for each byte after it: 32 for each step, less its place in the step.
    u32x8 both = (u32x8)(even + odd);
    u32x8 placed = (both & 0xFFFF) * ((u32x8)places & 0xFFFF) + (both >> 16) * ((u32x8)places >> 16) + pair_sums(odd);
    u32x8 own = 32 * (pair_sums(even_running) + pair_sums(odd_running)) - placed;
    weighted = (weighted + BLOCK * sum + __builtin_reduce_add(own)) % MODULUS;
    sum = (sum + __builtin_reduce_add(pair_sums((u16x16)both))) % MODULUS;
  }
  for (; i < count; i++) weighted += sum += bytes[i];
  *checksum = (uint32_t)(weighted % MODULUS << 16 | sum % MODULUS);
}
RIFFLE_DISPATCH(riffle_adler32, (const uint8_t *bytes, size_t count, uint32_t *checksum), (bytes, count, checksum))
