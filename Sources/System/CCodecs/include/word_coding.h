// The loops of a Huffman coder that takes its input as words of eight bytes, and zero words as runs.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The longest run in words, and the longest code for a byte in bits.
enum { riffle_longest_run = 32, riffle_longest_code = 14 };

/// Up to 56 bits, first bit lowest.
typedef struct {
  uint64_t bits;
  uint64_t count;
} riffle_code;

/// Packs codes from the lowest bit up. `next` is the byte that the pending bits have begun.
typedef struct {
  uint8_t *next;
  riffle_code pending;
} riffle_bit_writer;

/// It may store eight bytes from `next` on.
static inline void riffle_write_code(riffle_bit_writer *writer, riffle_code code) {
  uint64_t bits = writer->pending.bits | code.bits << writer->pending.count, count = writer->pending.count + code.count;
  __builtin_memcpy(writer->next, &bits, 8);
  writer->next += count >> 3;
  writer->pending = (riffle_code){bits >> (count & 56), count & 7};
}

static inline uint32_t riffle_reverse_bits(uint32_t bits) { return __builtin_bitreverse32(bits); }

/// Writes the index of each word at which a run of zeros starts or ends, then `count` twice, to `edges`.
void riffle_find_runs(const uint8_t *words, size_t count, uint32_t *edges);

/// Counts the runs of each length, and the bytes of every `step`th other word. Those words' indices go to `sampled`.
size_t riffle_tally_words(const uint8_t *words, size_t count, const uint32_t *edges, size_t step, uint32_t *byte_counts,
                          uint32_t *run_counts, uint32_t *sampled);

void riffle_write_words(const uint8_t *words, size_t count, const uint32_t *edges, const riffle_code *byte_codes,
                        const riffle_code *run_codes, riffle_bit_writer *writer);

/// Finds how many of a word's first bytes also start at one of the `reach` bytes before it, taken in 32s.
void riffle_longest_repeat(const uint8_t *word, size_t reach, size_t *longest);
