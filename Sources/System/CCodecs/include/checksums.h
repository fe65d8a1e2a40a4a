// Sums over pixels and bytes.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The pixels that one pair of sums stands for, and the words of a key.
enum { riffle_digest_block = 1024, riffle_digest_key = riffle_digest_block + 8 };

/// Writes two NH sums (RFC 4418) for each block of pixels, and clears `is_opaque` if any pixel is not.
///
/// With a random key, two blocks that differ have the same sums once in 2^64, whatever their pixels.
void riffle_digest_pixels(const uint32_t *pixels, size_t count, const uint32_t *key, uint64_t *sums, bool *is_opaque);

/// zlib's checksum. The libraries' own loops take four times as long, which shows beside so light a coder.
void riffle_adler32(const uint8_t *bytes, size_t count, uint32_t *checksum);
