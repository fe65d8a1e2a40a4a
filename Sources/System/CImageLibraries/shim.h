// libpng and libjpeg report errors with longjmp, so Swift reaches them only through CCodecs.
#define CMS_NO_REGISTER_KEYWORD
// Only libavif's types are used: its functions are loaded on first use.
#include <avif/avif.h>
#include <gif_lib.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <lcms2.h>
#include <libexif/exif-data.h>
#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <zlib.h>
