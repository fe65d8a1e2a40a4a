// Codes words of eight bytes. The AVX2 loop writes the same bits as the plain one.
#include "vectors.h"
#include "word_coding.h"

RIFFLE_INLINE riffle_code join(riffle_code first, riffle_code second) {
  return (riffle_code){first.bits | second.bits << first.count, first.count + second.count};
}

typedef struct {
  const riffle_code *bytes, *runs;
  riffle_code longest_match;
} code_tables;

RIFFLE_INLINE void write_word(riffle_bit_writer *writer, const uint64_t *word, const riffle_code *codes) {
  for (const uint8_t *next = (const uint8_t *)word; next < (const uint8_t *)(word + 1); next += 4)
    riffle_write_code(writer, join(join(codes[next[0]], codes[next[1]]), join(codes[next[2]], codes[next[3]])));
}

RIFFLE_INLINE void write_zeros(riffle_bit_writer *writer, size_t words, const code_tables *codes) {
  size_t long_runs = words ? (words - 1) / riffle_long_run : 0;
  for (words -= long_runs * riffle_long_run; words > riffle_longest_run; words -= riffle_longest_run)
    riffle_write_code(writer, codes->runs[riffle_longest_run]);
  riffle_write_code(writer, codes->runs[words]);
  for (size_t i = 0; i < 2 * long_runs; i++)
    riffle_write_code(writer, join(codes->longest_match, codes->longest_match));
}

#if defined(__x86_64__)
#include <immintrin.h>

#define AVX2 static inline __attribute__((target("avx2,bmi2")))

/// Something for each byte, as three tables that one instruction can look in: the bytes under 16, those from 240, and
/// the first of each 16 between.
typedef struct {
  u8x16 low, high, middle;
} byte_table;

/// A long canonical code is mostly ones, so its complement nearly always fits in a byte. False if one does not.
static bool tabulate(const riffle_code *codes, byte_table *lengths, byte_table *complements) {
  uint32_t all = 0;
  for (int index = 0; index < 16; index++) {
    const riffle_code three[] = {codes[index], codes[240 + index], codes[16 * index]};
    u8x16 *length[] = {&lengths->low, &lengths->high, &lengths->middle};
    u8x16 *complement[] = {&complements->low, &complements->high, &complements->middle};
    for (int table = 0; table < (index % 15 ? 3 : 2); table++) {
      uint32_t value = riffle_reverse_bits(~three[table].bits) >> (32 - three[table].count);
      (*length[table])[index] = three[table].count;
      (*complement[table])[index] = value;
      all |= value;
    }
  }
  return all < 256;
}

/// An index from 128 up gives 0.
AVX2 u8x32 look_up(u8x16 table, u8x32 indices) {
  return (u8x32)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)table), (__m256i)indices);
}

AVX2 u8x32 look_up_bytes(const byte_table *table, u8x32 bytes) {
  u8x32 low = __builtin_elementwise_add_sat(bytes, (u8x32)112);
  u8x32 high = __builtin_elementwise_add_sat(bytes ^ 240, (u8x32)112);
  return look_up(table->low, low) | look_up(table->high, high) | look_up(table->middle, bytes >> 4);
}

/// The codes of four words. Those of a word with more than 56 bits are not valid.
AVX2 u64x4 code_words(u8x32 bytes, const byte_table *lengths, const byte_table *complements, u64x4 *counts) {
  const u8x16 reversed = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
  const u8x16 place_in_group = {0, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 0};
  u8x32 complement = look_up_bytes(complements, bytes) - (bytes & look_up(place_in_group, bytes >> 4));
  // Deflate sends a code's first bit first, so these are the eight bits that come just before its end.
  u32x8 tails = (u32x8)(look_up(reversed << 4, complement & 15) | look_up(reversed, complement >> 4));
  u32x8 length = (u32x8)look_up_bytes(lengths, bytes);
  u64x4 first = (u64x4)((tails & 255) | (tails >> 8 & 255) << (length >> 8 & 255));
  u64x4 second = (u64x4)((tails >> 16 & 255) | (tails >> 24) << (length >> 24));
  u64x4 ends = (u64x4)(length * 0x01010101);
  u64x4 low = (first & 0xFFFFFFFF) << (ends & 255) | (second & 0xFFFFFFFF) << (ends >> 16 & 255);
  u64x4 high = (first >> 32) << (ends >> 32 & 255) | (second >> 32) << (ends >> 48 & 255);
  *counts = (u64x4)_mm256_sad_epu8((__m256i)length, _mm256_setzero_si256());
  u64x4 ones = (u64x4)_mm256_sllv_epi64(_mm256_set1_epi64x(1), (__m256i)*counts) - 1;
  return (low | high << (ends >> 24 & 255)) >> 8 ^ ones;
}

AVX2 bool write_words_avx2(const riffle_word_list *list, const code_tables *codes, riffle_bit_writer *shared) {
  byte_table found_lengths = {}, found_complements = {};
  if (!tabulate(codes->bytes, &found_lengths, &found_complements)) return false;
  const byte_table lengths = found_lengths, complements = found_complements;
  const riffle_code *runs = codes->runs;
  riffle_bit_writer writer = *shared;
  enum { BATCH = 32 };
  for (size_t start = 0; start < list->count; start += BATCH) {
    const size_t count = MIN(list->count - start, (size_t)BATCH);
    const uint64_t *words = list->words + start;
    const uint32_t *places = list->places + start;
    uint64_t bits[BATCH], counts[BATCH];
    u64x4 too_long = 0;
    for (size_t i = 0; i < count; i += 4) {
      *(u64x4 *)(bits + i) = code_words(*(const u8x32 *)(words + i), &lengths, &complements, (u64x4 *)(counts + i));
      too_long |= 56 - *(u64x4 *)(counts + i);
    }
    if (count == BATCH && places[BATCH] == places[0] + BATCH && !_mm256_movemask_pd((__m256d)too_long)) {
#pragma unroll 4
      for (size_t i = 0; i < BATCH; i++) riffle_write_code(&writer, (riffle_code){bits[i], counts[i]});
      continue;
    }
    for (size_t i = 0; i < count; i++) {
      size_t gap = places[i + 1] - places[i] - 1;
      if (__builtin_expect(gap <= riffle_longest_run && counts[i] + runs[gap].count <= 56, 1)) {
        riffle_write_code(&writer, join((riffle_code){bits[i], counts[i]}, runs[gap]));
      } else {
        write_word(&writer, words + i, codes->bytes);
        write_zeros(&writer, gap, codes);
      }
    }
  }
  *shared = writer;
  return true;
}
#endif

void riffle_write_words(const riffle_word_list *list, const riffle_code *byte_codes, const riffle_code *run_codes,
                        riffle_code longest_match, riffle_bit_writer *shared) {
  const code_tables codes = {byte_codes, run_codes, longest_match};
  write_zeros(shared, list->places[0], &codes);
#if defined(__x86_64__)
  if (riffle_uses_avx2() && write_words_avx2(list, &codes, shared)) return;
#endif
  riffle_bit_writer writer = *shared;
  for (size_t i = 0; i < list->count; i++) {
    write_word(&writer, list->words + i, byte_codes);
    write_zeros(&writer, list->places[i + 1] - list->places[i] - 1, &codes);
  }
  *shared = writer;
}
