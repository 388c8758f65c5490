// The algorithms that Thrust derives, on plain pointers and a stream, and the types in which they accumulate.
#include <cstdio>
#include <list>
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/find.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/logical.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>
#include <thrust/tabulate.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>

using namespace thrust::placeholders;

template <class T> void show(const char *name, const T *items, long count) {
    std::list<T> host(count);
    thrust::copy_n(thrust::device_pointer_cast(items), count, host.begin());
    printf("%s", name);
    for (T item : host)
        printf(" %g", (double)item);
    printf("\n");
}

struct Normal {
    __host__ __device__ float operator()(int index) const {
        thrust::default_random_engine engine;
        engine.discard(index + 10);
        return thrust::normal_distribution<float>(1, 2)(engine);
    }
};

struct CountingAllocator {
    typedef char value_type;
    int taken = 0, returned = 0;
    char *allocate(std::ptrdiff_t bytes) {
        char *address;
        cudaMalloc(&address, bytes);
        return taken++, address;
    }
    void deallocate(char *address, size_t) { returned++, cudaFree(address); }
};

__global__ void sort_rows(int *rows) {
    int *row = rows + 4 * threadIdx.x;
    thrust::sort(thrust::seq, row, row + 4);
}

int main() {
    const int n = 8;
    const std::list<int> numbers = {5, 9, 9, 2, 2, 2, 7, 4};
    thrust::device_vector<int> vector(numbers.begin(), numbers.end()), other(n);
    thrust::device_vector<float> reals(n);
    int *a = vector.data().get(), *b = other.data().get();
    float *x = reals.data().get();
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    const auto on = thrust::cuda::par.on(stream);

    printf("count %d, find %d, any %d, equal %d, inner %d\n", (int)thrust::count(on, a, a + n, 2), (int)(thrust::find(on, a, a + n, 7) - a),
           thrust::any_of(on, a, a + n, _1 > 8), thrust::equal(on, a, a + n, b), thrust::inner_product(on, a, a + n, a, 0));
    show("unique", b, thrust::unique_copy(on, a, a + n, b) - b);
    show("partition", b, thrust::stable_partition(on, b, b + 5, _1 % 2 == 1) - b + 2);
    show("remove", b, thrust::remove(on, b, b + 5, 9) - b);
    thrust::transform_inclusive_scan(on, a, a + n, b, thrust::negate<int>(), thrust::minimum<int>());
    show("transform_scan", b, n);
    thrust::exclusive_scan_by_key(on, a, a + n, thrust::make_constant_iterator(1), b, 10);
    show("scan_by_key", b, n);
    show("runs", b, thrust::reduce_by_key(on, a, a + n, a, thrust::make_discard_iterator(), b).second - b);

    thrust::tabulate(on, x, x + n, Normal());
    show("normal", x, 3);
    printf("normal on the host %g\n", Normal()(1));
    thrust::transform(on, a, a + n, x, _1 * 0.3f);
    printf("sum from an int %d, with plus<float> %d\n", thrust::reduce(on, x, x + n, 0), thrust::reduce(on, x, x + 7, 0, thrust::plus<float>()));

    sort_rows<<<1, 2, 0, stream>>>(a);
    thrust::reverse(on, a, a + n);
    show("rows", a, n);
    CountingAllocator allocator;
    thrust::stable_sort_by_key(thrust::cuda::par_nosync(allocator).on(stream), a, a + n, thrust::make_zip_iterator(b, x));
    printf("lower_bound %d\n", (int)(thrust::lower_bound(thrust::cuda::par_nosync.on(stream), a, a + n, 7) - a));
    printf("allocator used %d, balanced %d\n", allocator.taken > 0, allocator.taken == allocator.returned);
    show("beside", x, n);

    thrust::device_vector<thrust::complex<float>> roots(3, thrust::complex<float>(-3, 4));
    thrust::for_each(roots.begin(), roots.end(), [] __device__(thrust::complex<float> &z) { z = thrust::sqrt(z); });
    const thrust::complex<float> total = thrust::reduce(roots.begin(), roots.end());
    printf("complex %g %g\n", total.real(), total.imag());

    try {
        thrust::device_vector<int> huge(1ul << 50);
    } catch (const std::bad_alloc &) {
        printf("bad_alloc, then %s\n", cudaGetErrorName(cudaGetLastError()));
    }
    printf("%s\n", thrust::system_error(cudaErrorInvalidValue, thrust::cuda_category(), "call").what());
}
