// `new` gives null when the heap is full, so it constructs only in a block that it got.
// RUN: %migrate %s %quietly
// RUN: %show %t/full_heap.cl | FileCheck %s
struct Node {
    int key;
    __device__ Node(int key) : key(key) {}
};

// CHECK-LABEL: __kernel void grow(
// CHECK:      object = {{.*}}cto_malloc(
// CHECK-NEXT: if (object)
// CHECK-NEXT: *object = make_Node(7);
__global__ void grow(int *out) {
    Node *node = new Node(7);
    *out = node ? node->key : -1;
    delete node;
}
