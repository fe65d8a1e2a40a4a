// PNG's row filters, for 8-bit RGB and RGBA: `channels` is 3 or 4.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// How many bytes past either end of a row the filters may touch.
enum { riffle_filter_margin = 32 };

/// Applies the Paeth filter to `count` bytes. `row` and `above` each follow a margin of zeros.
void riffle_filter_paeth(const uint8_t *row, const uint8_t *above, size_t count, size_t channels, uint8_t *filtered);

/// The same for opaque bitmap pixels, which become RGB on the way. Only `filtered` needs a margin.
void riffle_filter_opaque(const uint32_t *row, const uint32_t *above, size_t width, uint8_t *filtered);

/// Undoes filter `type`, 0 to 4, into `width` RGBA pixels. Only `filtered` needs a margin.
void riffle_unfilter(int type, const uint8_t *filtered, size_t channels, const uint32_t *above, uint32_t *row,
                     size_t width);
