// Two lambdas that host code would take for one are refused.
// RUN: %refused %s 2>&1 | %diagnostics
template <class F> __global__ void each(F f) { f(); }
#define LAUNCH(...) each<<<1, 1>>>([=] __device__() { __VA_ARGS__; })
#define BOTH(a, b) LAUNCH(*a = 1); LAUNCH(*b = 2)
// DIAG: error: host code cannot name the instantiation {{.*}} [kernel-stub]
// DIAG: :[[#@LINE+1]]:{{.*}} error: host code cannot tell this lambda from another {{.*}} [kernel-stub]
void run(int *first, int *second) { BOTH(first, second); }
