// Fences, and loads and stores of global memory with a hint to the cache.
#pragma once

CTO_DEVICE void __threadfence_block();
CTO_DEVICE void __threadfence();
CTO_DEVICE void __threadfence_system();

template <class T> CTO_DEVICE T __ldg(const T *address);
template <class T> CTO_DEVICE T __ldca(const T *address);
template <class T> CTO_DEVICE T __ldcg(const T *address);
template <class T> CTO_DEVICE T __ldcs(const T *address);
template <class T> CTO_DEVICE T __ldlu(const T *address);
template <class T> CTO_DEVICE T __ldcv(const T *address);

// The address alone decides the type, and the value is converted to it.
template <class T> using cto_not_deduced = typename std::enable_if<true, T>::type;
template <class T> CTO_DEVICE void __stwb(T *address, cto_not_deduced<T> value);
template <class T> CTO_DEVICE void __stcg(T *address, cto_not_deduced<T> value);
template <class T> CTO_DEVICE void __stcs(T *address, cto_not_deduced<T> value);
template <class T> CTO_DEVICE void __stwt(T *address, cto_not_deduced<T> value);

// Addresses within a space, as inline PTX takes them.
CTO_DEVICE size_t __cvta_generic_to_shared(const void *address);
CTO_DEVICE size_t __cvta_generic_to_global(const void *address);
CTO_DEVICE void *__cvta_shared_to_generic(size_t address);
CTO_DEVICE_INLINE void *__cvta_global_to_generic(size_t address) { return (void *)address; }

CTO_DEVICE unsigned int __isGlobal(const void *address);
CTO_DEVICE unsigned int __isShared(const void *address);
CTO_DEVICE unsigned int __isLocal(const void *address);
