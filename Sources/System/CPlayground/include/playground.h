// The server's own files, built into the program. Each is text that ends in NUL.
#pragma once

/// The file of that name in Resources/Playground, or NULL.
const char *_Nullable riffle_playground_file(const char *_Nonnull name);
