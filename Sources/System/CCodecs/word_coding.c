#include "word_coding.h"

#include "vectors.h"

VECTOR(u64x8, uint64_t, 8);
typedef bool flags8 __attribute__((ext_vector_type(8)));

RIFFLE_INLINE void riffle_find_runs_body(const uint8_t *words, size_t count, uint32_t *edges) {
  uint64_t was_zero = 0;
  for (size_t start = 0; start < count; start += 64) {
    uint64_t zeros = 0, length = MIN(count - start, (size_t)64), i = 0;
    const uint8_t *group = words + 8 * start;
    for (; i + 8 <= length; i += 8)
      zeros |= (uint64_t)__builtin_bit_cast(uint8_t, CONVERT(*(const u64x8 *)(group + 8 * i) == 0, flags8)) << i;
    for (; i < length; i++) zeros |= (uint64_t)!__builtin_reduce_or(*(const u8x8 *)(group + 8 * i)) << i;
    for (uint64_t changes = zeros ^ (zeros << 1 | was_zero); changes; changes &= changes - 1)
      *edges++ = start + __builtin_ctzll(changes);
    was_zero = zeros >> 63;
  }
  edges[0] = edges[1] = count;
}
RIFFLE_DISPATCH(riffle_find_runs, (const uint8_t *words, size_t count, uint32_t *edges), (words, count, edges))

size_t riffle_tally_words(const uint8_t *words, size_t count, const uint32_t *edges, size_t step, uint32_t *byte_counts,
                          uint32_t *run_counts, uint32_t *sampled) {
  size_t taken = 0;
  for (size_t word = 0, end = 0; end < count; edges += 2) {
    for (; word < edges[0]; word += step) {
      sampled[taken++] = word;
      for (int byte = 0; byte < 8; byte++) byte_counts[words[8 * word + byte]]++;
    }
    end = edges[1];
    size_t length = end - edges[0];
    run_counts[riffle_longest_run] += length / riffle_longest_run;
    run_counts[length % riffle_longest_run]++;
    word += length;
  }
  return taken;
}

RIFFLE_INLINE riffle_code join(riffle_code first, riffle_code second) {
  return (riffle_code){first.bits | second.bits << first.count, first.count + second.count};
}

RIFFLE_INLINE void riffle_write_words_body(const uint8_t *words, size_t count, const uint32_t *edges,
                                           const riffle_code *byte_codes, const riffle_code *run_codes,
                                           riffle_bit_writer *shared) {
  riffle_bit_writer writer = *shared;
  for (size_t word = 0; word < count; word = edges[1], edges += 2) {
    for (const uint8_t *next = words + 8 * word, *end = words + 8 * (size_t)edges[0]; next < end; next += 8)
#pragma unroll
      for (const uint8_t *four = next; four < next + 8; four += 4)
        riffle_write_code(&writer, join(join(byte_codes[four[0]], byte_codes[four[1]]),
                                        join(byte_codes[four[2]], byte_codes[four[3]])));
    size_t length = edges[1] - edges[0];
    for (; length > riffle_longest_run; length -= riffle_longest_run)
      riffle_write_code(&writer, run_codes[riffle_longest_run]);
    riffle_write_code(&writer, run_codes[length]);
  }
  *shared = writer;
}
RIFFLE_DISPATCH(riffle_write_words,
                (const uint8_t *words, size_t count, const uint32_t *edges, const riffle_code *byte_codes,
                 const riffle_code *run_codes, riffle_bit_writer *writer),
                (words, count, edges, byte_codes, run_codes, writer))

RIFFLE_INLINE void riffle_longest_repeat_body(const uint8_t *word, size_t reach, size_t *longest) {
  u8x32 best = 0;
  for (const uint8_t *start = word - (reach & ~31); start < word; start += 32) {
    u8x32 matches = 1, length = 0;
#pragma unroll
    for (int byte = 0; byte < 8; byte++) length += matches &= (u8x32)(*(const u8x32 *)(start + byte) == word[byte]);
    best = MAX(best, length);
  }
  *longest = __builtin_reduce_max(best);
}
RIFFLE_DISPATCH(riffle_longest_repeat, (const uint8_t *word, size_t reach, size_t *longest), (word, reach, longest))
