/* The C half of cutover/kernels.h. A kernel has at most 32 parameters here. */
#ifndef CUTOVER_KERNELS_C_H
#define CUTOVER_KERNELS_C_H

#pragma GCC system_header

static inline dim3 cto_dim3_itself(dim3 extent) { return extent; }
static inline dim3 cto_dim3_of_count(unsigned int count) { return (dim3){count, 1, 1}; }

#define CTO_AS_DIM3(x) _Generic((x), dim3: cto_dim3_itself, default: cto_dim3_of_count)(x)
#define CTO_PUSH_LAUNCH(...) CTO_PUSH_FIRST_FOUR(__VA_ARGS__, 0, 0, 0)
#define CTO_PUSH_FIRST_FOUR(grid, block, sharedMem, stream, ...) \
    ctoPushLaunch(CTO_AS_DIM3(grid), CTO_AS_DIM3(block), sharedMem, stream)

#define CTO_RUN_KERNEL(...)                                                                \
    ctoRunKernel((void (*)(void))CTO_FIRST(__VA_ARGS__, 0),                                \
                 (const void *const[]){CTO_EACH_BUT_FIRST(CTO_ADDRESS, __VA_ARGS__) NULL}, \
                 CTO_COUNT_BUT_FIRST(__VA_ARGS__))
#define CTO_FIRST(first, ...) first
#define CTO_ADDRESS(parameter) (const void *)&(parameter),

/* The ctoTypeKind of a parameter's type, or of the void that stands for none. Kernels take a
 * function's address as a number. */
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses.
#define CTO_KIND(type) \
    CTO_KIND_OF(*_Generic((__typeof__(type) *)0, void *: (char *)0, default: (__typeof__(type) *)0)),
#define CTO_KIND_OF(value)                                                                  \
    _Generic(value,                                                                         \
        CTO_EACH_KIND_BY_NAME(CTO_KIND_CASES)                                               \
        CTO_INTEGER_CASES(short) CTO_INTEGER_CASES(int)                                     \
        CTO_INTEGER_CASES(long) CTO_INTEGER_CASES(long long)                                \
        default: CTO_IS_FUNCTION(CTO_AS_POINTER(value))                   ? ctoTypeInt64    \
            : CTO_IS_POINTER(value)                                       ? ctoTypePointer  \
            : __builtin_classify_type(value) > __builtin_classify_type(0.0) ? ctoTypeStruct \
            : CTO_INTEGER_KIND(sizeof(value)))
#define CTO_KIND_CASES(type, kind) type: kind, CTO_POINTER_CASES(type, kind)
#define CTO_POINTER_CASES(type, kind) type *: ctoTypePointer + kind, const type *: ctoTypePointer + kind,
#define CTO_INTEGER_CASES(type)                             \
    CTO_POINTER_CASES(type, CTO_INTEGER_KIND(sizeof(type))) \
    CTO_POINTER_CASES(unsigned type, CTO_INTEGER_KIND(sizeof(type)))
#define CTO_IS_POINTER(value) (__builtin_classify_type(value) == __builtin_classify_type((void *)0))
#define CTO_AS_POINTER(value)                                                             \
    __builtin_choose_expr(_Generic(value, void *: 0, const void *: 0, volatile void *: 0, \
                                   const volatile void *: 0, default: CTO_IS_POINTER(value)), \
                          value, (char *)0)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
/* Only a function, as a parameter, is the same as a pointer to it. */
#define CTO_IS_FUNCTION(pointer) \
    __builtin_types_compatible_p(void(__typeof__(*pointer)), void(__typeof__(pointer)))

#define CTO_TIE_KERNEL(name, failure, types, stub) \
    CTO_TIE_STUB(name, failure, types, stub, 0, CTO_UNWRAP types)
#define CTO_UNWRAP(...) __VA_ARGS__
#define CTO_SIZE(type) __extension__ sizeof(type),
#define CTO_TIE_STUB(name, failure, types, stub, ...)                                           \
    static_assert(_Generic(stub, void(*) types: 1, default: 0),                                 \
                  "these are not the parameter types of " #stub);                               \
    CTO_AT_START(cto_tie_kernel_##name) {                                                       \
        static const size_t cto_sizes[] = {CTO_EACH_BUT_FIRST(CTO_SIZE, __VA_ARGS__) 0};        \
        static const unsigned char cto_kinds[] = {CTO_EACH_BUT_FIRST(CTO_KIND, __VA_ARGS__) 0}; \
        ctoRegisterKernel(                                                                      \
            &cto_module, #name, (void (*)(void))stub, cto_sizes, cto_kinds,                     \
            _Generic(stub, void (*)(void): 0, default: CTO_COUNT_BUT_FIRST(__VA_ARGS__)),       \
            failure);                                                                           \
    }                                                                                           \
    CTO_NEEDS_SEMICOLON

#define CTO_IS_SAME_TYPE(name, type) _Generic((name *)0, type *: 1, default: 0)

/* The first argument is ignored. It keeps the list from being empty, which C11 cannot count. */
#define CTO_COUNT_BUT_FIRST(...)                                                                \
    CTO_PICK_COUNT(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, \
                   16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, end)
#define CTO_PICK_COUNT(_0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, \
                       _17, _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, \
                       _32, count, ...)                                                           \
    count
#define CTO_EACH_BUT_FIRST(f, ...) \
    CTO_EACH_OF(CTO_COUNT_BUT_FIRST(__VA_ARGS__))(f, __VA_ARGS__, end)
#define CTO_EACH_OF(count) CTO_EACH_NAME(count)
#define CTO_EACH_NAME(count) CTO_EACH_##count
#define CTO_EACH_0(...)
#define CTO_EACH_1(f, skip, x, ...) f(x) CTO_EACH_0(f, skip, __VA_ARGS__)
#define CTO_EACH_2(f, skip, x, ...) f(x) CTO_EACH_1(f, skip, __VA_ARGS__)
#define CTO_EACH_3(f, skip, x, ...) f(x) CTO_EACH_2(f, skip, __VA_ARGS__)
#define CTO_EACH_4(f, skip, x, ...) f(x) CTO_EACH_3(f, skip, __VA_ARGS__)
#define CTO_EACH_5(f, skip, x, ...) f(x) CTO_EACH_4(f, skip, __VA_ARGS__)
#define CTO_EACH_6(f, skip, x, ...) f(x) CTO_EACH_5(f, skip, __VA_ARGS__)
#define CTO_EACH_7(f, skip, x, ...) f(x) CTO_EACH_6(f, skip, __VA_ARGS__)
#define CTO_EACH_8(f, skip, x, ...) f(x) CTO_EACH_7(f, skip, __VA_ARGS__)
#define CTO_EACH_9(f, skip, x, ...) f(x) CTO_EACH_8(f, skip, __VA_ARGS__)
#define CTO_EACH_10(f, skip, x, ...) f(x) CTO_EACH_9(f, skip, __VA_ARGS__)
#define CTO_EACH_11(f, skip, x, ...) f(x) CTO_EACH_10(f, skip, __VA_ARGS__)
#define CTO_EACH_12(f, skip, x, ...) f(x) CTO_EACH_11(f, skip, __VA_ARGS__)
#define CTO_EACH_13(f, skip, x, ...) f(x) CTO_EACH_12(f, skip, __VA_ARGS__)
#define CTO_EACH_14(f, skip, x, ...) f(x) CTO_EACH_13(f, skip, __VA_ARGS__)
#define CTO_EACH_15(f, skip, x, ...) f(x) CTO_EACH_14(f, skip, __VA_ARGS__)
#define CTO_EACH_16(f, skip, x, ...) f(x) CTO_EACH_15(f, skip, __VA_ARGS__)
#define CTO_EACH_17(f, skip, x, ...) f(x) CTO_EACH_16(f, skip, __VA_ARGS__)
#define CTO_EACH_18(f, skip, x, ...) f(x) CTO_EACH_17(f, skip, __VA_ARGS__)
#define CTO_EACH_19(f, skip, x, ...) f(x) CTO_EACH_18(f, skip, __VA_ARGS__)
#define CTO_EACH_20(f, skip, x, ...) f(x) CTO_EACH_19(f, skip, __VA_ARGS__)
#define CTO_EACH_21(f, skip, x, ...) f(x) CTO_EACH_20(f, skip, __VA_ARGS__)
#define CTO_EACH_22(f, skip, x, ...) f(x) CTO_EACH_21(f, skip, __VA_ARGS__)
#define CTO_EACH_23(f, skip, x, ...) f(x) CTO_EACH_22(f, skip, __VA_ARGS__)
#define CTO_EACH_24(f, skip, x, ...) f(x) CTO_EACH_23(f, skip, __VA_ARGS__)
#define CTO_EACH_25(f, skip, x, ...) f(x) CTO_EACH_24(f, skip, __VA_ARGS__)
#define CTO_EACH_26(f, skip, x, ...) f(x) CTO_EACH_25(f, skip, __VA_ARGS__)
#define CTO_EACH_27(f, skip, x, ...) f(x) CTO_EACH_26(f, skip, __VA_ARGS__)
#define CTO_EACH_28(f, skip, x, ...) f(x) CTO_EACH_27(f, skip, __VA_ARGS__)
#define CTO_EACH_29(f, skip, x, ...) f(x) CTO_EACH_28(f, skip, __VA_ARGS__)
#define CTO_EACH_30(f, skip, x, ...) f(x) CTO_EACH_29(f, skip, __VA_ARGS__)
#define CTO_EACH_31(f, skip, x, ...) f(x) CTO_EACH_30(f, skip, __VA_ARGS__)
#define CTO_EACH_32(f, skip, x, ...) f(x) CTO_EACH_31(f, skip, __VA_ARGS__)

#endif
