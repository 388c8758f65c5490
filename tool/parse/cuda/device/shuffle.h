// Shuffles of any trivially copyable type, for the libraries that are built on warps.
#pragma once

namespace cutover {

#define CTO_SHUFFLE_ANY_TYPE(name, native)                                                     \
    template <class T> CTO_DEVICE T name(unsigned int mask, T value, int operand, int width) { \
        if constexpr (std::is_arithmetic<T>::value && sizeof(T) >= 4) {                        \
            return native(mask, value, operand, width);                                        \
        } else {                                                                               \
            unsigned int words[(sizeof(T) + 3) / 4] = {};                                      \
            memcpy(words, &value, sizeof(T));                                                  \
            for (unsigned int i = 0; i < (sizeof(T) + 3) / 4; i++)                             \
                words[i] = native(mask, words[i], operand, width);                             \
            memcpy(&value, words, sizeof(T));                                                  \
            return value;                                                                      \
        }                                                                                      \
    }
CTO_SHUFFLE_ANY_TYPE(shuffle, __shfl_sync)
CTO_SHUFFLE_ANY_TYPE(shuffle_up, __shfl_up_sync)
CTO_SHUFFLE_ANY_TYPE(shuffle_down, __shfl_down_sync)
CTO_SHUFFLE_ANY_TYPE(shuffle_xor, __shfl_xor_sync)
#undef CTO_SHUFFLE_ANY_TYPE

// The lanes of the run of `width` that holds this thread. `width` is a power of two.
CTO_DEVICE_INLINE unsigned int segment_mask(unsigned int width) {
    return width == 32 ? 0xffffffffu : ((1u << width) - 1) << (lane_in_warp() & -width);
}

} // namespace cutover
