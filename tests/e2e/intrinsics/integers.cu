// Bit operations, short and high products, and dot products.
#define EXPRESSIONS(X)                                                                             \
    X(__popc(u)) X(__popcll(p)) X(__clz(u)) X(__clzll(p)) X(__ffs(u)) X(__ffsll(p)) X(__brev(u))   \
    X(__brevll(p)) X(__byte_perm(u, v, w)) X(__fns(u, v % 32, int(w % 9) - 4))                     \
    X(__funnelshift_l(u, v, w)) X(__funnelshift_lc(u, v, w)) X(__funnelshift_r(u, v, w))           \
    X(__funnelshift_rc(u, v, w)) X(__mulhi(u, v)) X(__umulhi(u, v)) X(__mul64hi(p, q))             \
    X(__umul64hi(p, q)) X(__mul24(u, v)) X(__umul24(u, v)) X(__sad(u, v, w)) X(__usad(u, v, w))    \
    X(__hadd(int(u), int(v))) X(__rhadd(u, v)) X(__uhadd(u, v)) X(__urhadd(u, v))                  \
    X(__dp4a(u, v, w)) X(__dp4a(int(u), int(v), int(w))) X(__dp2a_lo(u, v, w)) X(__dp2a_hi(u, v, w)) \
    X(__dp2a_lo(int(u), int(v), int(w))) X(__dp2a_hi(int(u), int(v), int(w)))                      \
    X(min(u, int(v))) X(max(p, q)) X(umin(u, v)) X(ullmax(p, q)) X(std::abs(p | 1))
#include "sweep.cuh"
