/* What a back end is told so that it can sample arrays with the device's texture units. Whatever it
 * passes over is sampled in software. */
#ifndef CUTOVER_TEXTURES_HARDWARE_H
#define CUTOVER_TEXTURES_HARDWARE_H

#include "device/texture_object.h"
#include "textures/array.h"

#include <stdbool.h>

/* Before anything is written to it. */
void cto_hardware_add_array(ctoArray_const_t array);

/* `object` holds a copy of `texture`. With `is_scaled`, small integers are read as floats. */
void cto_hardware_add_texture(void *object, ctoArray_const_t array,
                              const struct cto_texture *texture, bool is_scaled);

void cto_hardware_add_surface(ctoArray_const_t array);

#endif
