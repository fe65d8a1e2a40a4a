// Conversions between a bitmap's premultiplied 0xAARRGGBB and the bytes of files.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Clears `is_opaque` if any pixel is not.
void riffle_check_opaque(const uint32_t *pixels, size_t count, bool *is_opaque);

/// Opaque bitmap pixels to RGB bytes.
void riffle_pixels_to_rgb(const uint32_t *pixels, size_t count, uint8_t *rgb);

/// Bitmap pixels to straight RGBA bytes.
void riffle_pixels_to_rgba(const uint32_t *pixels, size_t count, uint8_t *rgba);

/// Straight RGBA bytes to bitmap pixels, in place.
void riffle_rgba_to_pixels(uint32_t *pixels, size_t count);

/// Straight RGBA bytes to bitmap pixels that are opaque from half alpha up and otherwise 0, in place.
void riffle_rgba_to_hard_pixels(uint32_t *pixels, size_t count);

/// Lays bitmap pixels over an opaque colour, in place. Those with less alpha than `least_alpha` become 0.
void riffle_flatten(uint32_t *pixels, size_t count, uint32_t matte, uint32_t least_alpha);

/// Adds to `total` the number of pixels that are neither opaque nor transparent.
void riffle_count_translucent(const uint32_t *pixels, size_t count, size_t *total);

/// Sets `shows_through` if any pixel differs from the one `before` it and is not opaque.
void riffle_check_shows_through(const uint32_t *pixels, const uint32_t *before, size_t count, bool *shows_through);
