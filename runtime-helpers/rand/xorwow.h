/* Draws of the XORWOW generator on a GPU, which keeps the generator's lanes in its own memory. */
#ifndef CUTOVER_RAND_XORWOW_H
#define CUTOVER_RAND_XORWOW_H

#include "core/device.h"

enum { CTO_XORWOW_LANES = 4096 };

struct cto_distribution {
    enum { CTO_BITS, CTO_UNIFORM, CTO_NORMAL, CTO_LOG_NORMAL } shape;
    size_t number_size;
    double mean, stddev;
};

struct cto_xorwow_draws {
    void *lanes; /* each a ctorandState */
    unsigned first_lane;
    void *output;
    size_t count; /* of draws, each from the next lane */
    struct cto_distribution distribution;
};

/* The back end's way to queue the draws on this device, or NULL if they are for the host. */
typedef ctoError_t cto_xorwow_launcher(const struct cto_xorwow_draws *draws, ctoStream_t stream);
cto_xorwow_launcher *cto_xorwow_launcher_for(const struct cto_device *device);

#endif
