/* The C++ half of cutover/kernels.h: the host compiler deduces each stub's type. */
#ifndef CUTOVER_KERNELS_CXX_H
#define CUTOVER_KERNELS_CXX_H

#pragma GCC system_header

extern "C++" {
#include <type_traits>

namespace cto {

/* CTO_KERNEL makes this true for a stub. */
template <class Stub, Stub stub> struct is_migrated : std::false_type {};

/* The parameter of a __device__ constructor whose own types only kernels have. */
template <unsigned line> struct kernel_only;

/* A stub passes this for a parameter that is a reference, which the kernel takes as a pointer. */
template <class T> struct reference {
    T *address;
};
template <class T> reference<T> by_reference(T &object) { return {__builtin_addressof(object)}; }

/* The type of a stub's parameter, from what it passes. */
template <class T> struct unrestricted {
    typedef T type;
};
template <class T> struct unrestricted<T *__restrict> {
    typedef T *type;
};
template <class T> struct unrestricted<reference<T>> {
    typedef T &type;
};

template <class... Parameters>
auto stub_type(Parameters &&...)
    -> void (*)(typename unrestricted<typename std::decay<Parameters>::type>::type...);

/* Compilers instantiate this at the end of the file, after every CTO_KERNEL. */
template <class Stub, Stub stub, class... Parameters> void run_kernel(Parameters &&...parameters) {
    static_assert(is_migrated<Stub, stub>::value,
                  "this kernel, or this instantiation of it, was never migrated: migrate again, or "
                  "add it to the kernel file and to the CTO_KERNEL lines that end this file");
    /* Under -Wcast-qual, gcc refuses a direct cast of a __restrict__ pointer's address. */
    const void *arguments[] = {(const void *)(size_t)__builtin_addressof(parameters)..., nullptr};
    ctoRunKernel(reinterpret_cast<void (*)()>(stub), arguments, sizeof...(Parameters));
}

/* The ctoTypeKind of T, which may be incomplete. Kernels take a function's address as a number. */
template <class T, bool is_integer = std::is_integral<T>::value || std::is_enum<T>::value ||
                                     std::is_member_pointer<T>::value>
struct value_kind {
    enum {
        value = std::is_class<T>::value || std::is_union<T>::value ? ctoTypeStruct : ctoTypeOther
    };
};
template <class T> struct value_kind<T, true> {
    enum { value = CTO_INTEGER_KIND(sizeof(T)) };
};
#define CTO_NAME_KIND(Type, kind)                \
    template <> struct value_kind<Type, false> { \
        enum { value = kind };                   \
    };
CTO_EACH_KIND_BY_NAME(CTO_NAME_KIND)
#undef CTO_NAME_KIND

template <class T> struct parameter_kind : value_kind<T> {};
template <class T> struct parameter_kind<T *> {
    enum {
        value = std::is_function<T>::value
                    ? (int)ctoTypeInt64
                    : ctoTypePointer + (int)value_kind<typename std::remove_cv<T>::type>::value
    };
};
template <class T> struct parameter_kind<T &> : parameter_kind<T *> {};

template <class... Parameters>
void tie_kernel(ctoModule *module, const char *name, void (*stub)(Parameters...),
                const char *failure) {
    static const size_t sizes[] = {
        (std::is_reference<Parameters>::value ? sizeof(void *) : sizeof(Parameters))..., 0};
    static const unsigned char kinds[] = {parameter_kind<Parameters>::value..., 0};
    ctoRegisterKernel(module, name, reinterpret_cast<void (*)()>(stub), sizes, kinds,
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

/* Names a lambda: where it was written, and the arguments of the templates around it. Another
 * file may have a lambda in the same place, so the linker must not join what is made from them. */
namespace {
template <unsigned line, unsigned column, class... Arguments> struct at;
}
template <long long value> struct number;

/* As the first of those arguments, the result that a __device__ lambda declares with `->`. */
template <class Result> struct returns;
template <class Place> struct result_at {
    enum { is_declared = 0 };
};
template <unsigned line, unsigned column, class Result, class... Arguments>
struct result_at<at<line, column, returns<Result>, Arguments...>> {
    enum { is_declared = 1 };
    template <class... Parameters> Result operator()(Parameters &&...) const { CTO_DEVICE_ONLY(); }
};

/* Stands for a __device__ lambda. Its body is in the kernel file; the host has its captures. */
template <class Place, class... Captures> struct closure : result_at<Place> {
    typedef layout<0, Captures...> members;
    alignas(members::alignment) unsigned char bytes[members::end ? members::end : 1];
};

template <class Place, class... Captures>
closure<Place, Captures...> capture(const Captures &...captures) {
    closure<Place, Captures...> result = closure<Place, Captures...>();
    layout<0, Captures...>::store(result.bytes, captures...);
    return result;
}

/* Holds a __host__ __device__ lambda under a type that CTO_KERNEL can name. */
template <class Place, size_t size, size_t alignment, class Signature> struct shared_closure;

template <class Place, size_t size, size_t alignment, class Result, class... Parameters>
struct shared_closure<Place, size, alignment, Result(Parameters...)> {
    alignas(alignment) unsigned char bytes[size];

    typedef Result (*caller)(const void *, Parameters...);

    /* Place stands for one lambda, so the first call, made by share, settles the answer. */
    static caller remembered(caller first = nullptr) {
        static const caller call = first;
        return call;
    }
    template <class Lambda> static Result call(const void *lambda, Parameters... parameters) {
        return (*(Lambda *)lambda)(static_cast<Parameters &&>(parameters)...);
    }
    Result operator()(Parameters... parameters) const {
        return remembered()(bytes, static_cast<Parameters &&>(parameters)...);
    }
};

template <class Lambda, class Result, class... Parameters>
auto signature_of(Result (Lambda::*)(Parameters...) const) -> Result (*)(Parameters...);
template <class Lambda, class Result, class... Parameters>
auto signature_of(Result (Lambda::*)(Parameters...)) -> Result (*)(Parameters...);

template <class Place, class Lambda,
          class Closure = shared_closure<
              Place, sizeof(Lambda), alignof(Lambda),
              typename std::remove_pointer<decltype(signature_of(&Lambda::operator()))>::type>>
Closure share(const Lambda &lambda) {
    Closure result;
    __builtin_memcpy(result.bytes, (const void *)&lambda, sizeof lambda);
    Closure::remembered(Closure::template call<Lambda>);
    return result;
}

/* What nvcc's traits say of a lambda, from the type that stands for it. */
template <class T> struct lambda_spaces {
    enum { on_host = 0, on_device = 0, declares_result = 0 };
};
template <class T> struct lambda_spaces<const T> : lambda_spaces<T> {};
template <class Place, class... Captures> struct lambda_spaces<closure<Place, Captures...>> {
    enum { on_host = 0, on_device = 1, declares_result = result_at<Place>::is_declared };
};
template <class Place, size_t size, size_t alignment, class Signature>
struct lambda_spaces<shared_closure<Place, size, alignment, Signature>> {
    enum { on_host = 1, on_device = 1, declares_result = 0 };
};

} // namespace cto
}

#define CTO_PUSH_LAUNCH ::ctoPushLaunch

#define CTO_RUN_KERNEL(stub, ...) \
    ::cto::run_kernel<decltype(::cto::stub_type(__VA_ARGS__)), stub>(__VA_ARGS__)

#define CTO_TIE_KERNEL(name, failure, types, ...)                                           \
    template <> struct cto::is_migrated<void(*) types, &::__VA_ARGS__> : std::true_type {}; \
    CTO_AT_START(cto_tie_kernel_##name) {                                                   \
        ::cto::tie_kernel(&cto_module, #name, static_cast<void(*) types>(&::__VA_ARGS__),   \
                          failure);                                                         \
    }                                                                                       \
    CTO_NEEDS_SEMICOLON

#define CTO_IS_SAME_TYPE(name, type) (::std::is_same<::name, type>::value)

#endif
