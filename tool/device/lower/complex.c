// C's _Complex numbers, on which std::complex is built. Each is a record of its two parts, and
// arithmetic is written out part by part.
#include "device/lower/emit.h"
#include "device/lower/types.h"

typedef struct {
    IrExpr *real, *imaginary; // A real operand has no second part.
} Pair;

const IrType *complex_type(Lowering *lowering, const IrType *element) {
    IrModule *module = lowering->module;
    const IrType **known = &lowering->complex_types[element->size == 8];
    if (*known)
        return *known;
    IrRecord *record = edit_new_record(module, element->size == 8 ? "double_parts" : "float_parts");
    record->declaration.is_library = true;
    edit_add_field(module, record, "real", ir_float_type(element->size), 1);
    edit_add_field(module, record, "imaginary", ir_float_type(element->size), 1);
    return *known = ir_record_type(module, record);
}

IrExpr *complex_part(Lowering *lowering, IrExpr *number, bool is_imaginary) {
    if (number->type->kind != IR_RECORD)
        lower_unsupported(lowering, "__real__ or __imag__ of a number that is not complex");
    number = value_is_place(number) ? value_as_lvalue(lowering, number) : number;
    return ir_member(lowering->module, number, number->type->record->fields->pdata[is_imaginary]);
}

static const IrType *part_type(const IrType *type) {
    return ir_float_type(type->kind == IR_RECORD ? type->size / 2 : MAX(type->size, 4));
}

// Parts of that type, which can be repeated once `*setup` has run.
static Pair split(Lowering *lowering, IrExpr *number, const IrType *type, IrExpr **setup) {
    IrModule *module = lowering->module;
    if (!ir_is_lvalue(number) || ir_has_effects(number))
        number = emit_kept(lowering, "operand", number, setup);
    if (number->type->kind != IR_RECORD)
        return (Pair){ir_convert(module, type, number), NULL};
    return (Pair){
        ir_convert(module, type, complex_part(lowering, value_copy_tree(lowering, number), false)),
        ir_convert(module, type, complex_part(lowering, number, true))};
}

IrExpr *complex_join(Lowering *lowering, const IrType *type, IrExpr *real, IrExpr *imaginary) {
    IrModule *module = lowering->module;
    return ir_expr(module, IR_AGGREGATE, ir_unqualified(module, type),
                   ir_convert(module, part_type(type), real),
                   imaginary ? ir_convert(module, part_type(type), imaginary) : NULL);
}

IrExpr *complex_convert(Lowering *lowering, const IrType *type, IrExpr *number) {
    IrExpr *setup = NULL;
    const Pair parts = split(lowering, number, part_type(type), &setup);
    return emit_sequence(lowering, setup,
                         complex_join(lowering, type, parts.real, parts.imaginary));
}

// NULL stands for a part that is missing.
static IrExpr *apply(Lowering *lowering, const IrExpr *left, IrOperator op, const IrExpr *right) {
    IrExpr *a = value_copy_tree(lowering, left), *b = value_copy_tree(lowering, right);
    if (a && b)
        return ir_binary(lowering->module, op, a, b);
    if (op != IR_ADD && op != IR_SUBTRACT)
        return NULL;
    return b && op == IR_SUBTRACT ? ir_unary(lowering->module, IR_NEGATE, b) : a ? a : b;
}

static Pair multiply(Lowering *lowering, Pair a, Pair b) {
    return (Pair){apply(lowering, apply(lowering, a.real, IR_MULTIPLY, b.real), IR_SUBTRACT,
                        apply(lowering, a.imaginary, IR_MULTIPLY, b.imaginary)),
                  apply(lowering, apply(lowering, a.real, IR_MULTIPLY, b.imaginary), IR_ADD,
                        apply(lowering, a.imaginary, IR_MULTIPLY, b.real))};
}

static IrExpr *magnitude(Lowering *lowering, const IrExpr *part) {
    return ir_conditional(
        lowering->module, apply(lowering, part, IR_LESS, ir_zero(lowering->module, part->type)),
        apply(lowering, NULL, IR_SUBTRACT, part), value_copy_tree(lowering, part));
}

// Both are multiplied by the divisor's conjugate, scaled so that no square overflows.
static Pair divide(Lowering *lowering, Pair a, Pair b, IrExpr **setup) {
    IrExpr *divisor = b.real;
    if (b.imaginary) {
        IrExpr *sum =
            apply(lowering, magnitude(lowering, b.real), IR_ADD, magnitude(lowering, b.imaginary));
        const IrExpr *scale = emit_kept(lowering, "scale", sum, setup);
        Pair conjugate = {
            apply(lowering, b.real, IR_DIVIDE, scale),
            apply(lowering, apply(lowering, NULL, IR_SUBTRACT, b.imaginary), IR_DIVIDE, scale)};
        conjugate.real = emit_kept(lowering, "real", conjugate.real, setup);
        conjugate.imaginary = emit_kept(lowering, "imaginary", conjugate.imaginary, setup);
        divisor = emit_kept(lowering, "divisor", multiply(lowering, b, conjugate).real, setup);
        a = multiply(lowering, a, conjugate);
    }
    return (Pair){apply(lowering, a.real, IR_DIVIDE, divisor),
                  apply(lowering, a.imaginary, IR_DIVIDE, divisor)};
}

IrExpr *complex_arithmetic(Lowering *lowering, const IrType *type, IrOperator op, IrExpr *left,
                           IrExpr *right) {
    const IrType *common =
        ir_float_type(MAX(part_type(left->type)->size, part_type(right->type)->size));
    if (type->kind != IR_RECORD)
        lower_unsupported(lowering, "this operator on _Complex numbers");
    IrExpr *setup = NULL;
    const Pair a = split(lowering, left, common, &setup),
               b = split(lowering, right, common, &setup);
    const Pair result = op == IR_MULTIPLY ? multiply(lowering, a, b)
                        : op == IR_DIVIDE ? divide(lowering, a, b, &setup)
                                          : (Pair){apply(lowering, a.real, op, b.real),
                                                   apply(lowering, a.imaginary, op, b.imaginary)};
    return emit_sequence(lowering, setup,
                         complex_join(lowering, type, result.real, result.imaginary));
}
