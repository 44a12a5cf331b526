// Why a call failed, in words for the user.
#ifndef SSFX_ERROR_H
#define SSFX_ERROR_H

#include <stdbool.h>

typedef struct Error {
  char message[400];
} Error;

void error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// For `return FAIL(error, ...)`.
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL(error, "out of memory")

#endif
