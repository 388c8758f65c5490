/* Conversions to float and double with a named rounding, which OpenCL has and C lacks. */
#ifndef CUTOVER_DEVICE_C_CONVERSIONS_H
#define CUTOVER_DEVICE_C_CONVERSIONS_H

#include "device/rounding.h"

/* A 64-bit integer is split in two that a double holds exactly, so the excess keeps its sign. */
#define CTO_FROM_INTEGER(name, Real, Integer, redirect)                                        \
    CTO_FUNCTION Real name(Integer value, int mode) {                                          \
        Real nearest = (Real)value;                                                            \
        Integer low = value & 0x7ff;                                                           \
        return redirect(nearest, (Real)((double)(value - low) - nearest + (double)low), mode); \
    }
CTO_FROM_INTEGER(cto_int2float, float, int32_t, cto_fredirect)
CTO_FROM_INTEGER(cto_uint2float, float, uint, cto_fredirect)
CTO_FROM_INTEGER(cto_ll2float, float, int64_t, cto_fredirect)
CTO_FROM_INTEGER(cto_ull2float, float, ulong, cto_fredirect)
CTO_FROM_INTEGER(cto_ll2double, double, int64_t, cto_dredirect)
CTO_FROM_INTEGER(cto_ull2double, double, ulong, cto_dredirect)
#undef CTO_FROM_INTEGER

CTO_FUNCTION float cto_double2float(double value, int mode) {
    float nearest = (float)value;
    return cto_fredirect(nearest, (float)((value > nearest) - (value < nearest)), mode);
}

#endif
