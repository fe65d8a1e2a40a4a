// Cairo, and Pango with the font libraries that it is built on.
#include <cairo.h>
#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fontconfig/fontconfig.h>
#include <fontconfig/fcfreetype.h>
#include <freetype/ftmm.h>
#include <freetype/tttables.h>
#include <hb-ot.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

// HarfBuzz 7 renamed this, and deprecates the old name.
#if !HB_VERSION_ATLEAST(7, 0, 0)
static inline void hb_font_draw_glyph(hb_font_t *font, hb_codepoint_t glyph, hb_draw_funcs_t *pen, void *data) {
  hb_font_get_glyph_shape(font, glyph, pen, data);
}
#endif
