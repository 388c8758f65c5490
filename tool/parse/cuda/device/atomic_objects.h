// The steps that <cutover/atomic.h> builds cuda::atomic from, as kernels take them: CUDA's own
// atomic function where there is one, and otherwise a retried compare-and-swap.
#pragma once

#ifdef __CUDA_ARCH__
namespace cutover {

template <class T> struct AtomicAccess {
    typedef typename AtomicCell<T>::type Cell;
    typedef AtomicWord<T> Word;

    CTO_DEVICE static Cell load(Cell *cell) { return *(volatile Cell *)cell; }
    CTO_DEVICE static void store(Cell *cell, Cell value) { *(volatile Cell *)cell = value; }
    CTO_DEVICE static bool still_holds(Cell *cell, Cell value) {
        return *(volatile Word *)cell == same_bits<Word>(value);
    }
    CTO_DEVICE static Cell exchange(Cell *cell, Cell value) {
        return same_bits<Cell>(atomicExch((Word *)cell, same_bits<Word>(value)));
    }

    CTO_DEVICE static bool replace(Cell *cell, Cell &expected, Cell value) {
        return compare_and_replace(cell, expected, value);
    }

    template <class Change, class Operand>
    CTO_DEVICE static T change_by_retry(Cell *cell, Operand operand) {
        Word found = same_bits<Word>(*cell), old;
        do {
            old = found;
            Cell next = Change::apply(T(same_bits<Cell>(old)), operand);
            found = atomicCAS((Word *)cell, old, same_bits<Word>(next));
        } while (found != old);
        return T(same_bits<Cell>(old));
    }

    template <class Change, class Operand> CTO_DEVICE static T change(Cell *cell, Operand operand) {
        constexpr bool adds = std::is_same<Change, Add>::value;
        constexpr bool is_sum = adds || std::is_same<Change, Subtract>::value;
        typedef typename AtomicOperand<Cell>::Order Ordered;
        if constexpr (is_sum && std::is_floating_point<T>::value)
            return atomicAdd(cell, adds ? operand : -operand);
        else if constexpr (!std::is_integral<T>::value || sizeof(T) < 4)
            return change_by_retry<Change>(cell, operand);
        else if constexpr (is_sum)
            return atomicAdd((Word *)cell, adds ? Word(operand) : -Word(operand));
        else if constexpr (std::is_same<Change, And>::value)
            return atomicAnd((Word *)cell, Word(operand));
        else if constexpr (std::is_same<Change, Or>::value)
            return atomicOr((Word *)cell, Word(operand));
        else if constexpr (std::is_same<Change, Xor>::value)
            return atomicXor((Word *)cell, Word(operand));
        else if constexpr (std::is_same<Change, Least>::value)
            return atomicMin((Ordered *)cell, Ordered(operand));
        else
            return atomicMax((Ordered *)cell, Ordered(operand));
    }
};

CTO_HOST_DEVICE inline void fence(cuda::thread_scope scope) {
    if (scope == cuda::thread_scope_system)
        __threadfence_system();
    else if (scope == cuda::thread_scope_device)
        __threadfence();
    else
        __threadfence_block();
}

} // namespace cutover
#endif
