// An asm statement as an expression, over the operands of sweep.cuh. The letters give the result and
// the operands: Word, Long, Half word, Float, Double.
#pragma once

#define PTX(Type, out, text, ...) ({ Type d; asm(text : out(d) : __VA_ARGS__); d; })
#define WORDS "r"(u), "r"(v), "r"(w)
#define LONGS "l"(p), "l"(q), "l"(p ^ (q << 7))
#define SHORTS "h"((unsigned short)u), "h"((unsigned short)v), "h"((unsigned short)w)
#define FLOATS "f"(a), "f"(b), "f"(c)
#define DOUBLES "d"(x), "d"(y), "d"(z)
#define W(text, operands) PTX(unsigned, "=r", text, operands)
#define L(text, operands) PTX(unsigned long long, "=l", text, operands)
#define H(text, operands) PTX(unsigned short, "=h", text, operands)
#define F(text, operands) PTX(float, "=f", text, operands)
#define D(text, operands) PTX(double, "=d", text, operands)
