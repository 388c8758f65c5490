/* An anonymous member can be reached only through its own fields, and initialized only by position.
 * Any other use, such as a copy of it in a constructor, needs a name for it. */
#include "device/print/anonymous.h"

#include "device/print/printer.h"

static void need_name(GHashTable *seen, const IrType *type);

static void visit_record(GHashTable *seen, IrRecord *record) {
    if (!g_hash_table_add(seen, record))
        return;
    IR_FOR_EACH (IrField, field, record->fields) {
        if (edit_is_anonymous(field) && print_is_natural(record) &&
            print_is_natural(field->type->record) && !field->type->is_volatile) {
            field->type->record->declaration.comment = NULL;
            visit_record(seen, field->type->record);
        } else {
            need_name(seen, field->type);
        }
    }
    if (record->in_global)
        visit_record(seen, record->in_global);
}

static void need_name(GHashTable *seen, const IrType *type) {
    while (type->target)
        type = type->target;
    if (!type->record)
        return;
    type->record->is_anonymous = false;
    visit_record(seen, type->record);
}

static void visit_expression(GHashTable *seen, const IrExpr *expr, bool is_nameless) {
    if (!expr)
        return;
    if (!is_nameless)
        need_name(seen, expr->type);
    if (expr->subject)
        need_name(seen, expr->subject);
    const IrRecord *record = expr->type->record;
    const bool is_by_position = expr->kind == IR_AGGREGATE && record &&
                                (!record->is_union || expr->field == record->fields->pdata[0]);
    IR_FOR_EACH (IrExpr, operand, expr->operands)
        visit_expression(seen, operand,
                         operand->type->record && operand->type->record->is_anonymous &&
                             ((expr->kind == IR_MEMBER && operand->kind == IR_MEMBER) ||
                              (is_by_position && operand->kind == IR_AGGREGATE)));
}

static void visit_statement(IrStmt *statement, void *seen) {
    if (statement->variable)
        need_name(seen, statement->variable->type);
    visit_expression(seen, statement->value, false);
    visit_expression(seen, statement->step, false);
    if (statement->assembly)
        IR_FOR_EACH (IrAsmOperand, operand, statement->assembly->operands)
            visit_expression(seen, operand->value, false);
}

void anonymous_settle(IrModule *module, IrRecord *variables) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (variables)
        visit_record(seen, variables);
    IR_FOR_EACH (IrVariable, variable, module->variables) {
        need_name(seen, variable->type);
        visit_expression(seen, variable->initializer, false);
    }
    const GPtrArray *functions = edit_live_functions(module);
    IR_FOR_EACH (IrFunction, function, functions) {
        need_name(seen, function->result);
        IR_FOR_EACH (IrVariable, parameter, function->parameters)
            need_name(seen, parameter->type);
        ir_walk_stmt(function->body, &(IrVisitor){.stmt = visit_statement, .data = seen});
    }
}
