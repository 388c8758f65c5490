// What CUDA gives to every kernel without an #include.
//
// A function here either has an Intrinsic rule in rules/device_*.yaml, or a body that is lowered
// like the user's code, or is marked as unsupported. Every CUDA file is parsed with these headers,
// so they include little of the standard library.
#pragma once

// Marks a function that older GPUs lack, and that code for them may define itself. As a template,
// ours gives way to such a definition.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#define CTO_RECENT template <class = void>
#else
#define CTO_RECENT
#endif

#include <device/c_library.h>

#include <device/aligned_new.h>
#include <device/atomics.h>
#include <device/conversions.h>
#include <device/integer.h>
#include <device/math.h>
#include <device/memory.h>
#include <device/ordered_atomics.h>
#include <device/simd.h>
#include <device/support.h>
#include <device/threads.h>
#include <device/warp.h>

// It is built on the others.
#include <device/textures.h>
