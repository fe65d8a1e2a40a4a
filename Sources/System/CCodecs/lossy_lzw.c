#include <stdbool.h>
#include <string.h>

#include "palette_rows.h"

enum { CODE_COUNT = 4096, FORBIDDEN = 1 << 28, BLOCK = 128, RING = 2 * CODE_COUNT, MOST_BRANCHES = 8 };

/// A string of LZW's dictionary. It leads to those that are one index longer.
typedef struct {
  /// The first child is the one that repeats the last index, if there is such a one.
  uint16_t first_child, next_sibling, parent, last_index;
} String;

/// The error that a pixel has at best, the most that it may be given, and what it has if it is left as it is.
typedef struct {
  int32_t least, most, if_kept;
} Allowance;

typedef struct {
  const riffle_lossy_frame *frame;
  const uint8_t *indices;
  String strings[CODE_COUNT];
  /// Rings with the allowances of the pixels before `allowed_end`. They hold the longest string and a block more.
  int32_t least[RING], most[RING], if_kept[RING];
  size_t allowed_end;
  /// What it is worth to cover one more pixel with the same code, in squared error.
  int32_t gain;
  /// How many more side branches may be tried for this code.
  int32_t branches_left;
  int32_t best_score;
  size_t best_end;
  unsigned best_code;
} Search;

static inline int32_t distance(uint32_t a, uint32_t b) {
  int32_t red = (int32_t)(a >> 16 & 255) - (int32_t)(b >> 16 & 255);
  int32_t green = (int32_t)(a >> 8 & 255) - (int32_t)(b >> 8 & 255), blue = (int32_t)(a & 255) - (int32_t)(b & 255);
  return (a ^ b) >> 24 ? FORBIDDEN : red * red + green * green + blue * blue;
}

/// The same in floats, which hold it exactly and which every CPU can multiply several at a time.
static inline int32_t distance_in_bulk(uint32_t a, uint32_t b) {
  float red = (float)((int32_t)(a >> 16 & 255) - (int32_t)(b >> 16 & 255));
  float green = (float)((int32_t)(a >> 8 & 255) - (int32_t)(b >> 8 & 255));
  float blue = (float)((int32_t)(a & 255) - (int32_t)(b & 255));
  int32_t sum = (int32_t)(red * red + green * green + blue * blue);
  return (a ^ b) >> 24 ? FORBIDDEN : sum;
}

/// Works out the allowances of the next block of pixels.
static void look_ahead(Search *search) {
  const riffle_lossy_frame *frame = search->frame;
  size_t start = search->allowed_end, count = frame->count - start < BLOCK ? frame->count - start : BLOCK;
  const uint32_t *wanted = frame->wanted + start, *shown = frame->shown + start, *before = frame->before + start;
  uint32_t drawn[BLOCK], earlier[BLOCK];
  for (size_t i = 0; i < count; i++) drawn[i] = frame->colors[search->indices[start + i]];
  if (start > 0)
    memcpy(earlier, wanted - 2, count * sizeof *earlier);
  else
    for (size_t i = 0; i < count; i++) earlier[i] = wanted[i > 1 ? i - 2 : 0];
  int32_t tolerance = frame->tolerance;
  int32_t *restrict least = search->least + start % RING, *restrict most = search->most + start % RING;
  int32_t *restrict kept = search->if_kept + start % RING;
  for (size_t i = 0; i < count; i++) {
    int32_t if_kept = distance_in_bulk(wanted[i], shown[i]), if_drawn = distance_in_bulk(wanted[i], drawn[i]);
    // Errors show most where the picture is smooth.
    int32_t limit = if_drawn + (distance_in_bulk(wanted[i], earlier[i]) < 16 ? tolerance / 4 : tolerance);
    // A pixel that stands still may only get better, or it would twinkle.
    bool is_settled = (wanted[i] == before[i]) & (if_kept < limit);
    most[i] = is_settled ? (if_kept > if_drawn ? if_kept : if_drawn) : limit;
    least[i] = if_kept < if_drawn ? if_kept : if_drawn, kept[i] = if_kept;
  }
  search->allowed_end = start + count;
}

static inline Allowance allowance(Search *search, size_t i) {
  if (i == search->allowed_end) look_ahead(search);
  return (Allowance){search->least[i % RING], search->most[i % RING], search->if_kept[i % RING]};
}

/// Finds the best string that starts with `code`, which covers the pixels before `i`.
static void extend(Search *search, unsigned code, size_t i, int32_t score) {
  const riffle_lossy_frame *frame = search->frame;
  const String *strings = search->strings;
  for (;; i++) {
    if (score > search->best_score) search->best_score = score, search->best_end = i, search->best_code = code;
    if (i == frame->count || !strings[code].first_child) return;
    Allowance allowed = allowance(search, i);
    // In a run, most steps end here.
    unsigned index = strings[code].last_index, same = strings[code].first_child;
    if (strings[same].last_index == index && (index ? index == search->indices[i] : allowed.if_kept == allowed.least)) {
      code = same, score += search->gain;
      continue;
    }
    // The two nearest, each as its error and then its code.
    uint32_t first = UINT32_MAX, second = UINT32_MAX;
    for (unsigned child = strings[code].first_child; child; child = strings[child].next_sibling) {
      index = strings[child].last_index;
      int32_t error = index ? distance(frame->wanted[i], frame->colors[index]) : allowed.if_kept;
      uint32_t entry = error > allowed.most ? UINT32_MAX : (uint32_t)error << 12 | child;
      uint32_t other = entry < first ? first : entry;
      first = entry < first ? entry : first, second = other < second ? other : second;
    }
    if (first == UINT32_MAX) return;
    score += search->gain + allowed.least;
    if (second != UINT32_MAX && search->branches_left > 0) {
      extend(search, first & 4095, i + 1, score - (int32_t)(first >> 12));
      if (search->branches_left-- <= 0) return;
      first = second;
    }
    code = first & 4095, score -= (int32_t)(first >> 12);
  }
}

/// The index that a string starts with at `i`. Leaving the pixel as it is goes first, since that makes long runs.
static unsigned opening_index(Search *search, size_t i) {
  Allowance allowed = allowance(search, i);
  return allowed.if_kept <= allowed.most && allowed.if_kept <= allowed.least + search->gain ? 0 : search->indices[i];
}

static unsigned child_with(const String *strings, unsigned code, unsigned index) {
  unsigned child = strings[code].first_child;
  while (child && strings[child].last_index != index) child = strings[child].next_sibling;
  return child;
}

static void clear(String *strings, unsigned first_code) {
  for (unsigned code = 0; code < first_code; code++) strings[code] = (String){.last_index = (uint16_t)code};
}

void riffle_take_near_matches(const riffle_lossy_frame *frame, uint8_t *indices, unsigned index_bits) {
  Search search = {.frame = frame, .indices = indices, .gain = frame->tolerance / 6 + 1};
  String *strings = search.strings;
  unsigned first_code = (1u << index_bits) + 2, free_code = first_code;
  clear(strings, first_code);
  unsigned code = opening_index(&search, 0);
  for (size_t start = 0; start < frame->count;) {
    // `code` covers the pixel at `start`.
    search.best_score = -1, search.branches_left = MOST_BRANCHES;
    extend(&search, code, start + 1, 0);
    size_t end = search.best_end;
    unsigned string = code = search.best_code;
    for (size_t i = end; i-- > start; string = strings[string].parent) indices[i] = (uint8_t)strings[string].last_index;
    if (end == frame->count) break;
    unsigned index = opening_index(&search, end), longer = child_with(strings, code, index);
    // The encoder takes the longest string that it has, so this search must go on with it too.
    while (longer) {
      indices[end++] = (uint8_t)index, code = longer;
      if (end == frame->count) goto done;
      index = opening_index(&search, end), longer = child_with(strings, code, index);
    }
    uint16_t *link = &strings[code].first_child;
    if (*link && index != strings[code].last_index) link = &strings[*link].next_sibling;
    strings[free_code] = (String){0, *link, (uint16_t)code, (uint16_t)index};
    *link = (uint16_t)free_code;
    if (++free_code == CODE_COUNT) clear(strings, first_code), free_code = first_code;
    start = end, code = index;
  }
done:
  for (size_t i = 0; i < frame->count; i++)
    if (indices[i]) frame->shown[i] = frame->colors[indices[i]];
}
