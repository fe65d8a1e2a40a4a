// The vector types of the row loops. All may sit at any address.
#pragma once
#include <stdint.h>
#include <string.h>

#include "dispatch.h"

#define VECTOR(name, element, count) typedef element name __attribute__((ext_vector_type(count), aligned(1), may_alias))
VECTOR(u8x4, uint8_t, 4);
VECTOR(u8x8, uint8_t, 8);
VECTOR(u8x16, uint8_t, 16);
VECTOR(u8x32, uint8_t, 32);
VECTOR(i16x8, int16_t, 8);
VECTOR(u32x4, uint32_t, 4);
VECTOR(i32x8, int32_t, 8);
VECTOR(u32x8, uint32_t, 8);
VECTOR(u64x4, uint64_t, 4);
VECTOR(f32x8, float, 8);

#define MIN __builtin_elementwise_min
#define MAX __builtin_elementwise_max
#define ABS __builtin_elementwise_abs
#define CONVERT __builtin_convertvector
#define SELECT(mask, yes, no) (((mask) & (yes)) | (~(mask) & (no)))

/// Exchanges red and blue, which turns `0xAARRGGBB` into RGBA bytes and back.
#define SWAP_RED_BLUE(pixel) (((pixel) & 0xff00ff00) | ((pixel) >> 16 & 255) | ((pixel) & 255) << 16)
