#include "pixel_rows.h"

#include "vectors.h"

RIFFLE_INLINE void riffle_check_opaque_body(const uint32_t *pixels, size_t count, bool *is_opaque) {
  uint32_t common = ~0u;
  for (size_t i = 0; i < count; i++) common &= pixels[i];
  if (common >> 24 != 255) *is_opaque = false;
}
RIFFLE_DISPATCH(riffle_check_opaque, (const uint32_t *pixels, size_t count, bool *is_opaque),
                (pixels, count, is_opaque))

RIFFLE_INLINE void riffle_pixels_to_rgb_body(const uint32_t *pixels, size_t count, uint8_t *rgb) {
  size_t i = 0;
  // Each store runs four bytes past its pixels, so the last ones are left to the plain loop.
  for (; i + 6 <= count; i += 4) {
    u8x16 four = *(const u8x16 *)(pixels + i);
    *(u8x16 *)(rgb + 3 * i) = __builtin_shufflevector(four, four, 2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 3, 3, 3, 3);
  }
  for (; i < count; i++)
    for (int channel = 0; channel < 3; channel++) rgb[3 * i + channel] = pixels[i] >> (16 - 8 * channel);
}
RIFFLE_DISPATCH(riffle_pixels_to_rgb, (const uint32_t *pixels, size_t count, uint8_t *rgb), (pixels, count, rgb))

/// The quotient of two floats this small truncates to the quotient of the integers, on every CPU.
RIFFLE_INLINE void unpremultiply_eight(const uint32_t *pixels, uint8_t *rgba) {
  u32x8 pixel = *(const u32x8 *)pixels, alpha = pixel >> 24, straight = SWAP_RED_BLUE(pixel);
  if (__builtin_reduce_or((alpha != 255) & (pixel != 0))) {
    f32x8 divisor = CONVERT((i32x8)MAX(alpha, (u32x8)1), f32x8);
    straight = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
      f32x8 scaled = CONVERT((i32x8)(MIN(pixel >> shift & 255, alpha) * 255 + alpha / 2), f32x8);
      straight |= (u32x8)CONVERT(scaled / divisor, i32x8) << (16 - shift);
    }
  }
  *(u32x8 *)rgba = straight;
}

RIFFLE_INLINE void riffle_pixels_to_rgba_body(const uint32_t *pixels, size_t count, uint8_t *rgba) {
  size_t i = 0;
  for (; i + 8 <= count; i += 8) unpremultiply_eight(pixels + i, rgba + 4 * i);
  uint32_t rest[8] = {0};
  memcpy(rest, pixels + i, 4 * (count - i));
  unpremultiply_eight(rest, (uint8_t *)rest);
  memcpy(rgba + 4 * i, rest, 4 * (count - i));
}
RIFFLE_DISPATCH(riffle_pixels_to_rgba, (const uint32_t *pixels, size_t count, uint8_t *rgba), (pixels, count, rgba))

/// The three colours times `amount` / 255, rounded.
RIFFLE_INLINE uint32_t scale_colors(uint32_t pixel, uint32_t amount) {
  uint32_t outer = (pixel & 0xff00ff) * amount + 0x800080, green = (pixel >> 8 & 255) * amount + 0x80;
  return ((outer + (outer >> 8 & 0xff00ff)) >> 8 & 0xff00ff) | ((green + (green >> 8)) & 0xff00);
}

RIFFLE_INLINE void riffle_rgba_to_pixels_body(uint32_t *pixels, size_t count) {
  for (size_t i = 0; i < count; i++)
    pixels[i] = (pixels[i] & 0xff000000) | scale_colors(SWAP_RED_BLUE(pixels[i]), pixels[i] >> 24);
}
RIFFLE_DISPATCH(riffle_rgba_to_pixels, (uint32_t *pixels, size_t count), (pixels, count))

RIFFLE_INLINE void riffle_rgba_to_hard_pixels_body(uint32_t *pixels, size_t count) {
  for (size_t i = 0; i < count; i++) pixels[i] = pixels[i] >> 31 ? SWAP_RED_BLUE(pixels[i]) | 0xff000000 : 0;
}
RIFFLE_DISPATCH(riffle_rgba_to_hard_pixels, (uint32_t *pixels, size_t count), (pixels, count))

RIFFLE_INLINE void riffle_flatten_body(uint32_t *pixels, size_t count, uint32_t matte, uint32_t least_alpha) {
  for (size_t i = 0; i < count; i++)
    pixels[i] = pixels[i] >> 24 < least_alpha ? 0 : (pixels[i] + scale_colors(matte, ~pixels[i] >> 24)) | 0xff000000;
}
RIFFLE_DISPATCH(riffle_flatten, (uint32_t *pixels, size_t count, uint32_t matte, uint32_t least_alpha),
                (pixels, count, matte, least_alpha))

RIFFLE_INLINE void riffle_count_translucent_body(const uint32_t *pixels, size_t count, size_t *total) {
  uint32_t found = 0;
  for (size_t i = 0; i < count; i++) found += (pixels[i] >> 24) - 1 < 254;
  *total += found;
}
RIFFLE_DISPATCH(riffle_count_translucent, (const uint32_t *pixels, size_t count, size_t *total), (pixels, count, total))

RIFFLE_INLINE void riffle_check_shows_through_body(const uint32_t *pixels, const uint32_t *before, size_t count,
                                                   bool *shows_through) {
  uint32_t common = ~0u;
  for (size_t i = 0; i < count; i++) common &= pixels[i] == before[i] ? ~0u : pixels[i];
  if (common >> 24 != 255) *shows_through = true;
}
RIFFLE_DISPATCH(riffle_check_shows_through,
                (const uint32_t *pixels, const uint32_t *before, size_t count, bool *shows_through),
                (pixels, before, count, shows_through))
