#pragma once
#include <jconfig.h>

/// As 2001005 for 2.1.5. The library has no call for it, so this is the version that Riffle was built against.
static inline int riffle_jpeg_version(void) { return LIBJPEG_TURBO_VERSION_NUMBER; }
