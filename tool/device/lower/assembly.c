// Inline PTX is carried over as text with its operands. A later pass decides what it means.
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/statements.h"
#include "device/lower/types.h"

static IrAsmOperand *lower_operand(Lowering *lowering, CXCursor cursor, unsigned index,
                                   bool is_output) {
    CXString constraint;
    CXCursor value;
    if (is_output)
        clang_Cursor_getGCCAssemblyOutput(cursor, index, &constraint, &value);
    else
        clang_Cursor_getGCCAssemblyInput(cursor, index, &constraint, &value);
    IrAsmOperand *operand = IR_NEW(lowering->module, IrAsmOperand);
    operand->constraint = lower_keep(lowering, string_take(constraint));
    if (g_str_equal(operand->constraint, "n"))
        operand->value = fold_number(lowering, value, type_of(lowering, value));
    if (!operand->value) {
        IrExpr *lowered = expr_lower(lowering, value);
        if (lowering->frame->temporaries->len > 0)
            lower_unsupported(lowering, "objects with destructors among the operands of asm");
        operand->value =
            emit_value(lowering, is_output ? value_as_lvalue(lowering, lowered) : lowered);
    }
    return operand;
}

void assembly_lower(Lowering *lowering, CXCursor cursor) {
    if (clang_Cursor_isGCCAssemblyHasGoto(cursor))
        lower_unsupported(lowering, "asm goto");
    GString *text = g_string_new(lower_keep(lowering, node_assembly_text(cursor)));
    g_string_replace(text, (char[]){REGISTER_MARK, 0}, "%%", 0);
    IrAssembly *assembly = IR_NEW(lowering->module, IrAssembly);
    *assembly = (IrAssembly){.text = lower_keep(lowering, g_string_free(text, false)),
                             .operands = ir_list(lowering->module),
                             .output_count = clang_Cursor_getGCCAssemblyNumOutputs(cursor),
                             .clobbers = ir_list(lowering->module),
                             .is_volatile = clang_Cursor_isGCCAssemblyVolatile(cursor)};
    for (unsigned i = 0; i < assembly->output_count; i++)
        g_ptr_array_add(assembly->operands, lower_operand(lowering, cursor, i, true));
    for (unsigned i = 0; i < clang_Cursor_getGCCAssemblyNumInputs(cursor); i++)
        g_ptr_array_add(assembly->operands, lower_operand(lowering, cursor, i, false));
    for (unsigned i = 0; i < clang_Cursor_getGCCAssemblyNumClobbers(cursor); i++)
        g_ptr_array_add(assembly->clobbers,
                        (char *)lower_keep(
                            lowering, string_take(clang_Cursor_getGCCAssemblyClobber(cursor, i))));
    emit_new(lowering, IR_ASM, NULL)->assembly = assembly;
}
