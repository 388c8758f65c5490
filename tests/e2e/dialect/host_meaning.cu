// Host code asks about types whose members only the device can run. The answers are C++'s own.
#include <cstdio>
#include <type_traits>
#include <utility>

struct Counted {
    int count;
    char tag;
    __device__ Counted() : count(threadIdx.x), tag('c') {}
    __device__ Counted(const Counted &other) : count(other.count + 1), tag(other.tag) {}
};
struct Padded : Counted { char more; };
struct Scale {
    __device__ auto operator()(int x) const { return x * 0.5 + threadIdx.x; }
    template <class T> __device__ auto widen(T x) const -> long long { return x; }
};
struct Plain { int value; };
struct Host { int weight() const { return 1; } };
__device__ Plain operator+(Plain a, Plain b) { return {a.value + b.value}; }
__device__ int describe(Scale) { return 1; }

template <class T, class = void> constexpr bool widens = false;
template <class T> constexpr bool widens<T, std::void_t<decltype(std::declval<T>().widen(1))>> = true;
template <class T> auto adds(int) -> decltype(std::declval<T>() + std::declval<T>(), 1) { return 1; }
template <class T> int adds(long) { return 0; }
template <class T> auto described(T t, int) -> decltype(describe(t)) { return 1; }
template <class T> int described(T, long) { return 0; }
template <class T> __device__ auto weighs(T *t, int) -> decltype(t->weight()) { return 1; }
template <class T> __device__ int weighs(T *, long) { return 0; }

__global__ void ask(int *out) {
    out[0] = weighs((Host *)nullptr, 0);
    out[1] = sizeof(Padded);
}

int main() {
    int *device, answers[2];
    cudaMalloc(&device, sizeof answers);
    ask<<<1, 1>>>(device);
    cudaMemcpy(answers, device, sizeof answers, cudaMemcpyDeviceToHost);
    printf("host member seen by a kernel %d, size %d and %zu\n", answers[0], answers[1], sizeof(Padded));
    printf("trivial %d\n", std::is_trivially_copyable<Counted>::value);
    printf("invocable %d, result %zu\n", std::is_invocable_v<Scale, int>, sizeof(std::invoke_result_t<Scale, int>));
    printf("widens %d %d\n", widens<Scale>, widens<Plain>);
    printf("adds %d %d\n", adds<Plain>(0), adds<Scale>(0));
    printf("described %d %d\n", described(Scale{}, 0), described(Plain{}, 0));
}
