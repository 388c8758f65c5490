/* Checks for tests whose later steps rest on earlier ones: the first failure ends the test. */
#ifndef CUTOVER_TESTS_RUNTIME_REQUIRE_H
#define CUTOVER_TESTS_RUNTIME_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

static inline void require_equal(long long actual, long long expected, const char *text,
                                 const char *file, int line) {
    if (actual == expected)
        return;
    fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", file, line, text, actual, expected);
    _Exit(1);
}

#define REQUIRE_EQUAL(actual, expected) \
    require_equal((long long)(actual), (long long)(expected), #actual, __FILE__, __LINE__)
#define REQUIRE(condition) require_equal(!!(condition), 1, #condition, __FILE__, __LINE__)

/* Success is 0 in the runtime and in each library. */
#define REQUIRE_SUCCESS(call) require_equal((call), 0, #call, __FILE__, __LINE__)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#endif
