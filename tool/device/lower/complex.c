// C's _Complex numbers, on which std::complex is built. Each is a record of its two parts, and
// device/support.h has the arithmetic.
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/types.h"

static const char *word_for(const IrType *part) { return part->size == 8 ? "double" : "float"; }

const IrType *complex_type(Lowering *lowering, const IrType *element) {
    return type_support(lowering, ir_format(lowering->module, "cto_%s_parts", word_for(element)));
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

IrExpr *complex_join(Lowering *lowering, const IrType *type, IrExpr *real, IrExpr *imaginary) {
    IrModule *module = lowering->module;
    return ir_expr(module, IR_AGGREGATE, ir_unqualified(module, type),
                   ir_convert(module, part_type(type), real),
                   imaginary ? ir_convert(module, part_type(type), imaginary) : NULL);
}

IrExpr *complex_convert(Lowering *lowering, const IrType *type, IrExpr *number) {
    if (number->type->kind != IR_RECORD)
        return complex_join(lowering, type, number, NULL);
    if (number->type->size == type->size)
        return number;
    IrExpr *setup = NULL, *kept = emit_kept(lowering, "number", number, &setup);
    IrExpr *real = complex_part(lowering, value_copy_tree(lowering, kept), false);
    return emit_sequence(lowering, setup,
                         complex_join(lowering, type, real, complex_part(lowering, kept, true)));
}

IrExpr *complex_arithmetic(Lowering *lowering, const IrType *type, IrOperator op, IrExpr *left,
                           IrExpr *right) {
    static const char *const verbs[] = {[IR_ADD] = "add",
                                        [IR_SUBTRACT] = "subtract",
                                        [IR_MULTIPLY] = "multiply",
                                        [IR_DIVIDE] = "divide"};
    if (type->kind != IR_RECORD)
        lower_unsupported(lowering, "this operator on _Complex numbers");
    const IrType *part =
        ir_float_type(MAX(part_type(left->type)->size, part_type(right->type)->size));
    const bool is_left_real = left->type->kind != IR_RECORD,
               is_right_real = right->type->kind != IR_RECORD;
    left = is_left_real ? left : complex_convert(lowering, complex_type(lowering, part), left);
    right = is_right_real ? right : complex_convert(lowering, complex_type(lowering, part), right);
    IrExpr *call = call_support(lowering, ir_format(lowering->module, "cto_%s_%s%s%s",
                                                    word_for(part), is_left_real ? "real_" : "",
                                                    verbs[op], is_right_real ? "_real" : ""));
    return complex_convert(lowering, type,
                           call_finish(lowering, IR_PASS(call, left, right), false));
}
