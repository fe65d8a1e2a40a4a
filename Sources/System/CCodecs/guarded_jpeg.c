#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>
#include <jerror.h>

#include "guarded_calls.h"

typedef struct {
  struct jpeg_error_mgr manager;
  jmp_buf escape;
  riffle_failure *failure;
} guard;

static void fail(j_common_ptr jpeg) {
  guard *errors = (guard *)jpeg->err;
  jpeg->err->format_message(jpeg, errors->failure->message);
  errors->failure->is_cut_off = jpeg->err->msg_code == JWRN_JPEG_EOF;
  longjmp(errors->escape, 1);
}

/// Cameras leave stray bytes between segments and zeros after a scan. Much else after a scan is undecoded picture.
static bool is_padding(j_decompress_ptr jpeg) {
  const uint8_t *marker = jpeg->src->next_input_byte;
  return jpeg->input_scan_number == 0 || jpeg->err->msg_parm.i[0] <= 8 || (marker[-1] | marker[-2]) == 0;
}

/// libjpeg only warns of lost data, and paints it grey. Any warning that may cost pixels is a failure here.
static void judge_warning(j_common_ptr jpeg, int level) {
  int code = jpeg->err->msg_code;
  if (level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL) return;
  if (code != JWRN_EXTRANEOUS_DATA || !is_padding((j_decompress_ptr)jpeg)) fail(jpeg);
}

/// Each scan is a pass over the whole picture, so a small file with thousands of them would take hours.
static void limit_scans(j_common_ptr jpeg) {
  if (((j_decompress_ptr)jpeg)->input_scan_number <= 100) return;
  guard *errors = (guard *)jpeg->err;
  strcpy(errors->failure->message, "more than 100 scans");
  longjmp(errors->escape, 1);
}

static struct jpeg_error_mgr *arm(guard *errors, riffle_failure *failure) {
  jpeg_std_error(&errors->manager);
  errors->manager.error_exit = fail;
  errors->manager.emit_message = judge_warning;
  errors->failure = failure;
  return &errors->manager;
}

/// Declares `jpeg`, a compressor or a decompressor, and makes any failure of it return false.
#define GUARDED(kind)                                                \
  guard errors;                                                      \
  struct jpeg_##kind##_struct jpeg = {.err = arm(&errors, failure)}; \
  if (setjmp(errors.escape)) {                                       \
    jpeg_destroy_##kind(&jpeg);                                      \
    return false;                                                    \
  }                                                                  \
  jpeg_create_##kind(&jpeg)

bool riffle_jpeg_read_header(const uint8_t *file, size_t count, riffle_jpeg_header *header, riffle_failure *failure) {
  GUARDED(decompress);
  jpeg_mem_src(&jpeg, file, count);
  jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xffff);
  jpeg_save_markers(&jpeg, JPEG_APP0 + 2, 0xffff);
  jpeg_read_header(&jpeg, TRUE);
  header->width = jpeg.image_width;
  header->height = jpeg.image_height;
  header->components = jpeg.num_components;
  header->is_inverted = jpeg.saw_Adobe_marker;
  unsigned profile_size = 0;
  jpeg_read_icc_profile(&jpeg, &header->profile.bytes, &profile_size);
  header->profile.count = profile_size;
  for (jpeg_saved_marker_ptr segment = jpeg.marker_list; segment && !header->exif.bytes; segment = segment->next) {
    if (segment->data_length < 6 || memcmp(segment->data, "Exif\0", 6)) continue;
    header->exif = (riffle_buffer){malloc(segment->data_length), segment->data_length};
    if (header->exif.bytes) memcpy(header->exif.bytes, segment->data, segment->data_length);
  }
  jpeg_destroy_decompress(&jpeg);
  return true;
}

bool riffle_jpeg_read(const uint8_t *file, size_t count, int reduction, uint32_t *pixels, riffle_failure *failure) {
  struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
  GUARDED(decompress);
  jpeg.progress = &progress;
  jpeg_mem_src(&jpeg, file, count);
  jpeg_read_header(&jpeg, TRUE);
  jpeg.out_color_space = jpeg.num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
  jpeg.scale_num = 1;
  jpeg.scale_denom = reduction;
  jpeg_start_decompress(&jpeg);
  while (jpeg.output_scanline < jpeg.output_height) {
    JSAMPROW row = (JSAMPROW)(pixels + (size_t)jpeg.output_scanline * jpeg.output_width);
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_decompress(&jpeg);
  jpeg_destroy_decompress(&jpeg);
  return true;
}

bool riffle_jpeg_write(const uint32_t *pixels, int width, int height, int quality, bool halves_chroma,
                       riffle_buffer *file, riffle_failure *failure) {
  GUARDED(compress);
  jpeg_mem_dest(&jpeg, &file->bytes, &file->count);
  jpeg.image_width = width;
  jpeg.image_height = height;
  jpeg.input_components = 4;
  jpeg.in_color_space = JCS_EXT_BGRX;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg.optimize_coding = TRUE;
  jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = halves_chroma ? 2 : 1;
  jpeg_start_compress(&jpeg, TRUE);
  while (jpeg.next_scanline < jpeg.image_height) {
    JSAMPROW row = (JSAMPROW)(pixels + (size_t)jpeg.next_scanline * width);
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return true;
}
