#include <png.h>
#include <stdio.h>
#include <string.h>

#include "guarded_calls.h"

typedef struct {
  const uint8_t *next, *end;
} input;

static void fail(png_structp png, const char *message) {
  riffle_failure *failure = png_get_error_ptr(png);
  snprintf(failure->message, sizeof failure->message, "%s", message);
  png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message) {}

/// libpng only warns of a wrong checksum in the pixels. Data left over after the last row costs none of them.
static void judge_warning(png_structp png, const char *message) {
  if (!strstr(message, "Too much image data") && !strstr(message, "Extra compressed data")) fail(png, message);
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
  input *file = png_get_io_ptr(png);
  if (count > (size_t)(file->end - file->next)) {
    ((riffle_failure *)png_get_error_ptr(png))->is_cut_off = true;
    png_error(png, "the data ends early");
  }
  memcpy(bytes, file->next, count);
  file->next += count;
}

bool riffle_png_read(const uint8_t *file, size_t count, uint32_t *pixels, size_t width, size_t height,
                     riffle_failure *failure) {
  input source = {file, file + count};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, failure, fail, ignore_warning);
  png_infop info = png_create_info_struct(png);
  if (!info || setjmp(png_jmpbuf(png))) {
    png_destroy_read_struct(&png, &info, NULL);
    return false;
  }
  png_set_read_fn(png, &source, read_bytes);
  png_set_user_limits(png, width, height);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_read_info(png, info);
  png_set_error_fn(png, failure, fail, judge_warning);
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  for (int pass = 0; pass < passes; pass++)
    for (size_t y = 0; y < height; y++) png_read_row(png, (png_bytep)(pixels + y * width), NULL);
  png_destroy_read_struct(&png, &info, NULL);
  return true;
}
