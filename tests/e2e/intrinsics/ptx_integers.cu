// PTX on integers: arithmetic, bit fields, carries, predicates and branches.
#include "ptx_operands.cuh"

#define FIELD "l"(p), "r"(v % 80), "r"(w % 80), "l"(q)
#define SHIFT "h"((unsigned short)u), "r"(v)
#define EXPRESSIONS(X) \
    X(W("abs.s32 %0, %1;", WORDS)) \
    X(W("cnot.b32 %0, %1;", WORDS)) \
    X(W("bfind.s32 %0, %1;", WORDS)) \
    X(W("bfind.shiftamt.u32 %0, %1;", WORDS)) \
    X(W("bfind.shiftamt.s32 %0, %1;", WORDS)) \
    X(W("add.sat.s32 %0, %1, %2;", WORDS)) \
    X(W("sub.sat.s32 %0, %1, %2;", WORDS)) \
    X(W("div.u32 %0, %1, %2;", WORDS)) \
    X(W("div.s32 %0, %1, %2;", WORDS)) \
    X(W("rem.u32 %0, %1, %2;", WORDS)) \
    X(W("rem.s32 %0, %1, %2;", WORDS)) \
    X(W("mul24.lo.s32 %0, %1, %2;", WORDS)) \
    X(W("mul24.lo.u32 %0, %1, %2;", WORDS)) \
    X(W("mul24.hi.u32 %0, %1, %2;", WORDS)) \
    X(W("mul24.hi.s32 %0, %1, %2;", WORDS)) \
    X(W("bmsk.clamp.b32 %0, %1, %2;", WORDS)) \
    X(W("bmsk.wrap.b32 %0, %1, %2;", WORDS)) \
    X(W("szext.clamp.s32 %0, %1, %2;", WORDS)) \
    X(W("szext.wrap.u32 %0, %1, %2;", WORDS)) \
    X(W("set.lt.u32.s32 %0, %1, %2;", WORDS)) \
    X(W("set.hs.u32.u32 %0, %1, %2;", WORDS)) \
    X(W("mad.hi.u32 %0, %1, %2, %3;", WORDS)) \
    X(W("mad.hi.s32 %0, %1, %2, %3;", WORDS)) \
    X(W("mad24.lo.s32 %0, %1, %2, %3;", WORDS)) \
    X(W("mad24.lo.u32 %0, %1, %2, %3;", WORDS)) \
    X(W("sad.s32 %0, %1, %2, %3;", WORDS)) \
    X(W("sad.u32 %0, %1, %2, %3;", WORDS)) \
    X(W("dp4a.u32.s32 %0, %1, %2, %3;", WORDS)) \
    X(W("dp4a.s32.u32 %0, %1, %2, %3;", WORDS)) \
    X(W("dp2a.lo.s32.s32 %0, %1, %2, %3;", WORDS)) \
    X(W("dp2a.hi.u32.u32 %0, %1, %2, %3;", WORDS)) \
    X(W("dp2a.lo.u32.s32 %0, %1, %2, %3;", WORDS)) \
    X(W("slct.u32.s32 %0, %1, %2, %3;", WORDS)) \
    X(W("prmt.b32.f4e %0, %1, %2, %3;", WORDS)) \
    X(W("prmt.b32.b4e %0, %1, %2, %3;", WORDS)) \
    X(W("prmt.b32.rc8 %0, %1, %2, %3;", WORDS)) \
    X(W("prmt.b32.ecl %0, %1, %2, %3;", WORDS)) \
    X(W("prmt.b32.ecr %0, %1, %2, %3;", WORDS)) \
    X(W("prmt.b32.rc16 %0, %1, %2, %3;", WORDS)) \
    X(W("vmin.s32.s32.s32.max %0, %1, %2, %3;", WORDS)) \
    X(W("vmax.s32.s32.s32.min %0, %1, %2, %3;", WORDS)) \
    X(W("vshr.u32.u32.u32.clamp.add %0, %1, %2, %3;", WORDS)) \
    X(W("vshl.u32.u32.u32.clamp.add %0, %1, %2, %3;", WORDS)) \
    X(L("abs.s64 %0, %1;", LONGS)) \
    X(L("brev.b64 %0, %1;", LONGS)) \
    X(L("div.u64 %0, %1, %2;", LONGS)) \
    X(L("div.s64 %0, %1, %2;", LONGS)) \
    X(L("rem.u64 %0, %1, %2;", LONGS)) \
    X(L("rem.s64 %0, %1, %2;", LONGS)) \
    X(L("mad.hi.u64 %0, %1, %2, %3;", LONGS)) \
    X(L("mad.hi.s64 %0, %1, %2, %3;", LONGS)) \
    X(W("bfind.u64 %0, %1;", LONGS)) \
    X(W("bfind.s64 %0, %1;", LONGS)) \
    X(W("cvt.u32.u64 %0, %1;", LONGS)) \
    X(W("cvt.sat.s32.s64 %0, %1;", LONGS)) \
    X(W("cvt.sat.u32.s64 %0, %1;", LONGS)) \
    X(H("neg.s16 %0, %1;", SHORTS)) \
    X(H("not.b16 %0, %1;", SHORTS)) \
    X(H("abs.s16 %0, %1;", SHORTS)) \
    X(H("add.u16 %0, %1, %2;", SHORTS)) \
    X(H("sub.s16 %0, %1, %2;", SHORTS)) \
    X(H("mul.lo.u16 %0, %1, %2;", SHORTS)) \
    X(H("mul.hi.s16 %0, %1, %2;", SHORTS)) \
    X(H("min.s16 %0, %1, %2;", SHORTS)) \
    X(H("max.u16 %0, %1, %2;", SHORTS)) \
    X(H("and.b16 %0, %1, %2;", SHORTS)) \
    X(W("mul.wide.s16 %0, %1, %2;", SHORTS)) \
    X(W("mul.wide.u16 %0, %1, %2;", SHORTS)) \
    X(W("cvt.s32.s16 %0, %1;", SHORTS)) \
    X(W("cvt.u32.s16 %0, %1;", SHORTS)) \
    X(W("cvt.s32.s8 %0, %1;", SHORTS)) \
    X(W("cvt.u32.u8 %0, %1;", WORDS)) \
    X(W("cvt.sat.s8.s32 %0, %1;", WORDS)) \
    X(W("cvt.sat.u8.s32 %0, %1;", WORDS)) \
    X(W("cvt.sat.s16.u32 %0, %1;", WORDS)) \
    X(W("cvt.sat.u32.s32 %0, %1;", WORDS)) \
    X(L("cvt.s64.s32 %0, %1;", WORDS)) \
    X(L("cvt.u64.u32 %0, %1;", WORDS)) \
    X(L("cvt.u64.s32 %0, %1;", WORDS)) \
    X(W("cvt.pack.sat.s8.s32.b32 %0, %1, %2, %3;", WORDS)) \
    X(W("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;", WORDS)) \
    X(L("bfe.u64 %0, %1, %2, %3;", FIELD)) \
    X(L("bfe.s64 %0, %1, %2, %3;", FIELD)) \
    X(L("bfi.b64 %0, %4, %1, %2, %3;", FIELD)) \
    X(H("shl.b16 %0, %1, %2;", SHIFT)) \
    X(H("shr.s16 %0, %1, %2;", SHIFT)) \
    X(H("shr.u16 %0, %1, %2;", SHIFT)) \
    X(W("{ .reg .u32 t; add.cc.u32 t, %1, %2; addc.cc.u32 t, t, %3; addc.u32 %0, t, t; }", WORDS)) \
    X(W("{ .reg .u32 t; sub.cc.u32 t, %1, %2; subc.cc.u32 t, t, %3; subc.u32 %0, t, %1; }", WORDS)) \
    X(W("{ .reg .u32 t; sub.cc.u32 t, %1, %2; addc.u32 %0, t, %3; }", WORDS)) \
    X(W("{ .reg .u32 t; add.cc.u32 t, %1, %2; subc.u32 %0, t, %3; }", WORDS)) \
    X(W("{ .reg .u32 t; mad.lo.cc.u32 t, %1, %2, %3; madc.hi.cc.u32 t, %1, %2, t; madc.lo.u32 %0, t, 3, %1; }", WORDS)) \
    X(W("{ .reg .s32 t; mad.hi.cc.s32 t, %1, %2, %3; madc.lo.cc.s32 t, %1, %2, t; madc.hi.s32 %0, t, %3, %1; }", WORDS)) \
    X(L("{ .reg .u64 t; add.cc.u64 t, %1, %2; addc.cc.u64 t, t, %3; addc.u64 %0, t, t; }", LONGS)) \
    X(L("{ .reg .u64 t; sub.cc.s64 t, %1, %2; subc.cc.s64 t, t, %3; subc.s64 %0, t, %1; }", LONGS)) \
    X(L("{ .reg .u64 t; mad.lo.cc.u64 t, %1, %2, %3; madc.hi.cc.u64 t, %1, %2, t; madc.hi.u64 %0, t, 3, %1; }", LONGS)) \
    X(W("{ .reg .pred p, q; setp.lo.u32 p|q, %1, %2; selp.u32 %0, 1, 2, p; @q add.u32 %0, %0, 4; }", WORDS)) \
    X(W("{ .reg .pred p<3>; setp.gt.s32 p0, %3, 0; setp.le.xor.s32 p1|p2, %1, %2, !p0; selp.u32 %0, 1, 2, p1; @!p2 add.u32 %0, %0, 4; }", WORDS)) \
    X(W("{ .reg .pred p; setp.ne.b32 p, %3, 0; setp.hi.and.u32 p|_, %1, %2, p; selp.b32 %0, (3 << 4) | 1, ~7, p; }", WORDS)) \
    X(W("{ .reg .pred p; .reg .u32 t, n; mov.u32 t, %1; mov.u32 n, 0; top: setp.eq.u32 p, t, 0; @p bra done; shr.u32 t, t, 3; add.u32 n, n, %2; bra.uni top; done: mov.u32 %0, n; }", WORDS)) \
    X(W("{ .reg .u32 t; mov.u32 t, %1; { .reg .u32 t; mov.u32 t, %2; /* hides the outer one */ } mov.u32 %0, t; }", WORDS)) \
    X(W("{ .reg .b8 e<4>; mov.b32 {e0, e1, e2, e3}, %1; mov.b32 %0, {e3, e0, e2, e1}; }", WORDS))

#include "sweep.cuh"
