// Host code has no device library's types, so a trait there would miss a method that names one.
// RUN: %refused %s 2>&1 | FileCheck %s --implicit-check-not=error:
#include <cooperative_groups.h>

struct Mean {
    // CHECK: hidden_method.cu:[[#@LINE+1]]:{{.*}} error: a trait in host code may look for 'finish'{{.*}} [hidden-method]
    __device__ int finish(cooperative_groups::thread_block block) const { return block.size(); }
    __device__ int begin(cooperative_groups::thread_block block) const { return block.thread_rank(); }
};

template <class Op> auto has_finish(int) -> decltype(&Op::finish, 'y');
template <class Op> int has_finish(long);
int main() { return sizeof has_finish<Mean>(0); }
