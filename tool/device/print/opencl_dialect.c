/* OpenCL C's spellings and names. The lists cover versions 1.2 to 3.0 and what drivers built on
 * clang add, since a driver declares much of that whatever version is asked for. */
#include "device/print/opencl_dialect.h"

#include <string.h>

#include "device/passes/edit.h"

static const char keywords[] =
    "auto break case char const continue default do double else enum extern float for goto if "
    "inline int long register restrict return short signed sizeof static struct switch typedef "
    "union unsigned void volatile while asm typeof main defined _Bool _Complex _Atomic _Generic "
    "_Alignas _Alignof _Noreturn _Static_assert _Thread_local _Float16 __fp16 __bf16 __int128 "
    "bool true false half quad uchar ushort uint ulong complex imaginary global local constant "
    "private generic kernel read_only write_only read_write uniform pipe vec_step kernel_exec "
    "__global __local __constant __private __generic __kernel __read_only __write_only "
    "__read_write __kernel_exec __inline __restrict __const __volatile __signed __asm __typeof "
    "size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t queue_t clk_event_t ndrange_t "
    "reserve_id_t memory_order memory_scope printf barrier NULL NAN INFINITY MAXFLOAT HUGE_VAL "
    "HUGE_VALF M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI "
    "M_SQRT2 M_SQRT1_2 CHAR_BIT FP_ILOGB0 FP_ILOGBNAN FP_FAST_FMA FP_FAST_FMAF MAX_WORK_DIM "
    "SCHAR_MAX SCHAR_MIN UCHAR_MAX CHAR_MAX CHAR_MIN USHRT_MAX SHRT_MAX SHRT_MIN UINT_MAX INT_MAX "
    "INT_MIN ULONG_MAX LONG_MAX LONG_MIN threadIdx blockIdx blockDim gridDim";

static const char functions[] =
    "acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos "
    "cosh cospi erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot "
    "ilogb ldexp lgamma lgamma_r log log2 log10 log1p logb mad maxmag minmag modf nan nextafter "
    "pow pown powr remainder remquo rint rootn round rsqrt sin sincos sinh sinpi sqrt tan tanh "
    "tanpi tgamma trunc abs abs_diff add_sat hadd rhadd clamp clz ctz mad_hi mad_sat max min "
    "mul_hi rotate sub_sat upsample popcount mad24 mul24 degrees mix radians step smoothstep sign "
    "cross dot distance length normalize fast_distance fast_length fast_normalize isequal "
    "isnotequal isgreater isgreaterequal isless islessequal islessgreater isfinite isinf isnan "
    "isnormal isordered isunordered signbit any all bitselect select mem_fence read_mem_fence "
    "write_mem_fence wait_group_events prefetch shuffle shuffle2 to_global to_local to_private "
    "bit_reverse dot_acc_sat bitfield_insert enqueue_kernel enqueue_marker read_pipe write_pipe "
    "retain_event release_event aligned packed may_alias always_inline noinline unroll "
    "memcpy memset memmove malloc free abort";

#define WIDTH "(2|3|4|8|16)"
#define SCALAR "(u?(char|short|int|long)|half|float|double)"

/* Ours end in an underscore only where the author's name was one of these. */
static const char reserved_pattern[] =
    "^((bool|quad|" SCALAR ")" WIDTH "(x" WIDTH
    ")?|(cto|CTO|cl|CL|CLK|_cl|_CL|POCL|FLT|DBL|HALF)_.*|"
    "cles_khr_.*|M_.*_[FH]|LLVM_.*|__(builtin|nvvm|opencl|OPENCL|cl)_.*|__[A-Z_]+__|"
    "image[123]d_\\w*t|memory_(order|scope)_.*|atomic_(u?(int|long)|float|double|flag|\\w+_t)|"
    "(as|convert)_(" SCALAR "|size_t|u?intptr_t|ptrdiff_t)" WIDTH "?(_sat)?(_rt[ezpn])?|"
    "atom(ic)?_(add|sub|xchg|inc|dec|cmpxchg|min|max|and|or|xor)|"
    "get_(work_dim|num_groups|group_id|(global|local)_(size|id|offset|linear_id)))$";

static const char function_pattern[] =
    "^((half|native)_(cos|divide|exp|exp2|exp10|log|log2|log10|powr|recip|rsqrt|sin|sqrt|tan)|"
    "v(load|store)(a?_half)?" WIDTH "?(_rt[ezpn])?|(async_)?(work|sub)_group_.*|"
    "atomic_(init|load|store|exchange|work_item_fence|(fetch|compare|flag)_\\w+)(_explicit)?|"
    "(read|write)_image(f|i|ui|h)|get_(image|sub_group|num_sub|max_sub|enqueued|kernel)_.*|"
    "get_fence|(intel|amd|arm)_.*|__(syncthreads|nv_.*))$";

bool dialect_matches(const char *pattern, GRegex **compiled, const char *name) {
    if (g_once_init_enter(compiled))
        g_once_init_leave(compiled, g_regex_new(pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    return g_regex_match(*compiled, name, 0, NULL);
}

static NameReservation reservation(const char *name) {
    static GRegex *reserved, *function;
    if (g_str_has_suffix(name, "_") && !g_str_has_suffix(name, "__"))
        return NAME_FREE;
    if (edit_mentions(keywords, name) || dialect_matches(reserved_pattern, &reserved, name))
        return NAME_RESERVED;
    if (edit_mentions(functions, name) || dialect_matches(function_pattern, &function, name))
        return NAME_OF_FUNCTION;
    return NAME_FREE;
}

static bool is_built_in_alias(const IrAlias *alias) {
    const IrType *type = alias->type;
    if (alias->declaration.is_library)
        return true;
    return type->kind == IR_INTEGER &&
           g_strcmp0(
               alias->declaration.name,
               opencl_dialect.integers[g_bit_nth_lsf((gulong)type->size, -1)][type->is_signed]) ==
               0;
}

static bool provides(const Item *item) {
    switch (item->kind) {
    case ITEM_ALIAS: return is_built_in_alias(item->alias);
    case ITEM_RECORD:
        return edit_is_whole_vector(&(IrType){.kind = IR_RECORD, .record = item->record}) ||
               (item->declaration->has_fixed_name && item->record->is_incomplete);
    default: return false;
    }
}

const Dialect opencl_dialect = {
    .vocabulary = {TARGET_OPENCL, reservation, provides},
    .integers = {{"uchar", "char"}, {"ushort", "short"}, {"uint", "int"}, {"ulong", "long"}},
    .spaces = {[IR_SPACE_SHARED] = "__local ",
               [IR_SPACE_GLOBAL] = "__global ",
               [IR_SPACE_CONSTANT] = "__constant ",
               [IR_SPACE_TAGGED] = "CTO_TAGGED "},
    .kernel = "__kernel ",
    .library = "CTO_LIBRARY ",
    .unroll = "#pragma unroll",
    .declarations_header = "device/declarations.h",
    .tags_header = "device/pointers.h",
    .has_vectors = true,
};
