#pragma once

#include <stddef.h>

/// A file from Resources/Templates, built into the binary.
typedef struct {
  const char *folder;
  const char *name;
  const unsigned char *bytes;
  size_t size;
} RiffleTemplateFile;

/// The file at `index`, or NULL past the last one.
const RiffleTemplateFile *riffle_template_file(size_t index);
