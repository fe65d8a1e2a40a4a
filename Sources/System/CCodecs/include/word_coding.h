// The loops of a Huffman coder that takes its input as words of eight bytes, and zero words as runs.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// In words, the longest run that one match makes, and the long run that four of 258 bytes add to another.
enum { riffle_longest_run = 32, riffle_long_run = 129 };

/// In bits.
enum { riffle_longest_code = 14 };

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

/// The words of some input that are not zero. Both arrays have room for eight more than all of the words.
typedef struct {
  uint64_t *words;
  /// Each one's index in the input, and then the number of all words.
  uint32_t *places;
  size_t count;
} riffle_word_list;

void riffle_list_words(const uint8_t *input, size_t word_count, riffle_word_list *list);

/// Counts the bytes of every `step`th word, and the runs that the zeros after it take, by their length in words. The
/// long runs are counted as those of length 0. `step` leaves at most 30,000 words.
void riffle_tally_words(const riffle_word_list *list, size_t step, uint32_t *byte_counts, uint32_t *run_counts);

/// The codes are canonical, and bytes from 16 to 239 that have the same high four bits have codes of one length.
///
/// `run_codes` go by length in words, and `longest_match` copies 258 bytes.
void riffle_write_words(const riffle_word_list *list, const riffle_code *byte_codes, const riffle_code *run_codes,
                        riffle_code longest_match, riffle_bit_writer *writer);

/// Finds how many of a word's first bytes also start at one of the `reach` bytes before it, taken in 32s. Fewer than
/// four count as none.
void riffle_longest_repeat(const uint8_t *word, size_t reach, size_t *longest);
