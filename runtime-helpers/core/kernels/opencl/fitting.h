/* How a migrated kernel is fitted to a device without NVIDIA's instructions: which of the device's
 * own it may use, and what its build must know of the launch. device/launch.h takes the options. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_FITTING_H
#define CUTOVER_CORE_KERNELS_OPENCL_FITTING_H

#include "core/device.h"

#include <string.h>

/* All zero for a kernel that is built as it stands. It has no padding. */
struct cto_fitting {
    int sub_group;      /* CTO_SUB_GROUP */
    int block_shape[3]; /* CTO_BLOCK_SHAPE */
    int group_limit;    /* CTO_GROUP_LIMIT */
    int matrix_unit;    /* CTO_MATRIX_UNIT */
    int float_atomics;  /* CTO_FLOAT_ATOMICS */
    int dot_products;   /* CTO_DOT_PRODUCTS */
    int has_many_loops; /* CTO_MANY_LOOPS */
};

static inline bool cto_fittings_equal(const struct cto_fitting *a, const struct cto_fitting *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* Whether sub-groups can serve as warps. The first call runs their self-test. */
bool cto_has_sub_group_warps(const struct cto_device *device);

/* For the kernel of this plain text. It runs the self-tests of what the text could use. */
struct cto_fitting cto_fit_kernel(const struct cto_device *device, const char *text,
                                  bool is_on_sub_groups);

/* Adds what one launch needs to a kernel's fitting, with which it takes work-groups of at most
 * `usual_limit`. */
void cto_fit_launch(struct cto_fitting *kernel, dim3 block, size_t usual_limit);

/* Makes the changes that no macro can, in place. */
void cto_fit_text(const struct cto_fitting *fitting, char *text);

/* Appends the build options to the text in `options`. */
void cto_fitting_options(const struct cto_fitting *fitting, char *options, size_t size);

#endif
