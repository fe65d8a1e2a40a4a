#include <stdbool.h>
#include <string.h>

#include "palette_rows.h"

enum { CODE_COUNT = 4096, FORBIDDEN = 1 << 28 };

/// LZW's dictionary as a tree: each string leads to those that are one index longer.
typedef struct {
  uint16_t first_child[CODE_COUNT], next_sibling[CODE_COUNT], parent[CODE_COUNT];
  uint8_t last_index[CODE_COUNT];
} Dictionary;

typedef struct {
  const riffle_lossy_frame *frame;
  const uint8_t *indices;
  Dictionary strings;
  /// What it is worth to cover one more pixel with the same code, in squared error.
  int32_t gain;
  /// How many more side branches may be tried for this code.
  int32_t branches_left;
  int32_t best_score;
  size_t best_end;
  unsigned best_code;
} Search;

static inline int32_t distance(uint32_t a, uint32_t b) {
  if ((a ^ b) >> 24) return FORBIDDEN;
  int32_t red = (int32_t)(a >> 16 & 255) - (int32_t)(b >> 16 & 255);
  int32_t green = (int32_t)(a >> 8 & 255) - (int32_t)(b >> 8 & 255), blue = (int32_t)(a & 255) - (int32_t)(b & 255);
  return red * red + green * green + blue * blue;
}

/// The error that a pixel has at best, and the most that it may be given.
typedef struct {
  int32_t least, most, if_kept;
} Allowance;

static inline Allowance allowance(const Search *search, size_t i) {
  const riffle_lossy_frame *frame = search->frame;
  uint32_t wanted = frame->wanted[i];
  int32_t if_kept = distance(wanted, frame->shown[i]), if_drawn = distance(wanted, frame->colors[search->indices[i]]);
  int32_t least = if_kept < if_drawn ? if_kept : if_drawn;
  // Errors show most where the picture is smooth.
  bool is_smooth = distance(wanted, frame->wanted[i > 1 ? i - 2 : 0]) < 16;
  int32_t most = if_drawn + (is_smooth ? frame->tolerance / 4 : frame->tolerance);
  // A pixel that stands still may only get better, or it would twinkle.
  if (wanted == frame->before[i] && if_kept < most) most = if_kept > if_drawn ? if_kept : if_drawn;
  return (Allowance){least, most, if_kept};
}

/// Finds the best string that starts with `code`, which covers the pixels before `i`.
static void extend(Search *search, unsigned code, size_t i, int32_t score) {
  const riffle_lossy_frame *frame = search->frame;
  const Dictionary *strings = &search->strings;
  if (score > search->best_score) search->best_score = score, search->best_end = i, search->best_code = code;
  if (i == frame->count || !strings->first_child[code]) return;
  Allowance allowed = allowance(search, i);
  enum { KEPT = 3 };
  uint32_t ranked[KEPT + 1];
  int found = 0;
  for (unsigned child = strings->first_child[code]; child; child = strings->next_sibling[child]) {
    unsigned index = strings->last_index[child];
    int32_t error = index ? distance(frame->wanted[i], frame->colors[index]) : allowed.if_kept;
    if (error > allowed.most) continue;
    uint32_t entry = (uint32_t)error << 12 | child;
    int place = found;
    for (; place > 0 && ranked[place - 1] > entry; place--) ranked[place] = ranked[place - 1];
    ranked[place] = entry;
    if (found < KEPT) found++;
  }
  for (int rank = 0; rank < found && (rank == 0 || search->branches_left-- > 0); rank++) {
    int32_t excess = (int32_t)(ranked[rank] >> 12) - allowed.least;
    extend(search, ranked[rank] & 4095, i + 1, score + search->gain - excess);
  }
}

/// The index that a string starts with at `i`. Leaving the pixel as it is goes first, since that makes long runs.
static unsigned opening_index(const Search *search, size_t i) {
  Allowance allowed = allowance(search, i);
  return allowed.if_kept <= allowed.most && allowed.if_kept <= allowed.least + search->gain ? 0 : search->indices[i];
}

static unsigned child_with(const Dictionary *strings, unsigned code, unsigned index) {
  unsigned child = strings->first_child[code];
  while (child && strings->last_index[child] != index) child = strings->next_sibling[child];
  return child;
}

void riffle_take_near_matches(const riffle_lossy_frame *frame, uint8_t *indices, unsigned index_bits) {
  Search search = {.frame = frame, .indices = indices, .gain = frame->tolerance / 6 + 1};
  Dictionary *strings = &search.strings;
  unsigned first_code = (1u << index_bits) + 2, free_code = first_code;
  unsigned code = opening_index(&search, 0);
  for (size_t start = 0; start < frame->count;) {
    // `code` covers the pixel at `start`.
    search.best_score = -1, search.branches_left = 8;
    extend(&search, code, start + 1, 0);
    size_t end = search.best_end;
    unsigned string = code = search.best_code;
    for (size_t i = end; i-- > start; string = strings->parent[string])
      indices[i] = (uint8_t)(string < first_code ? string : strings->last_index[string]);
    if (end == frame->count) break;
    unsigned index = opening_index(&search, end), longer = child_with(strings, code, index);
    // The encoder takes the longest string that it has, so this search must go on with it too.
    while (longer) {
      indices[end++] = (uint8_t)index, code = longer;
      if (end == frame->count) goto done;
      index = opening_index(&search, end), longer = child_with(strings, code, index);
    }
    strings->parent[free_code] = (uint16_t)code, strings->last_index[free_code] = (uint8_t)index;
    strings->next_sibling[free_code] = strings->first_child[code], strings->first_child[code] = (uint16_t)free_code;
    if (++free_code == CODE_COUNT) memset(strings->first_child, 0, sizeof strings->first_child), free_code = first_code;
    start = end, code = index;
  }
done:
  for (size_t i = 0; i < frame->count; i++)
    if (indices[i]) frame->shown[i] = frame->colors[indices[i]];
}
