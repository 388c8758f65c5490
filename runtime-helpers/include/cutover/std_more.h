/* The parts of cuda::std that are slow to compile, for the files that ask for one. */
#ifndef CUTOVER_STD_MORE_H
#define CUTOVER_STD_MORE_H

#include <cutover/std.h>

#ifdef __cplusplus
#include <algorithm>
#include <complex>
#include <iterator>
#include <numeric>
#include <ratio>
#include <variant>
#endif

#endif
