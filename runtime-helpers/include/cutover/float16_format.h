/* Defines one 16-bit floating-point format. fp16.h and bf16.h each include it once, so it has no
 * guard. They name the format with these macros, which it consumes:
 *
 *   CTO_FLOAT16, CTO_FLOAT16_PAIR          the types, with their _RAW forms
 *   CTO_FLOAT16_OTHER                      the other format's scalar type
 *   CTO_FLOAT16_FRACTION_BITS
 *   CTO_NAMED(before, after)               a name that holds the format's: for half,
 *                                          CTO_NAMED(__float2, _rn) is __float2half_rn
 *   CTO_FLOAT16_CONVERSIONS, _OPERATORS, _PAIR_OPERATORS    defined unless the user opted out
 */

#define CTO_WIDEN CTO_NAMED(cto_, _to_float)
#define CTO_NARROW CTO_NAMED(cto_, _from_float)

#include <cutover/float16_types.h>
#ifdef __cplusplus
#include <cutover/float16_arithmetic.h>
#endif
#ifdef CTO_DEVICE /* Only while the migrator parses a CUDA file. */
#include <device/float16.h>
#endif

#undef CTO_WIDEN
#undef CTO_NARROW
#undef CTO_FLOAT16
#undef CTO_FLOAT16_RAW
#undef CTO_FLOAT16_PAIR
#undef CTO_FLOAT16_PAIR_RAW
#undef CTO_FLOAT16_OTHER
#undef CTO_FLOAT16_FRACTION_BITS
#undef CTO_FLOAT16_CONVERSIONS
#undef CTO_FLOAT16_OPERATORS
#undef CTO_FLOAT16_PAIR_OPERATORS
#undef CTO_NAMED
