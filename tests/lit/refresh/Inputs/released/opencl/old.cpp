#include <cutover/runtime.h>
#include <cstdio>

struct View { int *data; };

__global__ void vote(View view) { CTO_RUN_KERNEL(vote, view); }

__global__ void mirror(int *out) { CTO_RUN_KERNEL(mirror, out); }

__global__ void greet(int n) { CTO_RUN_KERNEL(greet, n); }

int main() {
    int *out, values[2];
    ctoMalloc(&out, 33 * sizeof *out);
    CTO_LAUNCH(vote, 1, 32)(View{out});
    CTO_LAUNCH(mirror, 1, 32)(out + 1);
    CTO_LAUNCH(greet, 1, 1)(1);
    ctoMemcpy(values, out, sizeof values, ctoMemcpyDeviceToHost);
    printf("%d %d\n", values[0], values[1]);
}

/* The kernels, and the names that the code above has for them. */
#include "old.cl"
#include "old.twin.cl"
CTO_KERNEL(vote, (View), vote);
CTO_KERNEL(mirror, (int *), mirror);
CTO_KERNEL(greet, (int), greet);

/* What the kernels have their own copy of. */
CTO_ASSERT_SIZE(8, View);
