/* Makes half2 and its kin unions of their two elements and one word.
 *
 * A compiler copies a struct field by field, and then spends instructions on joining the halves
 * for each operation on the pair. It copies such a union as its word. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    GHashTable *elements; /* each record that was changed, to the member with its old fields */
} Pairing;

static bool is_pair(const IrRecord *record) {
    if (!record->declaration.is_library || record->is_union || record->is_anonymous ||
        record->size != 4 || record->alignment != 4 || record->fields->len != 2)
        return false;
    const IrField *low = record->fields->pdata[0], *high = record->fields->pdata[1];
    return low->type->kind == IR_RECORD && low->type->record == high->type->record &&
           low->type->size == 2;
}

static IrField *elements_of(Pairing *pairing, IrRecord *record) {
    if (!record || !is_pair(record))
        return g_hash_table_lookup(pairing->elements, record);
    IrModule *module = pairing->module;
    IrRecord *elements = IR_NEW(module, IrRecord);
    *elements = *record;
    elements->declaration.name = "elements";
    elements->declaration.comment = elements->declaration.trailing_comment = NULL;
    elements->alignment = 2;
    elements->is_anonymous = true;
    record->fields = ir_list(module);
    IrField *member =
        edit_add_field(module, record, "elements", ir_record_type(module, elements), 0);
    edit_add_field(module, record, "word", ir_integer_type(4, false), 0)->bit_offset = 0;
    record->size = 4;
    record->is_union = true;
    g_hash_table_insert(pairing->elements, record, member);
    return member;
}

static void reach_elements(IrExpr **slot, void *data) {
    Pairing *pairing = data;
    IrExpr *expr = *slot;
    IrField *member = elements_of(pairing, edit_element_type(expr->type)->record);
    if (member && expr->kind == IR_AGGREGATE && expr->type->record && expr->operands->len) {
        IrExpr *inner = ir_expr(pairing->module, IR_AGGREGATE, member->type, NULL, NULL);
        g_ptr_array_extend(inner->operands, expr->operands, NULL, NULL);
        g_ptr_array_set_size(expr->operands, 0);
        g_ptr_array_add(expr->operands, inner);
        expr->field = member;
    }
    if (expr->kind == IR_MEMBER &&
        (member = elements_of(pairing, ir_operand(expr, 0)->type->record)))
        expr->operands->pdata[0] = ir_member(pairing->module, ir_operand(expr, 0), member);
}

void pairs_unite(IrModule *module) {
    g_autoptr(GHashTable) elements = g_hash_table_new(NULL, NULL);
    const IrVisitor visitor = {.expr = reach_elements, .data = &(Pairing){module, elements}};
    for (guint i = 0; i < module->variables->len; i++)
        ir_walk_expr(&((IrVariable *)module->variables->pdata[i])->initializer, &visitor);
    edit_walk_functions(module->functions, &visitor);
}
