/* Takes a module's asm statements through three rounds: all are read, since one may declare a
 * register for another; each is translated; and then each is replaced, or kept. */
#include "device/ptx/ptx.h"

#include "device/passes/edit.h"
#include "device/ptx/families.h"
#include "device/ptx/statement.h"

#include <string.h>

typedef struct {
    PtxBuilder builder;
    PtxRegisters *registers;
    GPtrArray *statements; /* PtxStatement */
    IrFunction *function;
    GPtrArray *neighbours; /* its statements so far */
} Pass;

static void read_statement(IrStmt *found, void *data) {
    Pass *pass = data;
    if (found->kind != IR_ASM)
        return;
    const GPtrArray *lines = ptx_parse(pass->builder.module, found->assembly->text);
    PtxStatement *statement = IR_NEW(pass->builder.module, PtxStatement);
    *statement = (PtxStatement){pass->function, found, lines, pass->neighbours->len,
                                .neighbours = pass->neighbours};
    g_ptr_array_add(pass->neighbours, statement);
    g_ptr_array_add(pass->statements, statement);
    for (guint i = 0; lines && i < lines->len; i++) {
        const PtxLine *line = lines->pdata[i];
        if (line->kind == PTX_REGISTER && ptx_scope_end(lines, i) == lines->len)
            ptx_registers_add_lasting(pass->registers, pass->function, line);
        pass->builder.has_arrivals |= g_pattern_match_simple("bar*.arrive*", line->name);
    }
}

/* CUDA's functions for shared addresses mean what cvta does. */
static void convert_address(IrExpr **slot, void *builder) {
    IrExpr *call = *slot;
    const char *name = call->kind == IR_INTRINSIC ? call->intrinsic->name : "";
    if (g_str_equal(name, "__cvta_generic_to_shared") ||
        g_str_equal(name, "__cvta_shared_to_generic"))
        g_ptr_array_add(call->operands, ptx_shared_origin(builder));
}

/* Whether it makes sense only beside other statements: by a register, a label or a scope. Of one
 * that failed, only the text is sure to be known. */
static bool depends_on_others(const Pass *pass, const PtxStatement *statement) {
    const char *text = statement->statement->assembly->text;
    int depth = 0;
    for (const char *at = text; *at && depth >= 0; at++)
        depth += (*at == '{') - (*at == '}');
    return depth != 0 || statement->is_linked ||
           (!statement->translation &&
            (ptx_registers_mentions_lasting(pass->registers, text) || edit_mentions(text, "bra")));
}

/* Such statements stay together, or go together. */
static void keep_dependent_statements(const Pass *pass) {
    bool is_any_kept = false;
    for (guint i = 0; i < pass->statements->len; i++) {
        const PtxStatement *statement = pass->statements->pdata[i];
        is_any_kept |= !statement->translation && depends_on_others(pass, statement);
    }
    for (guint i = 0; is_any_kept && i < pass->statements->len; i++) {
        PtxStatement *statement = pass->statements->pdata[i];
        if (depends_on_others(pass, statement))
            statement->translation = NULL;
    }
}

static void replace_statement(IrStmt *statement, GPtrArray *translation) {
    const IrStmt *only = translation->len == 1 ? translation->pdata[0] : NULL;
    statement->assembly = NULL;
    if (only && (only->kind == IR_EVALUATE || only->kind == IR_RETURN)) {
        statement->kind = only->kind;
        statement->value = only->value;
    } else if (translation->len == 0) {
        statement->kind = IR_EMPTY;
    } else {
        statement->kind = IR_BLOCK;
        statement->statements = translation;
    }
}

/* A translation needs braces of its own only to keep its variables from its neighbours. */
static void drop_braces(IrStmt *block, void *translations) {
    for (guint i = 0; block->kind == IR_BLOCK && i < block->statements->len; i++) {
        IrStmt *inner = block->statements->pdata[i];
        if (inner->kind != IR_BLOCK || !g_hash_table_contains(translations, inner) ||
            (block->statements->len > 1 && edit_declares(inner)))
            continue;
        IrStmt *first = inner->statements->pdata[0];
        first->comment = inner->comment;
        first->trailing_comment = inner->trailing_comment;
        first->follows_blank_line = inner->follows_blank_line;
        block->is_braceless = false;
        block->statements->pdata[i] = first;
        for (guint j = 1; j < inner->statements->len; j++)
            g_ptr_array_insert(block->statements, (int)(i + j), inner->statements->pdata[j]);
    }
}

static const char *cause_of(IrModule *module, const PtxStatement *statement) {
    const IrOrigin origin = statement->statement->origin;
    g_autofree char *file = g_path_get_basename(origin.file ? origin.file : "");
    g_strcanon(file, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS " +-.", '_');
    return ir_format(module, "%s at %s:%u", statement->obstacle ? statement->obstacle : "PTX", file,
                     origin.line);
}

static void keep_statement(IrModule *module, const PtxStatement *statement, Target target,
                           GPtrArray *all_kept) {
    const IrOrigin origin = statement->statement->origin;
    const char *subject = statement->obstacle
                              ? ir_format(module, "this PTX instruction, %s,", statement->obstacle)
                              : "this PTX";
    if (target == TARGET_C) {
        ir_fail(module, statement->function, origin, "ptx-not-portable",
                ir_format(module, "%s has no form in C; write it as plain CUDA", subject));
        return;
    }
    PtxKept *kept = IR_NEW(module, PtxKept);
    *kept = (PtxKept){
        statement->function,
        {origin, "ptx-not-portable",
         ir_format(module,
                   "%s has no portable form, so kernels that reach it run only on NVIDIA's GPUs",
                   subject)},
        cause_of(module, statement)};
    g_ptr_array_add(all_kept, kept);
    /* On another device, the runtime quotes the start of the text when it refuses the launch. */
    IrAssembly *assembly = statement->statement->assembly;
    assembly->text = ir_format(module, "/* %s */ %s", kept->cause, assembly->text);
}

GPtrArray *ptx_translate(IrModule *module, const IntrinsicTable *intrinsics, Target target) {
    g_autoptr(GHashTable) records = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    Pass pass = {{module, intrinsics, records, .variables = variables},
                 ptx_registers_create(module),
                 .statements = ir_list(module)};
    for (guint i = 0; i < module->functions->len; i++) {
        pass.function = module->functions->pdata[i];
        pass.neighbours = ir_list(module);
        ir_walk_stmt(pass.function->body,
                     &(IrVisitor){.expr = convert_address, .data = &pass.builder});
        ir_walk_stmt(pass.function->body, &(IrVisitor){.stmt = read_statement, .data = &pass});
    }
    GPtrArray *kept = ir_list(module);
    if (pass.statements->len == 0)
        return kept;
    for (guint i = 0; i < pass.statements->len; i++)
        ptx_statement_translate(pass.statements->pdata[i], &pass.builder, pass.registers);
    keep_dependent_statements(&pass);
    g_autoptr(GHashTable) translations = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pass.statements->len; i++) {
        const PtxStatement *statement = pass.statements->pdata[i];
        g_hash_table_add(translations, statement->statement);
        if (statement->translation)
            replace_statement(statement->statement, statement->translation->statements);
        else
            keep_statement(module, statement, target, kept);
    }
    edit_walk_functions(module->functions, &(IrVisitor){.stmt = drop_braces, .data = translations});
    ptx_registers_place(pass.registers);
    ptx_prepare_named_barriers(&pass.builder);
    return kept;
}

const PtxKept *ptx_find_reached(IrModule *module, const GPtrArray *kept, IrFunction *kernel) {
    GPtrArray *reached = kept->len ? ir_reached_functions(module, kernel) : NULL;
    for (guint i = 0; i < kept->len; i++)
        if (g_ptr_array_find(reached, ((const PtxKept *)kept->pdata[i])->function, NULL))
            return kept->pdata[i];
    return NULL;
}
