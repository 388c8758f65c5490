// `new` and `delete` for types that are aligned beyond the heap's 16 bytes. The block is larger by
// the alignment, and the eight bytes before the object say where it starts.
#pragma once

#include <new>

#ifdef __cpp_aligned_new
CTO_DEVICE_INLINE void *operator new(size_t size, std::align_val_t alignment) {
    char *block = (char *)malloc(size + (size_t)alignment);
    if (!block)
        return block;
    char *object = block + ((size_t)alignment - (size_t)block % (size_t)alignment);
    ((size_t *)object)[-1] = (size_t)block;
    return object;
}

CTO_DEVICE_INLINE void *operator new[](size_t size, std::align_val_t alignment) {
    return operator new(size, alignment);
}

CTO_DEVICE_INLINE void operator delete(void *object, std::align_val_t) noexcept {
    if (object)
        __cto_free(((size_t *)object)[-1]);
}

CTO_DEVICE_INLINE void operator delete[](void *object, std::align_val_t alignment) noexcept {
    operator delete(object, alignment);
}

CTO_DEVICE_INLINE void operator delete(void *object, size_t, std::align_val_t alignment) noexcept {
    operator delete(object, alignment);
}

CTO_DEVICE_INLINE void operator delete[](void *object, size_t,
                                         std::align_val_t alignment) noexcept {
    operator delete(object, alignment);
}
#endif
