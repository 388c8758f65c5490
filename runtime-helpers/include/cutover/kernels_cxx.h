/* The C++ half of cutover/kernels.h: the host compiler deduces each stub's type. */
#ifndef CUTOVER_KERNELS_CXX_H
#define CUTOVER_KERNELS_CXX_H

#pragma GCC system_header

extern "C++" {
#include <type_traits>

namespace cto {

/* CTO_KERNEL makes this true for a stub. */
template <class Stub, Stub stub> struct is_migrated : std::false_type {};

template <class T> struct unrestricted {
    typedef T type;
};
template <class T> struct unrestricted<T *__restrict> {
    typedef T *type;
};

template <class... Parameters>
auto stub_type(Parameters &...)
    -> void (*)(typename unrestricted<typename std::remove_cv<Parameters>::type>::type...);

/* Compilers instantiate this at the end of the file, after every CTO_KERNEL. */
template <class Stub, Stub stub, class... Parameters> void run_kernel(Parameters &...parameters) {
    static_assert(is_migrated<Stub, stub>::value,
                  "this kernel, or this instantiation of it, was never migrated: migrate again, or "
                  "add it to the kernel file and to the CTO_KERNEL lines that end this file");
    const void *arguments[] = {(const void *)__builtin_addressof(parameters)..., nullptr};
    ctoRunKernel(reinterpret_cast<void (*)()>(stub), arguments, sizeof...(Parameters));
}

template <class... Parameters>
void tie_kernel(ctoModule *module, const char *name, void (*stub)(Parameters...),
                const char *failure) {
    static const size_t sizes[] = {sizeof(Parameters)..., 0};
    ctoRegisterKernel(module, name, reinterpret_cast<void (*)()>(stub), sizes,
                      sizeof...(Parameters), failure);
}

constexpr size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

/* Places values as a struct places its members, from `offset` on. */
template <size_t offset, class... Values> struct layout {
    static constexpr size_t end = offset, alignment = 1;
    static void store(unsigned char *) {}
};

template <size_t offset, class First, class... Rest> struct layout<offset, First, Rest...> {
    static constexpr size_t start = round_up(offset, alignof(First));
    typedef layout<start + sizeof(First), Rest...> rest;
    static constexpr size_t end = rest::end;
    static constexpr size_t alignment = alignof(First) > rest::alignment ? alignof(First)
                                                                         : rest::alignment;
    static void store(unsigned char *bytes, const First &first, const Rest &...others) {
        __builtin_memcpy(bytes + start, (const void *)__builtin_addressof(first), sizeof first);
        rest::store(bytes, others...);
    }
};

/* Stands for the __device__ lambda that was written at this line and column. Its body is in the
 * kernel file; the host has only its captures. */
template <unsigned line, unsigned column, class... Captures> struct closure {
    typedef layout<0, Captures...> places;
    alignas(places::alignment) unsigned char bytes[places::end ? places::end : 1];
};

template <unsigned line, unsigned column, class... Captures>
closure<line, column, Captures...> capture(const Captures &...captures) {
    closure<line, column, Captures...> result = {};
    layout<0, Captures...>::store(result.bytes, captures...);
    return result;
}

} // namespace cto
}

#define CTO_PUSH_LAUNCH ::ctoPushLaunch

#define CTO_RUN_KERNEL(stub, ...) \
    ::cto::run_kernel<decltype(::cto::stub_type(__VA_ARGS__)), stub>(__VA_ARGS__)

#define CTO_TIE_KERNEL(name, failure, ...) \
    CTO_TIE_STUB(name, failure, (decltype(&::__VA_ARGS__)), __VA_ARGS__)
#define CTO_TIE_TYPED_KERNEL(name, failure, types, ...) \
    CTO_TIE_STUB(name, failure, (void(*) types), __VA_ARGS__)
#define CTO_UNWRAP(...) __VA_ARGS__
#define CTO_TIE_STUB(name, failure, type, ...)                                                \
    template <> struct cto::is_migrated<CTO_UNWRAP type, &::__VA_ARGS__> : std::true_type {}; \
    CTO_AT_START(cto_tie_kernel_##name) {                                                     \
        ::cto::tie_kernel(&cto_module, #name, static_cast<CTO_UNWRAP type>(&::__VA_ARGS__),   \
                          failure);                                                           \
    }                                                                                         \
    CTO_NEEDS_SEMICOLON

#endif
