// The compositor's inner loops. A pixel is premultiplied 0xAARRGGBB, and strides count elements, not bytes.
// All arithmetic is integer or plain IEEE with no fused multiply-add, so no result depends on the CPU.
#pragma once
#include <stdint.h>

#pragma clang assume_nonnull begin

/// Draws `source` over `target`. `opacity` is 0 to 256.
void riffle_blend(uint32_t *target, long target_stride, const uint32_t *source, long source_stride, long width,
                  long height, long opacity);

/// Draws `color` over `target` through `mask`.
void riffle_blend_mask(uint32_t *target, long target_stride, const uint8_t *mask, long mask_stride, long width,
                       long height, uint32_t color);

/// Where the pixels of one row lie in a texture: pixel i is at ((u + i du) / w', (v + i dv) / w'), w' = w + i dw.
typedef struct {
  float u, v, w, du, dv, dw;
} RiffleSpan;

/// Draws one row of a texture in perspective over `target`. The texture's outermost pixels are transparent.
/// `opacity` scales alpha and `brightness` the colours; both are 0 to 256, and brightness is at most opacity.
void riffle_warp_row(uint32_t *target, long count, const uint32_t *texture, long width, long height, RiffleSpan span,
                     long opacity, long brightness);

/// Fills a row from a table of `size` colours. Pixel i takes entry `offset + gain * p`,
/// where p is `x + i dx` or, if `radial`, the length of (`x + i dx`, `y`).
void riffle_gradient_row(uint32_t *target, long count, const uint32_t *table, long size, float x, float dx, float y,
                         float offset, float gain, int radial);

/// The weighted sum of `taps` rows of `source`. Weights add up to 1 << 14.
void riffle_filter_rows(uint32_t *target, long count, const uint32_t *source, long stride, const int16_t *weights,
                        long taps);

/// Pixel i is the weighted sum of the `taps` pixels of `source` from `starts[i]`.
/// `taps` is even, and `starts` is filled up to a multiple of eight. `weights` holds, for each eight pixels and
/// each pair of taps, those pixels' pairs of weights.
void riffle_filter_columns(uint32_t *target, long count, const uint32_t *source, const int32_t *starts,
                           const int16_t *weights, long taps);

/// Blurs a mask in place with three box filters each way, of `radius` plus `fraction` of the next pixel.
/// `first` and `second` each have room for width × height values, and `sums` for the longer side.
void riffle_blur(uint8_t *mask, long width, long height, long stride, long radius, float fraction, uint16_t *first,
                 uint16_t *second, int32_t *sums);

#pragma clang assume_nonnull end
