// Opaque bitmap pixels to the planes of lossy WebP, whose colour has half the resolution.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// The floats that `riffle_sharp_yuv` works in.
size_t riffle_sharp_yuv_room(size_t width, size_t height);

/// Averaging the colour of four pixels blurs coloured text. This starts so, works out what a decoder would show, and
/// moves both brightness and colour to make up the difference.
///
/// `y` has `width` × `height` bytes. `u` and `v` have half as many each way, rounded up.
void riffle_sharp_yuv(const uint32_t *pixels, size_t width, size_t height, float *room, uint8_t *y, uint8_t *u,
                      uint8_t *v);
