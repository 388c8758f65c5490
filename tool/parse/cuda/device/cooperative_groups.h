// Cooperative groups: the block, the grid, tiles, and coalesced groups.
//
// These are plain C++ over barriers and warp operations, and are lowered like the user's code. A
// group holds only what cannot be computed from the thread's indices.
#pragma once

#include <device/shuffle.h>
#include <device/wide_tiles.h>

CTO_DEVICE bool cto_is_cooperative();
CTO_DEVICE void cto_await_grid(unsigned int blocks);

namespace cooperative_groups {

struct thread_block {
    CTO_DEVICE static void sync() { __syncthreads(); }
    CTO_DEVICE static unsigned int thread_rank() { return cutover::rank_in_block(); }
    CTO_DEVICE static unsigned int size() { return cutover::threads_in_block(); }
    CTO_DEVICE static unsigned int num_threads() { return cutover::threads_in_block(); }
    CTO_DEVICE static dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    CTO_DEVICE static dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
    CTO_DEVICE static dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
    CTO_DEVICE static dim3 group_dim() { return dim_threads(); }
};

// CUDA once needed this as scratch memory for tiles of several warps. Here they bring their own.
template <unsigned int MaxBlockSize = 1024> struct block_tile_memory {
    char unused;
};

CTO_DEVICE_INLINE thread_block this_thread_block() { return thread_block(); }

template <unsigned int MaxBlockSize>
CTO_DEVICE thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
    return thread_block();
}

struct grid_group {
    CTO_DEVICE static bool is_valid() { return cto_is_cooperative(); }
    CTO_DEVICE static void sync() {
        __syncthreads();
        if (cutover::rank_in_block() == 0)
            cto_await_grid(num_blocks());
        __syncthreads();
    }

    CTO_DEVICE static dim3 block_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    CTO_DEVICE static dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
    CTO_DEVICE static dim3 group_dim() { return dim_blocks(); }
    CTO_DEVICE static unsigned long long num_blocks() {
        return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
    }
    CTO_DEVICE static unsigned long long block_rank() {
        return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    CTO_DEVICE static unsigned long long thread_rank() {
        return block_rank() * cutover::threads_in_block() + cutover::rank_in_block();
    }
    CTO_DEVICE static unsigned long long size() {
        return num_blocks() * cutover::threads_in_block();
    }
    CTO_DEVICE static unsigned long long num_threads() { return size(); }
};

CTO_DEVICE_INLINE grid_group this_grid() { return grid_group(); }

// What a tile of up to a warp does together.
template <unsigned int Size, bool IsWide = (Size > 32)> struct tile_collectives {
    CTO_DEVICE static unsigned int mask() {
        if constexpr (Size == 32)
            return 0xffffffffu;
        else
            return cutover::segment_mask(Size);
    }

    // A mask of the warp's lanes, as one of this tile's ranks.
    CTO_DEVICE static unsigned int ranks(unsigned int lanes) {
        return (lanes & mask()) >> (cutover::lane_in_warp() & -Size);
    }

    CTO_DEVICE static void sync() { __syncwarp(mask()); }
    CTO_DEVICE static int any(int predicate) { return __any_sync(mask(), predicate); }
    CTO_DEVICE static int all(int predicate) { return __all_sync(mask(), predicate); }
    CTO_DEVICE static unsigned int ballot(int predicate) {
        return ranks(__ballot_sync(mask(), predicate));
    }

    template <class T> CTO_DEVICE static T shfl(T value, int rank) {
        return cutover::shuffle(mask(), value, rank, Size);
    }
    template <class T> CTO_DEVICE static T shfl_up(T value, unsigned int distance) {
        return cutover::shuffle_up(mask(), value, distance, Size);
    }
    template <class T> CTO_DEVICE static T shfl_down(T value, unsigned int distance) {
        return cutover::shuffle_down(mask(), value, distance, Size);
    }
    template <class T> CTO_DEVICE static T shfl_xor(T value, unsigned int flipped) {
        return cutover::shuffle_xor(mask(), value, flipped, Size);
    }
    template <class T> CTO_DEVICE static unsigned int match_any(T value) {
        return ranks(__match_any_sync(mask(), value));
    }
    template <class T> CTO_DEVICE static unsigned int match_all(T value, int &all_same) {
        return ranks(__match_all_sync(mask(), value, &all_same));
    }
};

template <unsigned int Size> struct tile_collectives<Size, true> : cutover::WideTile<Size> {
    typedef cutover::WideTile<Size> Warps;

    CTO_DEVICE static int any(int predicate) {
        return Warps::gather(__any_sync(0xffffffffu, predicate), 0, 0, Warps::warps - 1,
                             [](int a, int b) { return a | b; });
    }
    CTO_DEVICE static int all(int predicate) { return !any(!predicate); }

    // Every thread must name the same rank.
    template <class T> CTO_DEVICE static T shfl(T value, unsigned int rank) {
        return Warps::gather(value, rank % 32, rank % Size / 32, 0, [](T a, T) { return a; });
    }
};

// Size consecutive threads of a parent group.
template <unsigned int Size, class Parent = void> struct thread_block_tile;

template <unsigned int Size> struct thread_block_tile<Size, void> : tile_collectives<Size> {
    static_assert(Size != 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");

    unsigned int index, count; // Among the tiles of its parent.

    CTO_DEVICE thread_block_tile(unsigned int part, unsigned int parts)
        : index(part), count(parts) {}

    CTO_DEVICE static constexpr unsigned int size() { return Size; }
    CTO_DEVICE static constexpr unsigned int num_threads() { return Size; }
    CTO_DEVICE static unsigned int thread_rank() { return cutover::rank_in_block() % Size; }
    CTO_DEVICE unsigned int meta_group_rank() const { return index; }
    CTO_DEVICE unsigned int meta_group_size() const { return count; }
};

// The parent's type changes nothing, but programs may name it.
template <unsigned int Size, class Parent>
struct thread_block_tile : thread_block_tile<Size, void> {
    CTO_DEVICE thread_block_tile(thread_block_tile<Size, void> tile)
        : thread_block_tile<Size, void>(tile) {}
};

template <unsigned int Size, class Parent>
CTO_DEVICE thread_block_tile<Size> tiled_partition(const Parent &parent) {
    if constexpr (Size > 32)
        cutover::WideTile<Size>::start(parent);
    return thread_block_tile<Size>(parent.thread_rank() / Size, (parent.size() + Size - 1) / Size);
}

CTO_DEVICE_INLINE thread_block_tile<1> this_thread() { return thread_block_tile<1>(0, 1); }

// Any lanes of one warp, ranked in their order.
struct coalesced_group {
    unsigned int lanes;
    unsigned int index, count; // Among the parts of its parent.

    CTO_DEVICE coalesced_group(unsigned int members, unsigned int part, unsigned int parts)
        : lanes(members), index(part), count(parts) {}
    template <unsigned int Size>
    CTO_DEVICE coalesced_group(thread_block_tile<Size> tile)
        : lanes(tile.mask()), index(tile.index), count(tile.count) {}

    CTO_DEVICE unsigned int mask() const { return lanes; }
    CTO_DEVICE unsigned int size() const { return __popc(lanes); }
    CTO_DEVICE unsigned int num_threads() const { return size(); }
    CTO_DEVICE unsigned int thread_rank() const {
        return __popc(lanes & ((1u << cutover::lane_in_warp()) - 1));
    }
    CTO_DEVICE unsigned int meta_group_rank() const { return index; }
    CTO_DEVICE unsigned int meta_group_size() const { return count; }

    // The lane of a rank, or this thread's own where there is no such rank.
    CTO_DEVICE int lane(unsigned int rank) const {
        return rank < size() ? __fns(lanes, 0, rank + 1) : cutover::lane_in_warp();
    }

    CTO_DEVICE unsigned int ranks(unsigned int chosen) const {
        unsigned int packed = 0, rank = 0;
        for (unsigned int rest = lanes; rest != 0; rest &= rest - 1)
            packed |= (unsigned int)((chosen & rest & -rest) != 0) << rank++;
        return packed;
    }

    CTO_DEVICE void sync() const { __syncwarp(lanes); }
    CTO_DEVICE int any(int predicate) const { return __any_sync(lanes, predicate); }
    CTO_DEVICE int all(int predicate) const { return __all_sync(lanes, predicate); }
    CTO_DEVICE unsigned int ballot(int predicate) const {
        return ranks(__ballot_sync(lanes, predicate));
    }

    template <class T> CTO_DEVICE T shfl(T value, unsigned int rank) const {
        return cutover::shuffle(lanes, value, lane(rank), 32);
    }
    template <class T> CTO_DEVICE T shfl_up(T value, unsigned int distance) const {
        return shfl(value, thread_rank() - distance);
    }
    template <class T> CTO_DEVICE T shfl_down(T value, unsigned int distance) const {
        return shfl(value, thread_rank() + distance);
    }
    template <class T> CTO_DEVICE unsigned int match_any(T value) const {
        return ranks(__match_any_sync(lanes, value));
    }
    template <class T> CTO_DEVICE unsigned int match_all(T value, int &all_same) const {
        return ranks(__match_all_sync(lanes, value, &all_same));
    }
};

CTO_DEVICE_INLINE coalesced_group coalesced_threads() {
    return coalesced_group(__activemask(), 0, 1);
}

CTO_DEVICE_INLINE coalesced_group binary_partition(coalesced_group parent, bool predicate) {
    unsigned int chosen = __ballot_sync(parent.lanes, predicate) & parent.lanes;
    bool is_split = chosen != 0 && chosen != parent.lanes;
    return coalesced_group(predicate ? chosen : parent.lanes & ~chosen, is_split && predicate,
                           is_split ? 2 : 1);
}

// The parts are ranked by their first lanes.
template <class Label>
CTO_DEVICE coalesced_group labeled_partition(coalesced_group parent, Label label) {
    unsigned int lanes = __match_any_sync(parent.lanes, label), first = lanes & -lanes;
    unsigned int firsts =
        __ballot_sync(parent.lanes, first == 1u << cutover::lane_in_warp()) & parent.lanes;
    return coalesced_group(lanes, __popc(firsts & (first - 1)), __popc(firsts));
}

CTO_DEVICE_INLINE coalesced_group tiled_partition(coalesced_group parent, unsigned int size) {
    return labeled_partition(parent, parent.thread_rank() / size);
}

// A block or a part of a warp, known only at run time.
struct thread_group {
    unsigned int lanes; // 0 for the block.

    CTO_DEVICE explicit thread_group(unsigned int members) : lanes(members) {}
    CTO_DEVICE thread_group(thread_block) : lanes(0) {}
    CTO_DEVICE thread_group(coalesced_group group) : lanes(group.lanes) {}
    template <unsigned int Size>
    CTO_DEVICE thread_group(thread_block_tile<Size> tile) : lanes(tile.mask()) {}

    CTO_DEVICE unsigned int size() const {
        return lanes ? __popc(lanes) : cutover::threads_in_block();
    }
    CTO_DEVICE unsigned int num_threads() const { return size(); }
    CTO_DEVICE unsigned int thread_rank() const {
        return lanes ? coalesced_group(lanes, 0, 1).thread_rank() : cutover::rank_in_block();
    }
    CTO_DEVICE void sync() const {
        if (lanes)
            __syncwarp(lanes);
        else
            __syncthreads();
    }
};

template <class Parent>
CTO_DEVICE thread_group tiled_partition(const Parent &parent, unsigned int size) {
    thread_group group = parent;
    if (!group.lanes)
        return thread_group(cutover::segment_mask(size));
    return tiled_partition(coalesced_group(group.lanes, 0, 1), size);
}

template <class Group> CTO_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group>
CTO_DEVICE auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
    return group.thread_rank();
}
template <class Group> CTO_DEVICE auto group_size(const Group &group) -> decltype(group.size()) {
    return group.size();
}

template <class Group, class Function, class... Arguments>
CTO_DEVICE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
CTO_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function,
                                     Arguments &&...arguments) ->
    typename std::decay<decltype(function(static_cast<Arguments &&>(arguments)...))>::type {
    typename std::decay<decltype(function(static_cast<Arguments &&>(arguments)...))>::type result =
        {};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups
