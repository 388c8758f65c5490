/* Gives meaning to pointers whose space is known only at run time.
 *
 * A tagged pointer is a global pointer whose value may carry a tag, so its size, arithmetic and
 * comparisons need nothing. Conversions add or remove the tag. Each access becomes a call to a
 * small function that repeats the access once for each space that the pointer may be in.
 *
 * A pointer's integer value is its tagged value, so it survives a round trip. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    const IrExpr *access;
    IrFunction *function;
} Dispatcher;

typedef struct {
    IrModule *module;
    const PointerTags *tags;
    IrFunction *function;
    GPtrArray *dispatchers; /* Dispatcher */
} Tagging;

static bool is_tagged(const IrType *type) {
    return type->kind == IR_POINTER && type->space == IR_SPACE_TAGGED;
}

/* Whether its bits differ from those of the same pointer, tagged. */
static bool needs_tag(const IrType *type) {
    return type->kind == IR_POINTER && type->space != IR_SPACE_GLOBAL && !is_tagged(type);
}

/* On GPUs these spaces start at zero. */
static bool has_own_null(const IrType *type) {
    return type->kind == IR_POINTER &&
           (type->space == IR_SPACE_SHARED || type->space == IR_SPACE_CONSTANT);
}

static const IrType *in_space(IrModule *module, const IrType *pointer, IrSpace space) {
    return ir_pointer_type(module, pointer->target, space);
}

static IrExpr *apply(IrModule *module, const Intrinsic *intrinsic, const IrType *type,
                     IrExpr *value) {
    IrExpr *call = ir_intrinsic(module, intrinsic, ir_unqualified(module, type));
    g_ptr_array_add(call->operands, value);
    return call;
}

/* Conversions and null */

static IrExpr *convert(const Tagging *tagging, IrExpr *cast) {
    IrModule *module = tagging->module;
    IrExpr *value = ir_operand(cast, 0);
    const IrType *from = value->type, *to = cast->type;
    if (to->kind == IR_BOOL && has_own_null(from))
        return ir_binary(module, IR_NOT_EQUAL, value,
                         ir_intrinsic(module, tagging->tags->null, ir_unqualified(module, from)));
    if (to->kind == IR_BOOL || to->kind == IR_VOID ||
        (from->kind == IR_POINTER && to->kind == IR_POINTER && from->space == to->space))
        return cast;
    if (needs_tag(from))
        return apply(module, tagging->tags->tag, to, value);
    if (!needs_tag(to))
        return cast;
    if (from->kind != IR_POINTER)
        value = ir_cast(module, in_space(module, to, IR_SPACE_TAGGED), value);
    return apply(module, tagging->tags->untags[to->space], to, value);
}

static bool holds_own_null(const IrType *type) {
    type = edit_element_type(type);
    for (guint i = 0; type->kind == IR_RECORD && i < type->record->fields->len; i++)
        if (holds_own_null(((const IrField *)type->record->fields->pdata[i])->type))
            return true;
    return has_own_null(type);
}

/* Writes out the members that an aggregate leaves to be zero, as some are null and not zero. */
static void complete(IrModule *module, IrExpr *aggregate) {
    const IrType *type = aggregate->type;
    if (!holds_own_null(type) || (type->kind == IR_RECORD && type->record->is_union))
        return;
    const int64_t count = type->kind == IR_ARRAY ? type->count : type->record->fields->len;
    for (int64_t i = aggregate->operands->len; i < count; i++) {
        const IrType *member = type->kind == IR_ARRAY
                                   ? type->target
                                   : ((const IrField *)type->record->fields->pdata[i])->type;
        g_ptr_array_add(aggregate->operands, ir_zero(module, member));
    }
}

/* Dispatchers */

static void rewrite_statement(IrStmt *statement, void *tagging);

static const char *verb_of(const IrExpr *access) {
    if (access->kind == IR_INTRINSIC)
        return access->intrinsic->name;
    if (access->kind == IR_DEREFERENCE)
        return "load";
    switch (access->op) {
    case IR_SET: return "store";
    case IR_ADD: return "add_to";
    case IR_SUBTRACT: return "subtract_from";
    case IR_PRE_INCREMENT:
    case IR_POST_INCREMENT: return "increment";
    case IR_PRE_DECREMENT:
    case IR_POST_DECREMENT: return "decrement";
    default: return "update";
    }
}

static const char *name_for(IrModule *module, const IrExpr *access, const IrType *pointer) {
    const char *name = verb_of(access);
    for (IrSpace space = IR_SPACE_PRIVATE; space < IR_SPACE_TAGGED; space++)
        if (pointer->spaces & 1u << space)
            name = ir_format(module, "%s_%s%s", name,
                             pointer->spaces & ((1u << space) - 1) ? "or_" : "",
                             edit_space_word(space));
    return ir_format(module, "%s_%s", name, edit_type_word(module, pointer->target));
}

/* An access is an expression whose operands are its inputs. For a store, the first input is the
 * address of what it changes. This is the access on `inputs`. */
static IrExpr *instantiate(IrModule *module, const IrExpr *access, const GPtrArray *inputs) {
    IrExpr *expr = ir_expr(module, access->kind, access->type, NULL, NULL);
    expr->op = access->op;
    expr->intrinsic = access->intrinsic;
    g_ptr_array_extend(expr->operands, (GPtrArray *)inputs, NULL, NULL);
    if (edit_is_store(expr))
        expr->operands->pdata[0] = ir_dereference(module, inputs->pdata[0]);
    return expr;
}

static void append_case(const Tagging *tagging, IrStmt *block, const Dispatcher *dispatcher,
                        guint tagged, IrSpace space) {
    IrModule *module = tagging->module;
    const GPtrArray *parameters = dispatcher->function->parameters;
    GPtrArray *inputs = ir_list(module);
    for (guint i = 0; i < parameters->len; i++)
        g_ptr_array_add(inputs, ir_use(module, parameters->pdata[i]));
    IrExpr *pointer = inputs->pdata[tagged];
    inputs->pdata[tagged] = ir_convert(module, in_space(module, pointer->type, space), pointer);
    IrExpr *expr = instantiate(module, dispatcher->access, inputs);
    if (expr->kind == IR_INTRINSIC && is_tagged(expr->type)) {
        const IrType *result = expr->type;
        expr->type = in_space(module, result, space);
        expr = ir_convert(module, result, expr);
    }
    ir_append(block, ir_stmt(module, expr->type->kind == IR_VOID ? IR_EVALUATE : IR_RETURN, expr));
}

static void write_cases(const Tagging *tagging, const Dispatcher *dispatcher, guint tagged) {
    IrModule *module = tagging->module;
    IrVariable *pointer = dispatcher->function->parameters->pdata[tagged];
    unsigned spaces = pointer->type->spaces;
    const bool is_read = dispatcher->access->kind == IR_DEREFERENCE ||
                         (dispatcher->access->kind == IR_INTRINSIC &&
                          edit_element_type(pointer->type->target)->is_const);
    if (!is_read)
        spaces &= ~(1u << IR_SPACE_CONSTANT);
    static const IrSpace order[] = {IR_SPACE_SHARED, IR_SPACE_PRIVATE, IR_SPACE_CONSTANT,
                                    IR_SPACE_GLOBAL};
    IrStmt *block = dispatcher->function->body;
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        const IrSpace space = order[i];
        if (!(spaces & 1u << space))
            continue;
        spaces &= ~(1u << space);
        if (!spaces) {
            append_case(tagging, block, dispatcher, tagged, space);
            break;
        }
        IrExpr *test =
            apply(module, tagging->tags->tests[space], ir_bool_type(), ir_use(module, pointer));
        IrStmt *choice = ir_append(block, ir_stmt(module, IR_IF, test));
        choice->body = ir_block(module);
        append_case(tagging, choice->body, dispatcher, tagged, space);
        block = choice->otherwise = ir_block(module);
        choice->body->is_braceless = block->is_braceless = true;
    }
}

static bool is_same_input(const IrType *left, const IrType *right) {
    return ir_same_type(left, right) && left->spaces == right->spaces;
}

static bool is_same_access(const IrExpr *left, const IrExpr *right) {
    bool is_same = left->kind == right->kind && left->op == right->op &&
                   left->intrinsic == right->intrinsic && ir_same_type(left->type, right->type) &&
                   left->operands->len == right->operands->len;
    for (guint i = 0; is_same && i < left->operands->len; i++)
        is_same = is_same_input(ir_operand(left, i)->type, ir_operand(right, i)->type);
    return is_same;
}

static IrFunction *dispatcher_for(Tagging *tagging, const IrExpr *access, guint tagged) {
    IrModule *module = tagging->module;
    for (guint i = 0; i < tagging->dispatchers->len; i++) {
        const Dispatcher *known = tagging->dispatchers->pdata[i];
        if (is_same_access(known->access, access))
            return known->function;
    }
    const char *name = name_for(module, access, ir_operand(access, tagged)->type);
    Dispatcher *dispatcher = IR_NEW(module, Dispatcher);
    *dispatcher = (Dispatcher){ir_copy_expr(module, access, NULL),
                               ir_new_function(module, name, ir_unqualified(module, access->type))};
    for (guint i = 0; i < access->operands->len; i++) {
        const IrType *type = ir_unqualified(module, ir_operand(access, i)->type);
        g_ptr_array_add(dispatcher->function->parameters,
                        ir_new_variable(module, type->kind == IR_POINTER ? "pointer" : "value",
                                        type, IR_STORAGE_PARAMETER));
    }
    g_ptr_array_add(tagging->dispatchers, dispatcher);
    write_cases(tagging, dispatcher, tagged);
    ir_walk_stmt(dispatcher->function->body,
                 &(IrVisitor){.stmt = rewrite_statement, .data = tagging});
    return dispatcher->function;
}

static IrExpr *dispatch(Tagging *tagging, IrExpr *access, guint tagged) {
    IrExpr *call = ir_call(tagging->module, dispatcher_for(tagging, access, tagged));
    call->operands = access->operands;
    return call;
}

/* The walk */

static void rewrite(Tagging *tagging, IrExpr **slot);

static void rewrite_operands(Tagging *tagging, IrExpr *expr, guint first) {
    for (guint i = first; i < expr->operands->len; i++)
        rewrite(tagging, (IrExpr **)&expr->operands->pdata[i]);
}

/* Rewrites what leads to an object that is not itself read. */
static void rewrite_path(Tagging *tagging, IrExpr **slot) {
    if ((*slot)->kind == IR_MEMBER)
        rewrite_path(tagging, (IrExpr **)&(*slot)->operands->pdata[0]);
    else if (ir_is_lvalue(*slot))
        rewrite_operands(tagging, *slot, 0);
    else
        rewrite(tagging, slot);
}

static bool handles_tags(const PointerTags *tags, const Intrinsic *intrinsic) {
    for (int space = 0; space < IR_SPACE_TAGGED; space++)
        if (intrinsic == tags->tests[space] || intrinsic == tags->untags[space])
            return true;
    return false;
}

static IrExpr *rewrite_value(Tagging *tagging, IrExpr *expr) {
    if (expr->kind == IR_CAST)
        return convert(tagging, expr);
    if (edit_is_null(expr) && has_own_null(expr->type))
        return ir_intrinsic(tagging->module, tagging->tags->null, expr->type);
    if (expr->kind != IR_INTRINSIC || handles_tags(tagging->tags, expr->intrinsic))
        return expr;
    for (guint i = 0; i < expr->operands->len; i++)
        if (is_tagged(ir_operand(expr, i)->type))
            return dispatch(tagging, expr, i);
    return expr;
}

static void rewrite(Tagging *tagging, IrExpr **slot) {
    IrModule *module = tagging->module;
    IrExpr *expr = *slot;
    if (!expr)
        return;
    if (ir_is_lvalue(expr)) {
        rewrite_path(tagging, slot);
        if (edit_location(expr) == IR_SPACE_TAGGED && expr->type->kind != IR_ARRAY) {
            IrExpr *address = edit_address(module, expr);
            *slot =
                dispatch(tagging, ir_expr(module, IR_DEREFERENCE, expr->type, address, NULL), 0);
        }
    } else if (expr->kind == IR_ADDRESS || expr->kind == IR_DECAY || edit_is_store(expr)) {
        rewrite_path(tagging, (IrExpr **)&expr->operands->pdata[0]);
        rewrite_operands(tagging, expr, 1);
        if (edit_is_store(expr) && edit_location(ir_operand(expr, 0)) == IR_SPACE_TAGGED) {
            expr->operands->pdata[0] = edit_address(module, ir_operand(expr, 0));
            *slot = dispatch(tagging, expr, 0);
        }
    } else {
        if (expr->kind == IR_AGGREGATE)
            complete(module, expr);
        rewrite_operands(tagging, expr, 0);
        *slot = rewrite_value(tagging, expr);
    }
}

static void rewrite_assembly(Tagging *tagging, const IrStmt *statement) {
    const IrAssembly *assembly = statement->assembly;
    for (guint i = 0; i < assembly->operands->len; i++) {
        IrExpr **slot = &((IrAsmOperand *)assembly->operands->pdata[i])->value;
        if (i >= assembly->output_count) {
            if (needs_tag((*slot)->type))
                *slot = ir_cast(tagging->module, ir_integer_type(8, false), *slot);
            rewrite(tagging, slot);
            continue;
        }
        rewrite_path(tagging, slot);
        if (edit_location(*slot) == IR_SPACE_TAGGED)
            ir_fail(tagging->module, tagging->function, statement->origin, "mixed-asm-output",
                    "this asm output is reached through a pointer that mixes memory spaces; let "
                    "it write a local variable, and store that");
    }
}

static void rewrite_statement(IrStmt *statement, void *tagging) {
    /* memcpy's result is seldom wanted, and a dispatcher is simpler without it. */
    if (statement->kind == IR_EVALUATE && statement->value->kind == IR_INTRINSIC &&
        statement->value->type->kind == IR_POINTER &&
        statement->value->type->target->kind == IR_VOID)
        statement->value->type = ir_void_type();
    rewrite(tagging, &statement->value);
    rewrite(tagging, &statement->step);
    if (statement->kind == IR_ASM)
        rewrite_assembly(tagging, statement);
}

void tagged_dispatch(IrModule *module, const PointerTags *tags) {
    Tagging tagging = {.module = module, .tags = tags, .dispatchers = ir_list(module)};
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        tagging.function = functions->pdata[i];
        ir_walk_stmt(tagging.function->body,
                     &(IrVisitor){.stmt = rewrite_statement, .data = &tagging});
    }
}
