/* Collects the declarations that some kernels use, and orders them. */
#include "device/passes/listing.h"

#include "device/passes/edit.h"

typedef struct {
    IrModule *module;
    const Vocabulary *vocabulary;
    GHashTable *items; /* IrDeclaration to Item */
    GPtrArray *found;
    Item *user; /* the one being read */
} Collector;

bool listing_is_enumerator(const IrConstant *constant) {
    const IrExpr *value = constant->value;
    if (constant->is_macro || value->type->kind != IR_INTEGER || value->type->size > 4)
        return false;
    if (value->type->is_signed || value->type->size < 4)
        return true;
    if (constant->is_local)
        return false;
    while (value->kind == IR_CAST || value->kind == IR_CONSTANT)
        value = value->constant ? value->constant->value : ir_operand(value, 0);
    return value->kind == IR_INTEGER_LITERAL && value->integer <= G_MAXINT32;
}

static Item *find_item(Collector *collector, ItemKind kind, const IrDeclaration *declaration) {
    Item *item = g_hash_table_lookup(collector->items, declaration);
    if (item)
        return item;
    item = IR_NEW(collector->module, Item);
    *item = (Item){.kind = kind,
                   .declaration = (IrDeclaration *)declaration,
                   .needs = ir_list(collector->module),
                   .intrinsics = ir_list(collector->module)};
    item->is_provided = declaration->is_predefined || collector->vocabulary->provides(item);
    g_hash_table_insert(collector->items, item->declaration, item);
    g_ptr_array_add(collector->found, item);
    return item;
}

static void add_once(GPtrArray *list, const void *element) {
    if (!g_ptr_array_find(list, element, NULL))
        g_ptr_array_add(list, (void *)element);
}

static void need(Collector *collector, ItemKind kind, const IrDeclaration *declaration) {
    add_once(collector->user->needs, find_item(collector, kind, declaration));
}

static void read_expression(IrExpr **slot, void *data);

static void read_tree(Collector *collector, const IrExpr *expr) {
    ir_walk_expr((IrExpr **)&expr, &(IrVisitor){.expr = read_expression, .data = collector});
}

/* A type that is printed as the author wrote it. */
static void read_written_type(Collector *collector, const IrType *type) {
    bool is_pointed_to = false;
    for (; type->target; type = type->target) {
        is_pointed_to = type->kind == IR_POINTER;
        read_tree(collector, type->written_count);
    }
    if (type->alias)
        need(collector, ITEM_ALIAS, &type->alias->declaration);
    if (type->kind != IR_RECORD)
        return;
    /* These two may lie on a cycle, and can do with a forward declaration. */
    const ItemKind user = collector->user->kind;
    if (user == ITEM_ALIAS || (user == ITEM_RECORD && is_pointed_to))
        find_item(collector, ITEM_RECORD, &type->record->declaration);
    else
        need(collector, ITEM_RECORD, &type->record->declaration);
}

static void read_expression(IrExpr **slot, void *data) {
    Collector *collector = data;
    const IrExpr *expr = *slot;
    const IrType *innermost = expr->type;
    while (innermost->target)
        innermost = innermost->target;
    if (innermost->kind == IR_RECORD)
        need(collector, ITEM_RECORD, &innermost->record->declaration);
    const IrType *subject =
        expr->kind == IR_SIZEOF
            ? edit_sizeof_subject(collector->module, expr, collector->vocabulary->target)
            : NULL;
    if (expr->kind == IR_CAST && !expr->is_implicit)
        read_written_type(collector, expr->type);
    else if (subject)
        read_written_type(collector, subject);
    else if (expr->kind == IR_CONSTANT && expr->constant->is_local)
        read_tree(collector, expr->constant->value);
    else if (expr->kind == IR_CONSTANT)
        need(collector, ITEM_CONSTANT, &expr->constant->declaration);
    else if (expr->kind == IR_VARIABLE && expr->variable->storage >= IR_STORAGE_DEVICE)
        need(collector, ITEM_VARIABLE, &expr->variable->declaration);
    else if (expr->kind == IR_CALL)
        need(collector, ITEM_FUNCTION, &expr->function->declaration);
    else if (expr->kind == IR_INTRINSIC)
        add_once(collector->user->intrinsics, expr->intrinsic);
}

static void read_statement(IrStmt *statement, void *collector) {
    if (statement->kind == IR_DECLARE)
        read_written_type(collector, statement->variable->type);
    else if (statement->kind == IR_DECLARE_CONSTANT)
        read_tree(collector, statement->constant->value);
}

static void read_item(Collector *collector, Item *item) {
    collector->user = item;
    switch (item->kind) {
    case ITEM_CONSTANT: read_tree(collector, item->constant->value); break;
    case ITEM_ALIAS: read_written_type(collector, item->alias->type); break;
    case ITEM_RECORD:
        for (guint i = 0; i < item->record->fields->len; i++)
            read_written_type(collector, ((const IrField *)item->record->fields->pdata[i])->type);
        break;
    case ITEM_VARIABLE:
        read_written_type(collector, item->variable->type);
        read_tree(collector, item->variable->initializer);
        break;
    case ITEM_FUNCTION:
        read_written_type(collector, item->function->result);
        for (guint i = 0; i < item->function->parameters->len; i++)
            read_written_type(collector,
                              ((const IrVariable *)item->function->parameters->pdata[i])->type);
        ir_walk_stmt(item->function->body,
                     &(IrVisitor){read_statement, read_expression, collector});
        break;
    case ITEM_PROTOTYPE: break;
    }
}

/* Those that we made have no place of their own: they sort last, and so stand just before their
 * first user. */
static int compare_items(const void *left_slot, const void *right_slot) {
    const IrDeclaration *left = (*(const Item *const *)left_slot)->declaration;
    const IrDeclaration *right = (*(const Item *const *)right_slot)->declaration;
    if (left->is_library != right->is_library)
        return left->is_library ? -1 : 1;
    const uint64_t left_order = left->order - 1, right_order = right->order - 1;
    return (left_order > right_order) - (left_order < right_order);
}

typedef struct {
    IrModule *module;
    GPtrArray *listing;
    GHashTable *placed;
    GHashTable *declared; /* the functions that have a prototype */
} Placer;

static void place(Placer *placer, Item *item) {
    if (!g_hash_table_add(placer->placed, item))
        return;
    g_ptr_array_sort(item->needs, compare_items);
    for (guint i = 0; i < item->needs->len; i++)
        if (!g_hash_table_contains(placer->declared, item->needs->pdata[i]))
            place(placer, item->needs->pdata[i]);
    g_ptr_array_add(placer->listing, item);
}

static void place_all_but_functions(Placer *placer, const GPtrArray *items) {
    for (guint i = 0; i < items->len; i++)
        if (((const Item *)items->pdata[i])->kind != ITEM_FUNCTION)
            place(placer, items->pdata[i]);
}

static void give_heading(const GPtrArray *listing, guint first, const char *heading) {
    while (first < listing->len && ((const Item *)listing->pdata[first])->is_provided)
        first++;
    if (first < listing->len)
        ((Item *)listing->pdata[first])->heading = heading;
}

/* What a header would give the author's code: the libraries' types, and prototypes. */
static void place_library_interface(Placer *placer, const GPtrArray *items) {
    GPtrArray *used = ir_list(placer->module);
    for (guint i = 0; i < items->len; i++) {
        const Item *item = items->pdata[i];
        for (guint j = 0; !item->declaration->is_library && j < item->needs->len; j++)
            if (((const Item *)item->needs->pdata[j])->declaration->is_library)
                add_once(used, item->needs->pdata[j]);
    }
    g_ptr_array_sort(used, compare_items);
    place_all_but_functions(placer, used);
    for (guint i = 0; i < used->len; i++)
        place_all_but_functions(placer, ((const Item *)used->pdata[i])->needs);
    const guint first = placer->listing->len;
    for (guint i = 0; i < used->len; i++) {
        Item *item = used->pdata[i];
        if (item->kind != ITEM_FUNCTION)
            continue;
        Item *prototype = IR_NEW(placer->module, Item);
        *prototype = *item;
        prototype->kind = ITEM_PROTOTYPE;
        g_ptr_array_add(placer->listing, prototype);
        g_hash_table_add(placer->declared, item);
    }
    give_heading(placer->listing, first,
                 "// From the CUDA and C++ libraries, and defined at the end of this file.");
}

static GPtrArray *in_order(IrModule *module, GPtrArray *items) {
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
    Placer placer = {module, ir_list(module), placed, declared};
    g_ptr_array_sort(items, compare_items);
    place_library_interface(&placer, items);
    for (guint i = 0; i < items->len; i++)
        if (!((const Item *)items->pdata[i])->declaration->is_library)
            place(&placer, items->pdata[i]);
    const guint first = placer.listing->len;
    for (guint i = 0; i < items->len; i++)
        place(&placer, items->pdata[i]);
    give_heading(placer.listing, first,
                 "// What the code above uses of the CUDA and C++ libraries.");
    return placer.listing;
}

GPtrArray *listing_create(IrModule *module, const Vocabulary *vocabulary, const GPtrArray *kernels,
                          IrRecord *record) {
    g_autoptr(GHashTable) items = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    Collector collector = {module, vocabulary, items, found, NULL};
    if (record)
        find_item(&collector, ITEM_RECORD, &record->declaration);
    for (guint i = 0; i < kernels->len; i++)
        find_item(&collector, ITEM_FUNCTION, &((IrFunction *)kernels->pdata[i])->declaration);
    for (guint i = 0; i < found->len; i++)
        if (!((Item *)found->pdata[i])->is_provided)
            read_item(&collector, found->pdata[i]);
    return in_order(module, found);
}
