/* Linear inequalities over the integers, and whether they can all hold. */
#ifndef CUTOVER_DEVICE_BLOCK_INEQUALITIES_H
#define CUTOVER_DEVICE_BLOCK_INEQUALITIES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { INEQUALITY_COLUMNS = 48 };

/* constant + the sum of factors[i] * x[i] >= 0 */
typedef struct {
    int64_t constant;
    int64_t factors[INEQUALITY_COLUMNS];
} Inequality;

/* False only if they have no solution. `rows` holds Inequality, with `columns` factors in use. */
bool inequalities_may_hold(const GArray *rows, unsigned columns);

#endif
