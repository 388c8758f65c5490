/* printf's %s for a string that is not a literal, as kernel files of release 0.1.0 call it. */
#ifndef CUTOVER_DEVICE_STRINGS_H
#define CUTOVER_DEVICE_STRINGS_H

#include "device/base.h"

/* A negative width pads on the right, and a negative precision sets no limit. */
#define CTO_DEFINE_PRINT_STRING(space)                                                    \
    CTO_OVERLOAD int cto_print_string(space const char *text, int width, int precision) { \
        int length = 0;                                                                   \
        while (length != precision && text[length])                                       \
            length++;                                                                     \
        for (int i = length; i < width; i++)                                              \
            printf(" ");                                                                  \
        for (int i = 0; i < length; i++)                                                  \
            printf("%c", text[i]);                                                        \
        for (int i = length; i < -width; i++)                                             \
            printf(" ");                                                                  \
        return 0;                                                                         \
    }

CTO_DEFINE_PRINT_STRING(__global)
CTO_DEFINE_PRINT_STRING(__local)
CTO_DEFINE_PRINT_STRING(__private)
CTO_DEFINE_PRINT_STRING(__constant)

#endif
