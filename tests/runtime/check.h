/* CHECK reports a condition that does not hold and goes on; main returns check_finish(). */
#ifndef CUTOVER_TESTS_RUNTIME_CHECK_H
#define CUTOVER_TESTS_RUNTIME_CHECK_H

#include <stdio.h>

static int check_failures;

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)

static inline void check_that(int holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, condition);
        check_failures++;
    }
}

static inline int check_finish(void) { return check_failures != 0; }

#endif
