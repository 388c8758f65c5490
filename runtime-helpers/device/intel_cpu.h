/* Built-ins that Intel's CPU runtime cannot be left to supply. */
#ifndef CUTOVER_DEVICE_INTEL_CPU_H
#define CUTOVER_DEVICE_INTEL_CPU_H

/* Its own are good to 12 bits, and CUDA's fast functions to about 22. */
#define native_sin sin
#define native_cos cos
#define native_tan tan
#define native_exp exp
#define native_exp2 exp2
#define native_exp10 exp10
#define native_powr powr
#define native_rsqrt rsqrt
#define native_recip(x) (1 / (x))
#define native_divide(x, y) ((x) / (y))

/* It lacks these conversions for sub-groups of more than 16. */
static inline long cto_saturated(double x, double least, double most) {
    return x != x ? 0 : (long)(x < least ? least : x > most ? most : x);
}

#define convert_int_sat_rtz(x) ((int)cto_saturated(x, INT_MIN, INT_MAX))
#define convert_int_sat_rte(x) convert_int_sat_rtz(rint(x))
#define convert_int_sat_rtp(x) convert_int_sat_rtz(ceil(x))
#define convert_int_sat_rtn(x) convert_int_sat_rtz(floor(x))
#define convert_uint_sat_rtz(x) ((uint)cto_saturated(x, 0, UINT_MAX))
#define convert_uint_sat_rte(x) convert_uint_sat_rtz(rint(x))
#define convert_uint_sat_rtp(x) convert_uint_sat_rtz(ceil(x))
#define convert_uint_sat_rtn(x) convert_uint_sat_rtz(floor(x))

#endif
