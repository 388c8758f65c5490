// As under nvcc, a member that is never instantiated may launch a kernel that does not exist.
// RUN: cutover-nvcc -c %s -o %t.o %quietly
// RUN: exits 1 cutover-nvcc -DUSED -c %s -o %t.o 2>&1 | grep "undeclared identifier 'absent'"
__global__ void present(int *) {}
template <class T> struct Buffer {
    T *data;
    void fill() { present<<<1, 1>>>(data); }
    void forgotten() { absent << <1, 1>> >(data); }
};
void use(Buffer<int> buffer) {
    buffer.fill();
#ifdef USED
    buffer.forgotten();
#endif
}
