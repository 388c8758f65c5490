// One workspace seen through many types. Each kernel stores through one view, overwrites through
// another, and reads the first again.
#include <cstdio>
struct Header { int count; int flags; };
struct Sample { float value; float weight; };
union Either { int *words; float *reals; };
using real = float;

__global__ void structs(Header *h, Sample *s, int *out) { h->flags = 1; s->value = 2.0f; *out = h->flags; }
__global__ void whole(Header *h, Sample *s, int *out) { *h = Header{1, 1}; *s = Sample{2.0f, 2.0f}; *out = h->flags; }
__global__ void unions(Either a, Either b, int *out) { a.words[1] = 1; b.reals[0] = 2.0f; *out = a.words[1]; }
__global__ void sizes(size_t *n, real *r, int *out) { *n = 1; *r = 2.0f; *out = *n >> 32; }
__global__ void pointers(void **p, unsigned long long *n, int *out) { *p = out; *n = 0; *out = *p ? 1 : 0x40000000; }
__global__ void flags(bool *b, short *s, int *out) { b[4] = true; *s = 0; *out = b[4] ? 1 : 0x40000000; }
__global__ void rows(int (*m)[2], float *r, int *out) { m[0][1] = 1; *r = 2.0f; *out = m[0][1]; }
__global__ void hinted(int *w, float *r, int *out) { __stcs(w + 1, 1); __stwb(r, 2.0f); *out = __ldcs(w + 1); }
__global__ void stored(void **table, int *out) {
    int *w = (int *)table[0];
    float *r = (float *)table[1];
    w[1] = 1; *r = 2.0f; *out = w[1];
}

int main() {
    char *pool; int *out; void **table;
    cudaMalloc(&pool, 64); cudaMalloc(&out, 64); cudaMalloc(&table, 16);
    void *views[] = {pool, pool + 4};
    cudaMemcpy(table, views, sizeof views, cudaMemcpyHostToDevice);
    Either a, b;
    a.words = (int *)pool; b.reals = (float *)(pool + 4);
    structs<<<1, 1>>>((Header *)pool, (Sample *)(pool + 4), out);
    whole<<<1, 1>>>((Header *)pool, (Sample *)(pool + 4), out + 1);
    unions<<<1, 1>>>(a, b, out + 2);
    sizes<<<1, 1>>>((size_t *)pool, (real *)(pool + 4), out + 3);
    pointers<<<1, 1>>>((void **)pool, (unsigned long long *)pool, out + 4);
    flags<<<1, 1>>>((bool *)pool, (short *)(pool + 4), out + 5);
    rows<<<1, 1>>>((int (*)[2])pool, (float *)(pool + 4), out + 6);
    hinted<<<1, 1>>>((int *)pool, (float *)(pool + 4), out + 7);
    stored<<<1, 1>>>(table, out + 8);
    int h[9];
    cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost);
    for (int v : h) printf("%#x\n", v);
}
