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
