#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>
#include <jerror.h>

#include "guarded_calls.h"
#include "jpeg_tables.h"

typedef struct {
  struct jpeg_error_mgr manager;
  jmp_buf escape;
  riffle_failure *failure;
  size_t file_size;
  /// Once every row is decoded, nothing in the rest of the file can cost a pixel.
  volatile bool has_all_rows;
  bool has_broken_profile;
} guard;

static void fail(j_common_ptr jpeg) {
  guard *errors = (guard *)jpeg->err;
  jpeg->err->format_message(jpeg, errors->failure->message);
  longjmp(errors->escape, 1);
}

/// Cameras leave stray bytes between segments and after a scan. A quarter of the file there is undecoded picture.
static bool is_padding(j_decompress_ptr jpeg) {
  const uint8_t *marker = jpeg->src->next_input_byte;
  size_t count = jpeg->err->msg_parm.i[0];
  guard *errors = (guard *)jpeg->err;
  bool is_trailer = errors->has_all_rows && (jpeg->err->msg_parm.i[1] != JPEG_EOI || errors->failure->is_cut_off);
  if (jpeg->input_scan_number == 0 || is_trailer || count <= 4096 || count <= errors->file_size / 4) return true;
  return errors->failure->is_cut_off || (marker[-1] | marker[-2]) == 0;
}

/// libjpeg only warns of lost data, and paints it grey. Any warning that may cost pixels is a failure here.
static void judge_warning(j_common_ptr jpeg, int level) {
  guard *errors = (guard *)jpeg->err;
  if (level >= 0) return;
  switch (jpeg->err->msg_code) {
    case JWRN_JFIF_MAJOR:
    case JWRN_ADOBE_XFORM:
    case JWRN_NOT_SEQUENTIAL:
      return;
    case JWRN_BOGUS_ICC:
      errors->has_broken_profile = true;
      return;
    case JWRN_JPEG_EOF:
      // The Huffman decoder warns again if it runs out of data. The arithmetic one cannot tell.
      errors->failure->is_cut_off = true;
      if (!((j_decompress_ptr)jpeg)->arith_code) return;
      break;
    case JWRN_EXTRANEOUS_DATA:
      if (is_padding((j_decompress_ptr)jpeg)) return;
      errors->has_all_rows = false;
      break;
  }
  fail(jpeg);
}

/// Whether the scans so far hold every component, and in a progressive file every bit of every coefficient.
static bool has_all_scans(j_decompress_ptr jpeg) {
  for (int component = 0; component < jpeg->num_components; component++) {
    if (!jpeg->comp_info[component].quant_table) return false;
    for (int index = 0; jpeg->progressive_mode && index < DCTSIZE2; index++)
      if (jpeg->coef_bits[component][index] != 0) return false;
  }
  return true;
}

/// Ends a progressive file after its last scan, whatever follows it, and refuses one with too many scans: each is a
/// pass over the whole picture, so a small file with thousands of them would take hours.
static void watch_scans(j_common_ptr common) {
  j_decompress_ptr jpeg = (j_decompress_ptr)common;
  bool is_between_scans = jpeg->output_scan_number == 0 && jpeg->input_iMCU_row == jpeg->total_iMCU_rows;
  if (jpeg->progressive_mode && is_between_scans && has_all_scans(jpeg)) jpeg->unread_marker = JPEG_EOI;
  if (jpeg->input_scan_number <= 100) return;
  guard *errors = (guard *)jpeg->err;
  strcpy(errors->failure->message, "more than 100 scans");
  longjmp(errors->escape, 1);
}

static struct jpeg_error_mgr *arm(guard *errors, riffle_failure *failure) {
  jpeg_std_error(&errors->manager);
  errors->manager.error_exit = fail;
  errors->manager.emit_message = judge_warning;
  errors->failure = failure;
  errors->file_size = 0;
  errors->has_all_rows = errors->has_broken_profile = false;
  return &errors->manager;
}

/// Declares `jpeg`, a compressor or a decompressor, and makes a failure of it return.
#define GUARDED(kind)                                                \
  guard errors;                                                      \
  struct jpeg_##kind##_struct jpeg = {.err = arm(&errors, failure)}; \
  if (setjmp(errors.escape)) {                                       \
    jpeg_destroy_##kind(&jpeg);                                      \
    return errors.has_all_rows;                                      \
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
  unsigned profile_size = 0;
  jpeg_read_icc_profile(&jpeg, &header->profile.bytes, &profile_size);
  header->profile.count = profile_size;
  header->has_broken_profile = errors.has_broken_profile;
  for (jpeg_saved_marker_ptr segment = jpeg.marker_list; segment && !header->exif.bytes; segment = segment->next) {
    if (segment->data_length < 6 || memcmp(segment->data, "Exif\0", 6)) continue;
    header->exif = (riffle_buffer){malloc(segment->data_length), segment->data_length};
    if (header->exif.bytes) memcpy(header->exif.bytes, segment->data, segment->data_length);
  }
  jpeg_destroy_decompress(&jpeg);
  return true;
}

bool riffle_jpeg_read(const uint8_t *file, size_t count, int reduction, uint32_t *pixels, riffle_failure *failure) {
  struct jpeg_progress_mgr progress = {.progress_monitor = watch_scans};
  GUARDED(decompress);
  jpeg.progress = &progress;
  errors.file_size = count;
  jpeg_mem_src(&jpeg, file, count);
  jpeg_read_header(&jpeg, TRUE);
  jpeg.out_color_space = jpeg.num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
  jpeg.scale_num = 1;
  jpeg.scale_denom = reduction;
  jpeg_start_decompress(&jpeg);
  if (failure->is_cut_off && !has_all_scans(&jpeg)) fail((j_common_ptr)&jpeg);
  while (jpeg.output_scanline < jpeg.output_height) {
    JSAMPROW row = (JSAMPROW)(pixels + (size_t)jpeg.output_scanline * jpeg.output_width);
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  errors.has_all_rows = true;
  jpeg_finish_decompress(&jpeg);
  jpeg_destroy_decompress(&jpeg);
  return true;
}

bool riffle_jpeg_write(const uint32_t *pixels, int width, int height, int quality, bool halves_chroma,
                       bool optimizes, riffle_buffer *file, riffle_failure *failure) {
  GUARDED(compress);
  jpeg_mem_dest(&jpeg, &file->bytes, &file->count);
  jpeg.image_width = width;
  jpeg.image_height = height;
  jpeg.input_components = 4;
  jpeg.in_color_space = JCS_EXT_BGRX;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg.optimize_coding = optimizes;
  *jpeg.dc_huff_tbl_ptrs[0] = luma_dc, *jpeg.ac_huff_tbl_ptrs[0] = luma_ac;
  *jpeg.dc_huff_tbl_ptrs[1] = chroma_dc, *jpeg.ac_huff_tbl_ptrs[1] = chroma_ac;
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
