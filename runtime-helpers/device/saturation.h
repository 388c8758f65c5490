/* OpenCL's saturating conversions of reals to 32 bits, for a driver that lacks its own. */
#ifndef CUTOVER_DEVICE_SATURATION_H
#define CUTOVER_DEVICE_SATURATION_H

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
