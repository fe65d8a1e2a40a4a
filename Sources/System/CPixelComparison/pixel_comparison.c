// The colour distance is Kotsarenko and Ramos's YIQ metric, and the anti-aliasing test is Vyšniauskas's slope detector.
// Constants, rounding and the order of ties follow pixelmatch 7.2, so that a threshold means the same in both.
#include "pixel_comparison.h"

#include <isa-l/crc64.h>
#include <string.h>

// A fused multiply-add would round differently from one CPU to the next.
#pragma STDC FP_CONTRACT OFF

static const double greatest_distance = 35215;
static const uint32_t differing_color = 0xFFFF0000, antialiased_color = 0xFFFFC800, ignored_color = 0xFFCFE3FF;

typedef struct {
  double red, green, blue;
} channels;

typedef struct {
  long x, y;
} place;

static long least(long a, long b) { return a < b ? a : b; }
static long greatest(long a, long b) { return a > b ? a : b; }
static long offset_of(const riffle_image *image, place at) { return (at.y * image->width + at.x) * 4; }
static const uint8_t *pixel(const riffle_image *image, place at) { return image->bytes + offset_of(image, at); }
static double luma(channels c) { return c.red * 0.29889531 + c.green * 0.58662247 + c.blue * 0.11448223; }

/// The colour under a fully transparent pixel cannot be seen, so it makes no difference.
static bool looks_same(const uint8_t *p, const uint8_t *q) { return memcmp(p, q, 4) == 0 || (p[3] | q[3]) == 0; }

/// `p` less `q`, both laid over a backdrop that varies with `offset`, so that no colour can pass for transparency.
static channels gap(const uint8_t *p, const uint8_t *q, long offset) {
  if ((p[3] & q[3]) == 255) return (channels){p[0] - q[0], p[1] - q[1], p[2] - q[2]};
  const int dark = 48, light = 207, alpha_gap = p[3] - q[3];
  const int backdrop[3] = {
    dark, (long)(offset / 1.618033988749895) & 1 ? light : dark, (long)(offset / 2.618033988749895) & 1 ? light : dark};
  double seen[3];
  for (int c = 0; c < 3; c++) seen[c] = (p[c] * p[3] - q[c] * q[3] - backdrop[c] * alpha_gap) / 255.0;
  return (channels){seen[0], seen[1], seen[2]};
}

static double squared_distance(channels c) {
  const double y = luma(c);
  const double i = c.red * 0.59597799 - c.green * 0.27417610 - c.blue * 0.32180189;
  const double q = c.red * 0.21147017 - c.green * 0.52261711 + c.blue * 0.31114694;
  return 0.5053 * y * y + 0.299 * i * i + 0.1957 * q * q;
}

/// Lists the pixels around `at`, column by column. There are fewer than eight at an edge.
static int neighbours(const riffle_image *image, place at, place found[8]) {
  int count = 0;
  for (long x = greatest(at.x - 1, 0); x <= least(at.x + 1, image->width - 1); x++)
    for (long y = greatest(at.y - 1, 0); y <= least(at.y + 1, image->height - 1); y++)
      if (x != at.x || y != at.y) found[count++] = (place){x, y};
  return count;
}

/// Whether three neighbours are just like the pixel. The image's edge stands for one.
static bool is_in_flat_area(const riffle_image *image, place at) {
  place around[8];
  const int count = neighbours(image, at, around);
  int alike = count < 8;
  for (int n = 0; n < count; n++) alike += memcmp(pixel(image, at), pixel(image, around[n]), 4) == 0;
  return alike >= 3;
}

/// Whether the pixel lies on a slope of brightness, one end of which is flat in both images.
static bool is_antialiased(const riffle_image *image, const riffle_image *other, place at) {
  place around[8], ends[2] = {at, at};
  const int count = neighbours(image, at, around);
  int level = count < 8;
  double fall = 0, rise = 0;
  for (int n = 0; n < count && level < 3; n++) {
    const double step = luma(gap(pixel(image, at), pixel(image, around[n]), offset_of(image, at)));
    level += step == 0;
    if (step < fall) fall = step, ends[0] = around[n];
    if (step > rise) rise = step, ends[1] = around[n];
  }
  if (level >= 3 || fall == 0 || rise == 0) return false;
  for (int end = 0; end < 2; end++)
    if (is_in_flat_area(image, ends[end]) && is_in_flat_area(other, ends[end])) return true;
  return false;
}

static bool is_ignored(const riffle_rules *rules, place at) {
  for (long n = 0; n < rules->ignored_count; n++) {
    const riffle_region region = rules->ignored[n];
    if (at.x >= region.left && at.x < region.right && at.y >= region.top && at.y < region.bottom) return true;
  }
  return false;
}

static void count_run(riffle_tally *tally, long left, long right, long y) {
  if (left >= right) return;
  const riffle_region box = tally->differing ? tally->bounds : (riffle_region){left, y, right, y};
  tally->bounds = (riffle_region){least(box.left, left), box.top, greatest(box.right, right), y + 1};
  tally->differing += right - left;
}

/// A pale grey copy of `image`, for the marks to stand out on.
static void paint_faded_row(const riffle_image *image, const riffle_rules *rules, long y, long count, uint32_t *row) {
  for (long x = 0; x < count; x++) {
    const uint8_t *p = pixel(image, (place){x, y});
    const uint32_t darkness = 255 - ((p[0] * 77 + p[1] * 150 + p[2] * 29) >> 8);
    row[x] = 0xFF000000 | (255 - (darkness * p[3] >> 10)) * 0x010101;
  }
  for (long n = 0; n < rules->ignored_count; n++) {
    const riffle_region region = rules->ignored[n];
    if (y < region.top || y >= region.bottom) continue;
    for (long x = greatest(region.left, 0); x < least(region.right, count); x++) row[x] = ignored_color;
  }
}

riffle_tally riffle_compare(riffle_image a, riffle_image b, riffle_rules rules, uint32_t *diff) {
  const long width = greatest(a.width, b.width), height = greatest(a.height, b.height);
  const double allowed = greatest_distance * rules.threshold * rules.threshold;
  // The detector looks at the same places in both images.
  const bool detects = rules.ignores_antialiasing && a.width == b.width && a.height == b.height;
  riffle_tally tally = {0};
  for (long y = 0; y < height; y++) {
    const long in_a = y < a.height ? a.width : 0, in_b = y < b.height ? b.width : 0;
    const long shared = least(in_a, in_b), either = greatest(in_a, in_b);
    uint32_t *row = diff ? diff + y * width : NULL;
    if (row) {
      paint_faded_row(&a, &rules, y, shared, row);
      for (long x = shared; x < width; x++) row[x] = x < either ? differing_color : 0xFFFFFFFF;
    }
    count_run(&tally, shared, either, y);
    if (shared == 0 || memcmp(pixel(&a, (place){0, y}), pixel(&b, (place){0, y}), shared * 4) == 0) continue;
    for (place at = {0, y}; at.x < shared; at.x++) {
      const uint8_t *p = pixel(&a, at), *q = pixel(&b, at);
      if (looks_same(p, q)) continue;
      if (is_ignored(&rules, at) || (allowed > 0 && squared_distance(gap(p, q, offset_of(&a, at))) <= allowed)) {
        tally.forgiven++;
      } else if (detects && (is_antialiased(&a, &b, at) || is_antialiased(&b, &a, at))) {
        tally.forgiven++;
        if (row) row[at.x] = antialiased_color;
      } else {
        count_run(&tally, at.x, at.x + 1, y);
        if (row) row[at.x] = differing_color;
      }
    }
  }
  return tally;
}

uint64_t riffle_crc64(const void *bytes, size_t count) { return crc64_ecma_refl(0, bytes, count); }
