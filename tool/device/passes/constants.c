/* Gives back the names of constants where lowering had only their values.
 *
 * A number of an enum's type, such as a template's argument, becomes its enumerator. In a template,
 * an array's bound names the pattern's copy of a local constant, and comes to name the local. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    GHashTable *seen;  /* IrConstant */
    GPtrArray *locals; /* IrStmt: the function's IR_DECLARE_CONSTANT so far */
} Namer;

static void name_number(IrExpr **slot, void *data);

static void name_value(Namer *namer, IrConstant *constant) {
    if (g_hash_table_add(namer->seen, constant))
        ir_walk_expr(&constant->value, &(IrVisitor){.expr = name_number, .data = namer});
}

static void name_number(IrExpr **slot, void *data) {
    Namer *namer = data;
    const IrExpr *number = *slot;
    const IrAlias *alias = number->type->alias;
    if (number->kind == IR_CONSTANT)
        name_value(namer, number->constant);
    if (number->kind != IR_INTEGER_LITERAL || number->text || !alias || !alias->enumerators)
        return;
    for (guint i = 0; i < alias->enumerators->len; i++) {
        const IrExpr *use = alias->enumerators->pdata[i];
        if (use && use->constant && use->constant->value->integer == number->integer) {
            *slot = ir_convert(namer->module, number->type,
                               ir_use_constant(namer->module, use->constant));
            return;
        }
    }
}

static void name_local(IrExpr **slot, void *data) {
    const Namer *namer = data;
    const IrConstant *constant = (*slot)->constant;
    if (!constant || constant->is_local)
        return;
    const IrOrigin *origin = &constant->declaration.origin;
    IR_FOR_EACH (IrStmt, local, namer->locals)
        if (local->origin.line == origin->line &&
            g_strcmp0(local->origin.file, origin->file) == 0 &&
            g_str_equal(local->constant->declaration.name, constant->declaration.name))
            (*slot)->constant = local->constant;
}

static void name_in_statement(IrStmt *statement, void *data) {
    Namer *namer = data;
    if (statement->kind == IR_DECLARE_CONSTANT) {
        name_value(namer, statement->constant);
        g_ptr_array_add(namer->locals, statement);
    }
    const IrType *type = statement->kind == IR_DECLARE ? statement->variable->type : NULL;
    for (; type && type->kind == IR_ARRAY; type = type->target) {
        IrExpr *bound = (IrExpr *)type->written_count;
        ir_walk_expr(&bound, &(IrVisitor){.expr = name_local, .data = namer});
    }
}

void constants_name(IrModule *module) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Namer namer = {module, seen, ir_list(module)};
    const GPtrArray *functions = edit_live_functions(module);
    IR_FOR_EACH (IrFunction, function, functions) {
        g_ptr_array_set_size(namer.locals, 0);
        ir_walk_stmt(function->body, &(IrVisitor){name_in_statement, name_number, &namer});
    }
}
