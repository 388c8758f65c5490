// Inline PTX is carried over as text with its operands. A later pass decides what it means.
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/statements.h"
#include "device/lower/types.h"

#include <string.h>

// libclang gives the text in LLVM's form: $0 for an operand, $$ for a dollar, and a bare %.
static const char *text_as_written(Lowering *lowering, CXCursor cursor) {
    g_autofree char *given = string_take(clang_Cursor_getGCCAssemblyTemplate(cursor));
    GString *text = g_string_new(NULL);
    for (const char *at = given; *at; at++) {
        if (*at == '%' || *at == REGISTER_MARK)
            g_string_append(text, "%%");
        else if (*at != '$')
            g_string_append_c(text, *at);
        else if (g_str_has_prefix(at, "${:uid}"))
            g_string_append(text, "%="), at += strlen("{:uid}");
        else if (g_ascii_isdigit(at[1]))
            g_string_append_c(text, '%');
        else if (at[1])
            g_string_append_c(text, at[1] == '(' ? '{' : at[1] == ')' ? '}' : at[1]), at++;
    }
    return lower_keep(lowering, g_string_free(text, false));
}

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
    IrAssembly *assembly = IR_NEW(lowering->module, IrAssembly);
    *assembly = (IrAssembly){.text = text_as_written(lowering, cursor),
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
