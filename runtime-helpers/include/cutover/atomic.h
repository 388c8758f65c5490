/* libcu++'s atomic objects and semaphores, for host code and for kernels.
 *
 * The classes here say what each operation means, over the few steps of AtomicAccess. This file has
 * the host's steps, and the migrator has the kernels'. Objects have the size and layout that they
 * have in CUDA. An operation is atomic among the host's threads, or among the device's, but not
 * between the two. */
#ifndef CUTOVER_ATOMIC_H
#define CUTOVER_ATOMIC_H

#ifdef __cplusplus
#include <cutover/std.h>

#include <atomic>
#include <sched.h>
#include <string.h>

namespace cutover {

template <class T>
using AtomicWord = typename std::conditional<sizeof(T) <= 4, unsigned, unsigned long long>::type;

/* How a T is kept: in four or eight bytes, and as itself if it is a scalar of that size. */
template <class T, bool IsScalar = std::is_scalar<T>::value> struct AtomicCell {
    typedef typename std::conditional<sizeof(T) < 4, int, T>::type type;

    CTO_HOST_DEVICE static constexpr type pack(T value) { return static_cast<type>(value); }
    CTO_HOST_DEVICE static constexpr T unpack(type cell) { return static_cast<T>(cell); }
};

template <class T> struct AtomicCell<T, false> {
    static_assert(sizeof(T) <= 8, "an atomic object has at most eight bytes");
    typedef AtomicWord<T> type;

    CTO_HOST_DEVICE static type pack(T value) {
        type cell = 0;
        memcpy(&cell, &value, sizeof value);
        return cell;
    }
    CTO_HOST_DEVICE static T unpack(type cell) {
        T value;
        memcpy(static_cast<void *>(&value), &cell, sizeof value);
        return value;
    }
};

/* Sums of integers wrap around, signed or not. */
template <class T>
using Wrapping = typename std::conditional<std::is_integral<T>::value, AtomicWord<T>, T>::type;

#define CTO_ATOMIC_CHANGE(name, result)                                                    \
    struct name {                                                                          \
        template <class T, class Operand> CTO_HOST_DEVICE static T apply(T a, Operand b) { \
            return T(result);                                                              \
        }                                                                                  \
    };
CTO_ATOMIC_CHANGE(Add, (Wrapping<T>(a) + b))
CTO_ATOMIC_CHANGE(Subtract, (Wrapping<T>(a) - b))
CTO_ATOMIC_CHANGE(And, (a & b))
CTO_ATOMIC_CHANGE(Or, (a | b))
CTO_ATOMIC_CHANGE(Xor, (a ^ b))
CTO_ATOMIC_CHANGE(Least, (b < a ? b : a))
CTO_ATOMIC_CHANGE(Greatest, (a < b ? b : a))
#undef CTO_ATOMIC_CHANGE

/* Relaxed steps on a cell, and the fence that orders them. */
template <class T> struct AtomicAccess;
CTO_HOST_DEVICE inline void fence(cuda::thread_scope scope);

#ifndef __CUDA_ARCH__
template <class T> struct AtomicAccess {
    typedef typename AtomicCell<T>::type Cell;

    CTO_HOST_DEVICE static Cell load(Cell *cell) {
        Cell value;
        __atomic_load(cell, &value, __ATOMIC_RELAXED);
        return value;
    }
    CTO_HOST_DEVICE static void store(Cell *cell, Cell value) {
        __atomic_store(cell, &value, __ATOMIC_RELAXED);
    }
    CTO_HOST_DEVICE static Cell exchange(Cell *cell, Cell value) {
        __atomic_exchange(cell, &value, &value, __ATOMIC_RELAXED);
        return value;
    }
    CTO_HOST_DEVICE static bool replace(Cell *cell, Cell &expected, Cell value) {
        return __atomic_compare_exchange(cell, &expected, &value, false, __ATOMIC_RELAXED,
                                         __ATOMIC_RELAXED);
    }
    template <class Change, class Operand>
    CTO_HOST_DEVICE static T change(Cell *cell, Operand operand) {
        Cell old = load(cell);
        while (!replace(cell, old, Change::apply(T(old), operand))) {
        }
        return T(old);
    }
    /* Whether the cell holds these bits. If so, other threads get a turn. */
    CTO_HOST_DEVICE static bool still_holds(Cell *cell, Cell value) {
        Cell now = load(cell);
        if (memcmp(&now, &value, sizeof now) != 0)
            return false;
        sched_yield();
        return true;
    }
};

CTO_HOST_DEVICE inline void fence(cuda::thread_scope) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
#endif

template <class Cell> struct OwnCell {
    Cell value;

    OwnCell() = default;
    CTO_HOST_DEVICE constexpr explicit OwnCell(Cell initial) : value(initial) {}
    CTO_HOST_DEVICE Cell *address() const { return const_cast<Cell *>(&value); }
};

template <class Cell> struct BorrowedCell {
    Cell *target;

    CTO_HOST_DEVICE explicit BorrowedCell(Cell *cell) : target(cell) {}
    CTO_HOST_DEVICE Cell *address() const { return target; }
};

/* What atomic and atomic_ref share. Place is one of the two above. */
template <class T, cuda::thread_scope Scope, template <class> class Place> struct AtomicOperations {
    typedef T value_type;
    typedef
        typename std::conditional<std::is_pointer<T>::value, ptrdiff_t, T>::type difference_type;
    typedef AtomicCell<T> Packing;
    typedef AtomicAccess<T> Access;
    typedef std::memory_order Order;
    static constexpr bool is_always_lock_free = true;

    Place<typename Packing::type> cell;

    AtomicOperations() = default;
    CTO_HOST_DEVICE constexpr explicit AtomicOperations(Place<typename Packing::type> place)
        : cell(place) {}

    CTO_HOST_DEVICE static void release(Order order) {
        if (order >= std::memory_order_release)
            fence(Scope);
    }
    CTO_HOST_DEVICE static void acquire(Order order) {
        if (order != std::memory_order_relaxed && order != std::memory_order_release)
            fence(Scope);
    }

    CTO_HOST_DEVICE bool is_lock_free() const { return true; }

    CTO_HOST_DEVICE T load(Order order = std::memory_order_seq_cst) const {
        release(order);
        T value = Packing::unpack(Access::load(cell.address()));
        acquire(order);
        return value;
    }
    CTO_HOST_DEVICE operator T() const { return load(); }

    CTO_HOST_DEVICE void store(T value, Order order = std::memory_order_seq_cst) const {
        release(order);
        Access::store(cell.address(), Packing::pack(value));
    }

    CTO_HOST_DEVICE T exchange(T value, Order order = std::memory_order_seq_cst) const {
        release(order);
        T old = Packing::unpack(Access::exchange(cell.address(), Packing::pack(value)));
        acquire(order);
        return old;
    }

    CTO_HOST_DEVICE bool compare_exchange_strong(T &expected, T value,
                                                 Order success = std::memory_order_seq_cst,
                                                 Order failure = std::memory_order_relaxed) const {
        typename Packing::type found = Packing::pack(expected);
        release(success);
        bool is_replaced = Access::replace(cell.address(), found, Packing::pack(value));
        acquire(is_replaced || failure == std::memory_order_relaxed ? success : failure);
        if (!is_replaced)
            expected = Packing::unpack(found);
        return is_replaced;
    }
    CTO_HOST_DEVICE bool compare_exchange_weak(T &expected, T value,
                                               Order success = std::memory_order_seq_cst,
                                               Order failure = std::memory_order_relaxed) const {
        return compare_exchange_strong(expected, value, success, failure);
    }

#define CTO_ATOMIC_FETCH(name, Change, Operand)                                              \
    CTO_HOST_DEVICE T name(Operand operand, Order order = std::memory_order_seq_cst) const { \
        release(order);                                                                      \
        T old = Access::template change<Change>(cell.address(), operand);                    \
        acquire(order);                                                                      \
        return old;                                                                          \
    }
#define CTO_ATOMIC_ASSIGNMENT(name, Change, Operand, symbol)   \
    CTO_ATOMIC_FETCH(name, Change, Operand)                    \
    CTO_HOST_DEVICE T operator symbol(Operand operand) const { \
        return Change::apply(name(operand), operand);          \
    }
    CTO_ATOMIC_ASSIGNMENT(fetch_add, Add, difference_type, +=)
    CTO_ATOMIC_ASSIGNMENT(fetch_sub, Subtract, difference_type, -=)
    CTO_ATOMIC_ASSIGNMENT(fetch_and, And, T, &=)
    CTO_ATOMIC_ASSIGNMENT(fetch_or, Or, T, |=)
    CTO_ATOMIC_ASSIGNMENT(fetch_xor, Xor, T, ^=)
    CTO_ATOMIC_FETCH(fetch_min, Least, T)
    CTO_ATOMIC_FETCH(fetch_max, Greatest, T)
#undef CTO_ATOMIC_ASSIGNMENT
#undef CTO_ATOMIC_FETCH

    CTO_HOST_DEVICE T operator++() const { return *this += 1; }
    CTO_HOST_DEVICE T operator--() const { return *this -= 1; }
    CTO_HOST_DEVICE T operator++(int) const { return fetch_add(1); }
    CTO_HOST_DEVICE T operator--(int) const { return fetch_sub(1); }

    /* A waiter polls, so it needs no notice. */
    CTO_HOST_DEVICE void wait(T old, Order order = std::memory_order_seq_cst) const {
        while (Access::still_holds(cell.address(), Packing::pack(old))) {
        }
        acquire(order);
    }
    CTO_HOST_DEVICE void notify_one() const {}
    CTO_HOST_DEVICE void notify_all() const {}
};

} // namespace cutover

namespace cuda {

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

template <class T, thread_scope Scope = thread_scope_system>
struct atomic : cutover::AtomicOperations<T, Scope, cutover::OwnCell> {
    typedef cutover::AtomicCell<T> Packing;

    atomic() = default;
    atomic(const atomic &) = delete;
    atomic &operator=(const atomic &) = delete;
    CTO_HOST_DEVICE constexpr atomic(T initial)
        : cutover::AtomicOperations<T, Scope, cutover::OwnCell>(
              cutover::OwnCell<typename Packing::type>(Packing::pack(initial))) {}

    CTO_HOST_DEVICE T operator=(T value) {
        this->store(value);
        return value;
    }
};

template <class T, thread_scope Scope = thread_scope_system>
struct atomic_ref : cutover::AtomicOperations<T, Scope, cutover::BorrowedCell> {
    static_assert(sizeof(T) == 4 || sizeof(T) == 8, "atomic_ref needs four or eight bytes");
    static constexpr size_t required_alignment = sizeof(T);
    typedef typename cutover::AtomicCell<T>::type Cell;

    atomic_ref(const atomic_ref &) = default;
    atomic_ref &operator=(const atomic_ref &) = delete;
    CTO_HOST_DEVICE explicit atomic_ref(T &object)
        : cutover::AtomicOperations<T, Scope, cutover::BorrowedCell>(
              cutover::BorrowedCell<Cell>(reinterpret_cast<Cell *>(&object))) {}

    CTO_HOST_DEVICE T operator=(T value) const {
        this->store(value);
        return value;
    }
};

CTO_HOST_DEVICE inline void atomic_thread_fence(memory_order order,
                                                thread_scope scope = thread_scope_system) {
    if (order != memory_order_relaxed)
        cutover::fence(scope);
}

template <thread_scope Scope, ptrdiff_t Most = 0x7fffffff> struct counting_semaphore {
    atomic<typename ::std::conditional<Most == 1, int, ptrdiff_t>::type, Scope> count;

    CTO_HOST_DEVICE constexpr counting_semaphore(ptrdiff_t initial = 0) : count(initial) {}
    CTO_HOST_DEVICE static constexpr ptrdiff_t max() { return Most; }

    CTO_HOST_DEVICE void release(ptrdiff_t update = 1) {
        count.fetch_add(update, memory_order_release);
    }
    CTO_HOST_DEVICE bool try_acquire() {
        auto left = count.load(memory_order_relaxed);
        while (left > 0)
            if (count.compare_exchange_strong(left, left - 1, memory_order_acquire))
                return true;
        return false;
    }
    CTO_HOST_DEVICE void acquire() {
        while (!try_acquire())
            count.wait(0, memory_order_relaxed);
    }
};

template <thread_scope Scope> using binary_semaphore = counting_semaphore<Scope, 1>;

namespace std {

template <class T> using atomic = cuda::atomic<T>;
template <class T> using atomic_ref = cuda::atomic_ref<T>;
template <ptrdiff_t Most = 0x7fffffff>
using counting_semaphore = cuda::counting_semaphore<thread_scope_system, Most>;
typedef counting_semaphore<1> binary_semaphore;
typedef atomic<bool> atomic_bool;
typedef atomic<int> atomic_int;
typedef atomic<unsigned> atomic_uint;
using cuda::atomic_thread_fence;

struct atomic_flag {
    atomic<bool> is_set;

    CTO_HOST_DEVICE constexpr atomic_flag(bool initial = false) : is_set(initial) {}

    CTO_HOST_DEVICE bool test(memory_order order = memory_order_seq_cst) const {
        return is_set.load(order);
    }
    CTO_HOST_DEVICE bool test_and_set(memory_order order = memory_order_seq_cst) {
        return is_set.exchange(true, order);
    }
    CTO_HOST_DEVICE void clear(memory_order order = memory_order_seq_cst) {
        is_set.store(false, order);
    }
};

} // namespace std
} // namespace cuda
#endif

#endif
