// The compositor's inner loops. A pixel is premultiplied 0xAARRGGBB, and strides count elements, not bytes.
// All arithmetic is integer or plain IEEE with no fused multiply-add, so no result depends on the CPU.
#pragma once
#include <stdbool.h>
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

/// Where the pixels of one row lie in a gradient. Pixel i is at p = `x + i dx`; or at the length of (`x + i dx`, `y`)
/// if it is radial; or at the turns clockwise from `start` to that point if it is conic.
typedef struct {
  float x, dx, y, start, offset, gain;
  bool is_radial, is_conic, repeats;
} RiffleRamp;

/// Fills a row from a table of `size` colours. A pixel takes entry `offset + gain * p`.
void riffle_gradient_row(uint32_t *target, long count, const uint32_t *table, long size, RiffleRamp ramp);

/// Fills the clear `target` with the pixels of `source` at `columns` and `rows`, and leaves those at -1 clear.
void riffle_pick(uint32_t *target, long width, long height, const uint32_t *source, long stride, const int32_t *columns,
                 const int32_t *rows);

/// Gives each colour channel a row of `matrix`: the weights of red, green and blue, and what is added.
/// Then it fades the pixel by `opacity`, from 0 to 1.
void riffle_recolor(uint32_t *pixels, long count, const float *matrix, float opacity);

/// Fades each pixel by the alpha of the mask's.
void riffle_keep(uint32_t *pixels, const uint32_t *mask, long count);

typedef enum {
  RIFFLE_MULTIPLY = 1,
  RIFFLE_SCREEN,
  RIFFLE_OVERLAY,
  RIFFLE_DARKEN,
  RIFFLE_LIGHTEN,
  RIFFLE_COLOR_DODGE,
  RIFFLE_COLOR_BURN,
  RIFFLE_HARD_LIGHT,
  RIFFLE_SOFT_LIGHT,
  RIFFLE_DIFFERENCE,
  RIFFLE_EXCLUSION,
  RIFFLE_HUE,
  RIFFLE_SATURATION,
  RIFFLE_COLOR,
  RIFFLE_LUMINOSITY,
} RiffleBlendMode;

/// Changes the colours of `pixels`, so that drawing them over `backdrop` gives what the blend mode would.
void riffle_mix(uint32_t *pixels, const uint32_t *backdrop, long count, RiffleBlendMode mode);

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

/// The same for pixels, with four times the room in `first`, `second` and `sums`.
void riffle_blur_pixels(uint32_t *pixels, long width, long height, long radius, float fraction, uint16_t *first,
                        uint16_t *second, int32_t *sums);

#pragma clang assume_nonnull end
