#include <stddef.h>
#include <stdint.h>

// libFuzzer's entry point for a program with a `main` of its own. No header of the toolchain declares it for C.
int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8_t *data, size_t size));
