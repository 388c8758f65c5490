/* A CPU has no texture units. */
#include "textures/hardware.h"

void cto_hardware_add_array(ctoArray_const_t array) { (void)array; }

void cto_hardware_add_texture(void *object, ctoArray_const_t array,
                              const struct cto_texture *texture, bool is_scaled) {
    (void)object, (void)array, (void)texture, (void)is_scaled;
}

void cto_hardware_add_surface(ctoArray_const_t array) { (void)array; }
