/* Small questions and edits that several passes need. */
#include "device/passes/edit.h"

#include <string.h>

static bool has_failure(const GPtrArray *functions) {
    for (guint i = 0; i < functions->len; i++)
        if (((const IrFunction *)functions->pdata[i])->failure)
            return true;
    return false;
}

GPtrArray *edit_live_functions(IrModule *module) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *live = ir_list(module);
    const bool were_settled = ir_settle_calls(module, true);
    for (guint i = 0; i < module->functions->len; i++) {
        IrFunction *function = module->functions->pdata[i];
        if (!function->is_kernel)
            continue;
        const GPtrArray *reached = ir_reached_functions(module, function);
        if (has_failure(reached))
            continue;
        for (guint j = 0; j < reached->len; j++)
            if (g_hash_table_add(seen, reached->pdata[j]))
                g_ptr_array_add(live, reached->pdata[j]);
    }
    ir_settle_calls(module, were_settled);
    return live;
}

typedef struct {
    bool (*visit)(IrStmt *declaration, void *data);
    void *data;
} Removal;

static void remove_from_block(IrStmt *block, void *data) {
    const Removal *removal = data;
    if (block->kind != IR_BLOCK)
        return;
    guint kept = 0;
    bool owes_blank_line = false;
    for (guint i = 0; i < block->statements->len; i++) {
        IrStmt *statement = block->statements->pdata[i];
        statement->follows_blank_line |= owes_blank_line;
        owes_blank_line = false;
        if (statement->kind == IR_DECLARE && removal->visit(statement, removal->data)) {
            if (!statement->comment) {
                owes_blank_line = statement->follows_blank_line;
                continue;
            }
            *statement = (IrStmt){.kind = IR_EMPTY,
                                  .comment = statement->comment,
                                  .follows_blank_line = statement->follows_blank_line};
        }
        block->statements->pdata[kept++] = statement;
    }
    g_ptr_array_set_size(block->statements, (gint)kept);
}

void edit_remove_declarations(IrStmt *body, bool (*visit)(IrStmt *declaration, void *data),
                              void *data) {
    Removal removal = {visit, data};
    ir_walk_stmt(body, &(IrVisitor){.stmt = remove_from_block, .data = &removal});
}

bool edit_declares(const IrStmt *block) {
    IR_FOR_EACH (const IrStmt, statement, block->statements)
        if (statement->kind == IR_DECLARE || statement->kind == IR_DECLARE_CONSTANT)
            return true;
    return false;
}

bool edit_ends_with_jump(const IrStmt *block) {
    if (block->statements->len == 0)
        return false;
    const IrStmt *last = block->statements->pdata[block->statements->len - 1];
    return last->kind == IR_RETURN || last->kind == IR_BREAK || last->kind == IR_CONTINUE;
}

static bool declares_template_argument(const IrStmt *statement) {
    return statement->kind == IR_DECLARE_CONSTANT && !statement->origin.file;
}

void edit_prepend(IrStmt *body, const GPtrArray *statements) {
    guint first = 0;
    while (first < body->statements->len &&
           declares_template_argument(body->statements->pdata[first]))
        first++;
    if (statements->len && first < body->statements->len)
        ((IrStmt *)body->statements->pdata[first])->follows_blank_line = true;
    for (guint i = 0; i < statements->len; i++)
        g_ptr_array_insert(body->statements, (gint)(first + i), statements->pdata[i]);
}

GPtrArray *edit_live_kernels(IrModule *module, bool are_twins) {
    GPtrArray *functions = edit_live_functions(module);
    GPtrArray *kernels = ir_list(module);
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        if (function->is_kernel && (function->twin_of != NULL) == are_twins &&
            (!are_twins || g_ptr_array_find(functions, function->twin_of, NULL)))
            g_ptr_array_add(kernels, function);
    }
    return kernels;
}

void edit_walk_functions(const GPtrArray *functions, const IrVisitor *visitor) {
    for (guint i = 0; i < functions->len; i++)
        ir_walk_stmt(((IrFunction *)functions->pdata[i])->body, visitor);
}

const IrType *edit_element_type(const IrType *type) {
    while (type->kind == IR_ARRAY)
        type = type->target;
    return type;
}

bool edit_holds_pointer(const IrType *type) {
    type = edit_element_type(type);
    for (guint i = 0; type->kind == IR_RECORD && i < type->record->fields->len; i++)
        if (edit_holds_pointer(((const IrField *)type->record->fields->pdata[i])->type))
            return true;
    return type->kind == IR_POINTER;
}

bool edit_is_whole_vector(const IrType *type) {
    if (type->kind != IR_RECORD || !type->record->is_vector)
        return false;
    const IrRecord *record = type->record;
    return (record->fields->len == 2 || record->fields->len == 4) &&
           record->alignment == record->size;
}

unsigned edit_field_index(const IrRecord *record, const IrField *field) {
    guint index = 0;
    const bool is_found = g_ptr_array_find(record->fields, field, &index);
    g_assert(is_found);
    return index;
}

const char *edit_type_word(IrModule *module, const IrType *type) {
    static const char *const integers[][2] = {
        {"uchar", "char"}, {"ushort", "short"}, {"uint", "int"}, {"ulong", "long"}};
    switch (type->kind) {
    case IR_VOID: return "void";
    case IR_BOOL: return "bool";
    case IR_INTEGER: return integers[g_bit_nth_lsf((gulong)type->size, -1)][type->is_signed];
    case IR_FLOAT: return type->size == 8 ? "double" : "float";
    case IR_POINTER: return ir_format(module, "%s_pointer", edit_type_word(module, type->target));
    case IR_ARRAY: return edit_type_word(module, type->target);
    case IR_RECORD: break;
    }
    const char *name = type->record->declaration.name;
    if (!name)
        return "struct";
    name += strspn(name, "_");
    return g_str_has_prefix(name, "cto_") ? name + strlen("cto_") : name;
}

const char *edit_space_word(IrSpace space) {
    static const char *const words[] = {
        [IR_SPACE_UNKNOWN] = "unknown", [IR_SPACE_PRIVATE] = "private",
        [IR_SPACE_SHARED] = "shared",   [IR_SPACE_GLOBAL] = "global",
        [IR_SPACE_TAGGED] = "tagged",   [IR_SPACE_CONSTANT] = "constant"};
    return words[space];
}

const char *edit_without_deep_arguments(IrModule *module, const char *name) {
    enum { LONG_NAME = 80 };
    if (strlen(name) < LONG_NAME)
        return name;
    g_autoptr(GString) shorter = g_string_new(NULL);
    for (int depth = 0; *name; name++) {
        depth += *name == '<';
        if (depth < 2)
            g_string_append_c(shorter, *name);
        depth -= *name == '>';
    }
    return ir_string(module, shorter->str);
}

void edit_name_after_alias(IrModule *module, IrRecord *record, const char *name) {
    if (!record->declaration.is_library || strlen(name) >= strlen(record->declaration.name))
        return;
    IR_FOR_EACH (IrFunction, function, module->functions) {
        g_autoptr(GString) text = g_string_new(function->declaration.name);
        if (function->declaration.is_library &&
            g_string_replace(text, record->declaration.name, name, 0))
            function->declaration.name = ir_string(module, text->str);
    }
    record->declaration.name = name;
}

IrExpr *edit_through_alias(IrModule *module, IrExpr *use, const char *alias, const char *member) {
    IrConstant *constant = use->constant;
    if (!*alias || !constant || constant->is_local)
        return use;
    const IrDeclaration declaration = {.name = ir_format(module, "%s_%s", alias, member),
                                       .origin = constant->declaration.origin,
                                       .order = constant->declaration.order};
    if (g_str_equal(declaration.name, constant->declaration.name))
        return use;
    if (!constant->synonyms)
        constant->synonyms = ir_list(module);
    IR_FOR_EACH (IrConstant, synonym, constant->synonyms)
        if (g_str_equal(synonym->declaration.name, declaration.name))
            return ir_use_constant(module, synonym);
    IrConstant *synonym = IR_NEW(module, IrConstant);
    *synonym = (IrConstant){.declaration = declaration, .value = use};
    g_ptr_array_add(constant->synonyms, synonym);
    return ir_use_constant(module, synonym);
}

void edit_name_size(IrExpr *size, const IrType *subject) {
    if (subject->size != (int64_t)size->integer || subject->kind == IR_POINTER)
        return;
    size->subject = subject;
    if (subject->kind != IR_ARRAY)
        size->kind = IR_SIZEOF;
}

IrExpr *edit_count_of(IrModule *module, const IrType *array) {
    const IrExpr *bound = array->written_count;
    while (bound && bound->kind == IR_CAST && bound->is_implicit)
        bound = ir_operand(bound, 0);
    return bound && bound->kind == IR_CONSTANT && !bound->constant->is_local
               ? ir_convert(module, ir_integer_type(4, true), ir_copy_expr(module, bound, NULL))
               : ir_int(module, (int)array->count);
}

const IrType *edit_sizeof_subject(IrModule *module, const IrExpr *size, Target target) {
    const IrType *subject = size->subject;
    if (target == TARGET_C || !edit_holds_pointer(subject))
        return subject;
    IrRecord *copy = subject->record ? subject->record->in_global : NULL;
    return copy ? ir_record_type(module, copy) : NULL;
}

IrExpr *edit_negated(IrModule *module, IrExpr *condition) {
    if (condition->kind == IR_UNARY && condition->op == IR_NOT)
        return ir_operand(condition, 0);
    if (condition->kind != IR_BINARY ||
        (condition->op != IR_EQUAL && condition->op != IR_NOT_EQUAL))
        return ir_unary(module, IR_NOT, condition);
    IrExpr *opposite = IR_NEW(module, IrExpr);
    *opposite = *condition;
    opposite->op = condition->op == IR_EQUAL ? IR_NOT_EQUAL : IR_EQUAL;
    return opposite;
}

IrRecord *edit_new_record(IrModule *module, const char *name) {
    IrRecord *record = IR_NEW(module, IrRecord);
    record->declaration.name = ir_string(module, name);
    record->fields = ir_list(module);
    record->alignment = 1;
    return record;
}

static int64_t round_up(int64_t value, int64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

IrField *edit_add_field(IrModule *module, IrRecord *record, const char *name, const IrType *type,
                        int64_t alignment) {
    const IrField *last =
        record->fields->len ? record->fields->pdata[record->fields->len - 1] : NULL;
    alignment = MAX(alignment, type->alignment);
    const int64_t offset = last ? round_up(last->bit_offset / 8 + last->type->size, alignment) : 0;
    IrField *field = IR_NEW(module, IrField);
    *field = (IrField){
        .declaration.name = ir_string(module, name), .type = type, .bit_offset = 8 * offset};
    g_ptr_array_add(record->fields, field);
    record->alignment = MAX(record->alignment, alignment);
    record->size = round_up(offset + type->size, record->alignment);
    return field;
}

static void assign_elements(IrModule *module, IrStmt *block, IrExpr *target, IrExpr *source,
                            int depth) {
    if (target->type->kind != IR_ARRAY) {
        ir_append(block, ir_stmt(module, IR_EVALUATE, ir_assign(module, target, source)));
        return;
    }
    IrVariable *index = ir_new_variable(module, ir_format(module, "%c", 'i' + depth),
                                        ir_integer_type(4, true), IR_STORAGE_LOCAL);
    IrStmt *loop =
        ir_counting_loop(module, index, 0, ir_int(module, (int)source->type->count), false);
    loop->body->is_braceless = true;
    assign_elements(module, loop->body, ir_index(module, target, ir_use(module, index)),
                    ir_index(module, source, ir_use(module, index)), depth + 1);
    ir_append(block, loop);
}

void edit_assign_elements(IrModule *module, IrStmt *block, IrExpr *target, IrExpr *source) {
    assign_elements(module, block, target, source, 0);
}

IrExpr *edit_return_variable(IrModule *module, IrFunction *function, IrVariable *value) {
    IrField *elements = NULL;
    if (value->type->kind == IR_ARRAY) {
        IrRecord *record =
            edit_new_record(module, ir_format(module, "%s_result", function->declaration.name));
        elements = edit_add_field(module, record, "elements", value->type, 0);
        IrVariable *result =
            ir_new_variable(module, "result", ir_record_type(module, record), IR_STORAGE_LOCAL);
        ir_append(function->body, ir_declare(module, result, NULL));
        edit_assign_elements(module, function->body,
                             ir_member(module, ir_use(module, result), elements),
                             ir_use(module, value));
        value = result;
    }
    function->result = value->type;
    ir_append(function->body, ir_stmt(module, IR_RETURN, ir_use(module, value)));
    IrExpr *call = ir_call(module, function);
    return elements ? ir_member(module, call, elements) : call;
}

IrVariable *edit_hidden_parameter(IrModule *module, const char *name, const IrType *target) {
    IrVariable *parameter = ir_new_variable(
        module, name, ir_pointer_type(module, target, IR_SPACE_UNKNOWN), IR_STORAGE_PARAMETER);
    parameter->declaration.has_fixed_name = true;
    return parameter;
}

IrExpr *edit_object_at(IrModule *module, IrExpr *pointer, const IrType *type) {
    const IrType *wanted = ir_pointer_type(module, type, pointer->type->space);
    if (type->kind == IR_ARRAY || !ir_same_type(wanted, pointer->type)) {
        pointer = ir_cast(module, wanted, pointer);
        pointer->is_implicit = true;
    }
    return ir_dereference(module, pointer);
}

void edit_fold_address(IrModule *module, IrExpr **slot) {
    const IrExpr *expr = *slot;
    if ((expr->kind != IR_ADDRESS && expr->kind != IR_DECAY) ||
        ir_operand(expr, 0)->kind != IR_DEREFERENCE)
        return;
    IrExpr *pointer = ir_operand(ir_operand(expr, 0), 0);
    if (expr->kind == IR_ADDRESS)
        *slot = pointer;
    else if (pointer->kind == IR_CAST && pointer->is_implicit &&
             ir_operand(pointer, 0)->type->kind == IR_POINTER)
        *slot = ir_convert(module, expr->type, ir_operand(pointer, 0));
}

bool edit_is_constant(const IrExpr *expr) {
    for (guint i = 0; i < expr->operands->len; i++)
        if (!edit_is_constant(ir_operand(expr, i)))
            return false;
    return expr->kind != IR_CALL && expr->kind != IR_INTRINSIC && expr->kind != IR_VARIABLE &&
           expr->kind != IR_MEMBER;
}

const IrExpr *edit_without_casts(const IrExpr *expr) {
    while (expr->kind == IR_CAST)
        expr = ir_operand(expr, 0);
    return expr;
}

bool edit_is_null(const IrExpr *expr) {
    return expr->kind == IR_INTEGER_LITERAL && expr->type->kind == IR_POINTER && !expr->integer;
}

bool edit_is_printf(const IrExpr *expr) {
    return expr->kind == IR_INTRINSIC && g_str_equal(expr->intrinsic->name, "printf");
}

bool edit_is_store(const IrExpr *expr) {
    return expr->kind == IR_ASSIGN || (expr->kind == IR_UNARY && expr->op >= IR_PRE_INCREMENT &&
                                       expr->op <= IR_POST_DECREMENT);
}

bool edit_reads_operand(const IrExpr *parent, guint index, bool is_parent_read) {
    if (parent->kind == IR_MEMBER)
        return is_parent_read;
    return parent->kind != IR_ADDRESS && parent->kind != IR_DECAY &&
           !(edit_is_store(parent) && index == 0);
}

bool edit_is_lazy(const IrExpr *expr) {
    return expr->kind == IR_CONDITIONAL ||
           (expr->kind == IR_BINARY &&
            (expr->op == IR_AND || expr->op == IR_OR || expr->op == IR_COMMA));
}

bool edit_is_temporary(const IrVariable *variable) {
    return variable && variable->storage == IR_STORAGE_LOCAL &&
           !variable->declaration.origin.file && variable->type->kind != IR_ARRAY;
}

static const IrExpr *outermost_object(const IrExpr *lvalue) {
    while (lvalue->kind == IR_MEMBER)
        lvalue = ir_operand(lvalue, 0);
    return lvalue;
}

const IrExpr *edit_whole_object(const IrExpr *part) {
    while (part->kind == IR_MEMBER || part->kind == IR_DECAY ||
           (part->kind == IR_INDEX && ir_operand(part, 0)->kind == IR_DECAY))
        part = ir_operand(part, 0);
    return part;
}

IrExpr *edit_base_pointer(const IrExpr *lvalue) {
    const IrExpr *object = outermost_object(lvalue);
    return object->kind == IR_DEREFERENCE || object->kind == IR_INDEX ? ir_operand(object, 0)
                                                                      : NULL;
}

IrSpace edit_location(const IrExpr *lvalue) {
    const IrExpr *pointer = edit_base_pointer(lvalue), *object = outermost_object(lvalue);
    if (pointer)
        return pointer->type->space;
    if (object->kind != IR_VARIABLE)
        return IR_SPACE_PRIVATE;
    switch (object->variable->storage) {
    case IR_STORAGE_SHARED: return IR_SPACE_SHARED;
    case IR_STORAGE_READ_ONLY: return IR_SPACE_CONSTANT;
    default: return IR_SPACE_PRIVATE;
    }
}

IrExpr *edit_address(IrModule *module, IrExpr *lvalue) {
    if (lvalue->kind == IR_DEREFERENCE)
        return ir_operand(lvalue, 0);
    const IrExpr *pointer = edit_base_pointer(lvalue);
    IrType *type = ir_copy_type(module, ir_pointer_type(module, lvalue->type, IR_SPACE_UNKNOWN));
    type->space = edit_location(lvalue);
    type->spaces = pointer ? pointer->type->spaces : 0;
    return ir_expr(module, IR_ADDRESS, type, lvalue, NULL);
}

static bool is_name_character(char character) {
    return g_ascii_isalnum(character) || character == '_';
}

bool edit_mentions(const char *text, const char *name) {
    for (const char *at = text; (at = strstr(at, name)); at++)
        if ((at == text || !is_name_character(at[-1])) && !is_name_character(at[strlen(name)]))
            return true;
    return false;
}
