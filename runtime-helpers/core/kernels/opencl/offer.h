/* Chooses, for one launch, the parameters of extras.h, and gives their values. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_OFFER_H
#define CUTOVER_CORE_KERNELS_OPENCL_OFFER_H

#include "core/kernels/backend.h"
#include "core/kernels/opencl/module.h"
#include "core/opencl/images.h"

enum { CTO_MAX_COPIED_CONSTANTS = 2048, CTO_MAX_EXTRAS = 3 * CTO_MAX_BOUND_TEXTURES + 1 };

/* What a kernel could use. It changes under the registry's lock. */
struct cto_wishes {
    bool is_refused; /* a build with extras has failed */
    bool samples;
    int constants_parameter;         /* the number of cto_constants, or -1 */
    size_t room;                     /* the bytes that its own parameters leave */
    double threads;                  /* launched so far */
    struct cto_variable **constants; /* that it reads, ending with NULL */
};

struct cto_offer {
    struct cto_extras extras;
    struct cto_bound_texture textures[CTO_MAX_BOUND_TEXTURES];
    char constants[CTO_MAX_COPIED_CONSTANTS];
};

/* These two need the registry's lock, and the second that the module's variables are prepared. */
struct cto_wishes cto_offer_read_wishes(struct cto_function *function,
                                        const struct cto_kernel_text *text);
void cto_offer_make(struct cto_offer *offer, struct cto_wishes *wishes,
                    const struct cto_function *function, const struct cto_launch *launch,
                    const void *const *values);

/* Returns how many it has written, at most CTO_MAX_EXTRAS. They point into the offer. */
size_t cto_offer_arguments(const struct cto_offer *offer, struct cto_argument *arguments);

#endif
