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
    return b && op == IR_SUBTRACT ? ir_unary(lowering->module, IR_NEGATE, b) : a ? a : b;
}

static IrExpr *call_library(Lowering *lowering, Pair a, IrOperator op, Pair b, int part) {
    static const char *const header[] = {"device/complex.h", NULL};
    IrModule *module = lowering->module;
    const IrType *type = a.real->type;
    const char *spelling =
        ir_format(module, "cto_complex_%s%s($*)", op == IR_DIVIDE ? "quotient" : "product",
                  type->size == 4 ? "f" : "");
    Intrinsic *intrinsic = IR_NEW(module, Intrinsic);
    *intrinsic = (Intrinsic){
        .name = spelling, .spellings = {spelling, spelling}, .includes = {header, header}};
    IrExpr *call = ir_intrinsic(module, intrinsic, type);
    const IrExpr *parts[] = {a.real, a.imaginary, b.real, b.imaginary, ir_int(module, part)};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_ptr_array_add(call->operands,
                        parts[i] ? value_copy_tree(lowering, parts[i]) : ir_zero(module, type));
    return call;
}

// A real factor or divisor works on each part.
static Pair combine(Lowering *lowering, Pair a, IrOperator op, Pair b) {
    if (op == IR_ADD || op == IR_SUBTRACT)
        return (Pair){apply(lowering, a.real, op, b.real),
                      apply(lowering, a.imaginary, op, b.imaginary)};
    if (!b.imaginary)
        return (Pair){apply(lowering, a.real, op, b.real),
                      apply(lowering, a.imaginary, op, b.real)};
    if (!a.imaginary && op == IR_MULTIPLY)
        return combine(lowering, b, op, a);
    return (Pair){call_library(lowering, a, op, b, 0), call_library(lowering, a, op, b, 1)};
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
    const Pair result = combine(lowering, a, op, b);
    return emit_sequence(lowering, setup,
                         complex_join(lowering, type, result.real, result.imaginary));
}
