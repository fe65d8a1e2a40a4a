// Whole calls into libpng and libjpeg, so that their longjmp never crosses a Swift frame.
// Each returns false on failure, with the library's words in `failure`.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  char message[200];
  bool is_cut_off;
} riffle_failure;

/// Bytes from `malloc`, which the caller frees.
typedef struct {
  uint8_t *bytes;
  size_t count;
} riffle_buffer;

typedef struct {
  int width, height, components;
  /// Whether the segments of a colour profile do not fit together.
  bool has_broken_profile;
  riffle_buffer exif, profile;
} riffle_jpeg_header;

/// Decodes any PNG, whose size the caller has read, to straight RGBA bytes.
bool riffle_png_read(const uint8_t *file, size_t count, uint32_t *pixels, size_t width, size_t height,
                     riffle_failure *failure);

bool riffle_jpeg_read_header(const uint8_t *file, size_t count, riffle_jpeg_header *header, riffle_failure *failure);

/// Decodes at 1 / `reduction` of the size, rounded up, to RGBA bytes, or to CMYK if there are four components.
bool riffle_jpeg_read(const uint8_t *file, size_t count, int reduction, uint32_t *pixels, riffle_failure *failure);

/// Encodes opaque bitmap pixels, with fixed Huffman tables unless it `optimizes`. `file` is valid only on success.
bool riffle_jpeg_write(const uint32_t *pixels, int width, int height, int quality, bool halves_chroma,
                       bool optimizes, riffle_buffer *file, riffle_failure *failure);
