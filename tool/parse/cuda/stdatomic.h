/* clang's <stdatomic.h> gives way to gcc's, whose built-ins clang does not take on _Atomic types.
 * It does not in a freestanding file. */
#pragma push_macro("__STDC_HOSTED__")
#ifndef __cplusplus
#include <stddef.h>
#include <stdint.h>
#undef __STDC_HOSTED__
#define __STDC_HOSTED__ 0
#endif
#include_next <stdatomic.h>
#pragma pop_macro("__STDC_HOSTED__")
