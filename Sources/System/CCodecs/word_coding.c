#include "word_coding.h"

#include "vectors.h"

VECTOR(unaligned_word, uint64_t, 1);

RIFFLE_INLINE void riffle_list_words_body(const uint8_t *input, size_t word_count, riffle_word_list *list) {
  enum { GROUP = 16 };
  uint64_t *words = list->words;
  uint32_t *places = list->places;
  size_t count = 0, place = 0;
  // A branch for each word would be guessed wrongly all through a gradient.
#define TAKE(index)                                                       \
  do {                                                                    \
    uint64_t word = ((const unaligned_word *)input)[index].x;             \
    words[count] = word, places[count] = (index), count += word != 0;     \
  } while (0)
  for (; place + GROUP <= word_count; place += GROUP) {
    const u64x4 *group = (const u64x4 *)(input + 8 * place);
    if (!__builtin_reduce_or(group[0] | group[1] | group[2] | group[3])) continue;
    if (!__builtin_reduce_or((group[0] == 0) | (group[1] == 0) | (group[2] == 0) | (group[3] == 0))) {
      memcpy(words + count, group, 8 * GROUP);
      for (int i = 0; i < GROUP; i++) places[count + i] = place + i;
      count += GROUP;
      continue;
    }
#pragma unroll
    for (int i = 0; i < GROUP; i++) TAKE(place + i);
  }
  for (; place < word_count; place++) TAKE(place);
#undef TAKE
  memset(words + count, 0, 32);
  places[count] = word_count;
  list->count = count;
}
RIFFLE_DISPATCH(riffle_list_words, (const uint8_t *input, size_t word_count, riffle_word_list *list),
                (input, word_count, list))

void riffle_tally_words(const riffle_word_list *list, size_t step, uint32_t *byte_counts, uint32_t *run_counts) {
  // Most bytes are the same few, and adding to one counter again and again would wait for each store.
  uint16_t counts[4][256] = {0};
  for (size_t i = 0; i < list->count; i += step) {
#pragma unroll
    for (int byte = 0; byte < 8; byte++) counts[byte % 4][((const uint8_t *)(list->words + i))[byte]]++;
    uint32_t gap = list->places[i + 1] - list->places[i] - 1;
    if (gap > riffle_longest_run) {
      run_counts[0] += (gap - 1) / riffle_long_run;
      gap = (gap - 1) % riffle_long_run + 1;
      run_counts[riffle_longest_run] += (gap - 1) / riffle_longest_run;
      gap = (gap - 1) % riffle_longest_run + 1;
    }
    run_counts[gap] += gap > 0;
  }
  for (int byte = 0; byte < 256; byte++)
    byte_counts[byte] = counts[0][byte] + counts[1][byte] + counts[2][byte] + counts[3][byte];
}

RIFFLE_INLINE void riffle_longest_repeat_body(const uint8_t *word, size_t reach, size_t *longest) {
  u8x32 best = 0;
  for (const uint8_t *start = word - (reach & ~31); start < word; start += 32) {
    u8x32 matches = 255, length = 0;
#pragma unroll
    for (int byte = 0; byte < 4; byte++) matches &= (u8x32)(*(const u8x32 *)(start + byte) == word[byte]);
    if (!__builtin_reduce_or((u32x8)matches)) continue;
    length = matches & 4;
#pragma unroll
    for (int byte = 4; byte < 8; byte++) length -= matches &= (u8x32)(*(const u8x32 *)(start + byte) == word[byte]);
    best = MAX(best, length);
  }
  *longest = __builtin_reduce_max(best);
}
RIFFLE_DISPATCH(riffle_longest_repeat, (const uint8_t *word, size_t reach, size_t *longest), (word, reach, longest))
