/* The host is the device here, so generator.c draws by itself. */
#include "rand/xorwow.h"

cto_xorwow_launcher *cto_xorwow_launcher_for(const struct cto_device *device) {
    (void)device;
    return NULL;
}
