// The operand types of the tensor cores, as PTX spells them. Build options: A_TYPE and B_TYPE, each
// a value of enum cto_element_type. They differ only among 8-bit types, and fp32 stands for tf32.
#ifndef CUTOVER_BLASLT_TILED_INPUTS_H
#define CUTOVER_BLASLT_TILED_INPUTS_H

#include "blaslt/common/element.h"
#include "blaslt/opencl/tiled/tiling.h"

#define PTX_TYPE_0 ".tf32"
#define PTX_TYPE_2 ".f16"
#define PTX_TYPE_3 ".s8"
#define PTX_TYPE_8 ".u8"
#define PTX_TYPE_14 ".bf16"
#define PTX_TYPE_28 ".e4m3"
#define PTX_TYPE_29 ".e5m2"

// The instructions compute D's transpose, so their first operand is B.
#define PTX_INPUT_TYPES JOIN(PTX_TYPE_, B_TYPE) JOIN(PTX_TYPE_, A_TYPE)

// Each instruction takes STEP_BYTES of every line.
#define STEP_BYTES 32
#define BLOCK_STEPS (BLOCK_BYTES / STEP_BYTES)
#define BLOCK_DEPTH (BLOCK_BYTES / INPUT_SIZE)
#if INPUT_SIZE == 4
#define PTX_STEP "k8"
#elif INPUT_SIZE == 2
#define PTX_STEP "k16"
#else
#define PTX_STEP "k32"
#endif

#define SUMS_ARE_INTEGERS (CTO_ARITHMETIC != CTO_ARITHMETIC_FLOAT)
#if SUMS_ARE_INTEGERS
#define PTX_SUM_TYPE ".s32"
#define SUM_OPERAND "+r"
#else
#define PTX_SUM_TYPE ".f32"
#define SUM_OPERAND "+f"
#endif

// A block in shared memory is rows of 128 bytes, whose 16-byte pieces are swizzled: piece p of row
// r is at p ^ r % 8. A k-major operand has a row for each line. Any other, which only 16-bit types
// allow, is cut into groups of 64 lines, each with a row for each of the block's 64 values of k.
#define GROUP_LINES 64
#define GROUP_BYTES (GROUP_LINES * BLOCK_BYTES)

#endif
