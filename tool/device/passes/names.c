/* Assigns names: fields first, then file scope, then each function's locals. */
#include "device/passes/names.h"

#include <string.h>

#include "device/passes/edit.h"

/* Drivers put a kernel's name in the names of files, which take 255 bytes. */
enum { LONGEST_KERNEL_NAME = 200 };

typedef struct {
    IrModule *module;
    const Vocabulary *vocabulary;
} Namer;

static GHashTable *new_set(void) { return g_hash_table_new(g_str_hash, g_str_equal); }

/* Letters, digits and underscores, and not reserved at `level` or above. */
static void make_legal(const Namer *namer, IrDeclaration *declaration, NameReservation level) {
    if (declaration->has_fixed_name)
        return;
    const char *name = declaration->name && *declaration->name ? declaration->name : "unnamed";
    g_autoptr(GString) shorter = g_string_new(name);
    if (declaration->is_library) /* its prefix is reserved for the headers that the file includes */
        g_string_replace(shorter, "cto_", "", 0);
    g_autofree char *plain = g_str_to_ascii(shorter->str, "C");
    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    const bool is_reserved = namer->vocabulary->reservation(plain) >= level;
    declaration->name = ir_format(namer->module, "%s%s%s", g_ascii_isdigit(*plain) ? "_" : "",
                                  plain, is_reserved ? "_" : "");
}

static const char *join(IrModule *module, const char *name, const char *suffix) {
    return ir_format(module, "%s%s%s", name, g_str_has_suffix(name, "_") ? "" : "_", suffix);
}

/* Numbers the name until it is in neither set, and adds it to the first. */
static void renumber(const Namer *namer, IrDeclaration *declaration, GHashTable *taken,
                     GHashTable *avoided) {
    const char *name = declaration->name;
    for (int number = 2; g_hash_table_contains(taken, declaration->name) ||
                         (avoided && g_hash_table_contains(avoided, declaration->name));
         number++)
        declaration->name = join(namer->module, name, ir_format(namer->module, "%d", number));
    g_hash_table_add(taken, (void *)declaration->name);
}

static void add_identifiers(IrModule *module, GHashTable *set, const char *text) {
    for (const char *at = text; at && *at;) {
        const size_t length = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$");
        const bool is_field = at > text && at[-1] == '.';
        if (length && !is_field)
            g_hash_table_add(set, (void *)ir_format(module, "%.*s", (int)length, at));
        at += MAX(length, 1);
    }
}

static void add_spellings(const Namer *namer, GHashTable *set, const Item *item) {
    for (guint i = 0; i < item->intrinsics->len; i++) {
        const Intrinsic *intrinsic = item->intrinsics->pdata[i];
        add_identifiers(namer->module, set, intrinsic->spellings[namer->vocabulary->target]);
    }
}

/* Fields */

static void name_member(const Namer *namer, IrDeclaration *member, GHashTable *taken) {
    make_legal(namer, member, NAME_RESERVED);
    renumber(namer, member, taken, NULL);
}

void names_assign_to_variables(IrModule *module, const Vocabulary *vocabulary) {
    const Namer namer = {module, vocabulary};
    g_autoptr(GHashTable) taken = new_set();
    for (guint i = 0; i < module->variables->len; i++) {
        IrVariable *variable = module->variables->pdata[i];
        if (variable->storage == IR_STORAGE_DEVICE || variable->storage == IR_STORAGE_CONSTANT)
            name_member(&namer, &variable->declaration, taken);
    }
}

static void name_members(const Namer *namer, const IrRecord *record, GHashTable *taken) {
    IR_FOR_EACH (IrField, field, record->fields) {
        if (edit_is_anonymous(field))
            name_members(namer, field->type->record, taken);
        else
            name_member(namer, &field->declaration, taken);
    }
}

static void name_fields(const Namer *namer, const IrRecord *record) {
    g_autoptr(GHashTable) taken = new_set();
    name_members(namer, record, taken);
}

/* Locals */

typedef struct {
    const Namer *namer;
    GHashTable *outer;  /* names from outside that the function uses, which nothing may hide */
    GHashTable *all;    /* every name in the function */
    GPtrArray *visible; /* IrDeclaration, innermost last */
    GHashTable *counts; /* how many of those have each name; it spares most searches */
    guint scope_start;
} Scopes;

static void list_local(IrStmt *statement, void *locals) {
    if (statement->kind == IR_DECLARE && statement->variable->storage < IR_STORAGE_DEVICE)
        g_ptr_array_add(locals, &statement->variable->declaration);
    else if (statement->kind == IR_DECLARE_CONSTANT)
        g_ptr_array_add(locals, &statement->constant->declaration);
}

static GPtrArray *locals_of(IrModule *module, IrFunction *function) {
    GPtrArray *locals = ir_list(module);
    g_ptr_array_extend(locals, function->parameters, NULL, NULL);
    ir_walk_stmt(function->body, &(IrVisitor){.stmt = list_local, .data = locals});
    return locals;
}

static int count_name(Scopes *scopes, const IrDeclaration *local, int change) {
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(scopes->counts, local->name)) + change;
    if (change)
        g_hash_table_insert(scopes->counts, (void *)local->name, GINT_TO_POINTER(count));
    return count;
}

static void rename_local(Scopes *scopes, IrDeclaration *local) {
    count_name(scopes, local, -1);
    if (!local->has_fixed_name)
        renumber(scopes->namer, local, scopes->all, scopes->outer);
    count_name(scopes, local, 1);
}

static void declare(Scopes *scopes, IrDeclaration *local) {
    bool clashes = g_hash_table_contains(scopes->outer, local->name);
    const bool has_namesake = count_name(scopes, local, 1) > 1;
    for (guint i = scopes->scope_start; has_namesake && i < scopes->visible->len && !clashes; i++)
        clashes = g_str_equal(((IrDeclaration *)scopes->visible->pdata[i])->name, local->name);
    if (clashes)
        rename_local(scopes, local);
    g_ptr_array_add(scopes->visible, local);
}

/* Renames whatever hides `local` here. */
static void reveal(Scopes *scopes, const IrDeclaration *local) {
    guint index = 0;
    if (count_name(scopes, local, 0) < 2 || !g_ptr_array_find(scopes->visible, local, &index))
        return;
    for (guint i = index + 1; i < scopes->visible->len; i++)
        if (g_str_equal(((IrDeclaration *)scopes->visible->pdata[i])->name, local->name))
            rename_local(scopes, scopes->visible->pdata[i]);
}

static void resolve_use(IrExpr **slot, void *scopes);

static void resolve_tree(Scopes *scopes, const IrExpr *expr) {
    ir_walk_expr((IrExpr **)&expr, &(IrVisitor){.expr = resolve_use, .data = scopes});
}

static void resolve_bounds(Scopes *scopes, const IrType *type) {
    for (; type; type = type->target)
        resolve_tree(scopes, type->written_count);
}

static void resolve_use(IrExpr **slot, void *scopes) {
    const IrExpr *expr = *slot;
    if (expr->measured)
        reveal(scopes, &expr->measured->declaration);
    if (expr->kind == IR_VARIABLE) {
        reveal(scopes, &expr->variable->declaration);
    } else if (expr->kind == IR_CONSTANT && expr->constant->is_local) {
        reveal(scopes, &expr->constant->declaration);
        resolve_tree(scopes, expr->constant->value);
    } else if (expr->kind == IR_CAST || expr->kind == IR_SIZEOF) {
        resolve_bounds(scopes, expr->kind == IR_CAST ? expr->type : expr->subject);
    }
}

static void resolve_statement(Scopes *scopes, const IrStmt *statement);

static void resolve_contents(Scopes *scopes, const IrStmt *statement) {
    if (statement->kind == IR_DECLARE) {
        resolve_bounds(scopes, statement->variable->type);
        declare(scopes, &statement->variable->declaration);
    } else if (statement->kind == IR_DECLARE_CONSTANT) {
        declare(scopes, &statement->constant->declaration);
        resolve_tree(scopes, statement->constant->value);
    }
    if (statement->start)
        resolve_contents(scopes, statement->start);
    resolve_tree(scopes, statement->value);
    resolve_tree(scopes, statement->step);
    resolve_statement(scopes, statement->body);
    resolve_statement(scopes, statement->otherwise);
    for (guint i = 0; statement->statements && i < statement->statements->len; i++)
        resolve_statement(scopes, statement->statements->pdata[i]);
    for (guint i = 0; statement->assembly && i < statement->assembly->operands->len; i++)
        resolve_tree(scopes,
                     ((const IrAsmOperand *)statement->assembly->operands->pdata[i])->value);
}

static void resolve_statement(Scopes *scopes, const IrStmt *statement) {
    if (!statement)
        return;
    if (statement->kind != IR_BLOCK && statement->kind != IR_FOR) {
        resolve_contents(scopes, statement);
        return;
    }
    const guint enclosing_start = scopes->scope_start;
    scopes->scope_start = scopes->visible->len;
    resolve_contents(scopes, statement);
    while (scopes->visible->len > scopes->scope_start)
        count_name(scopes, g_ptr_array_remove_index(scopes->visible, scopes->visible->len - 1), -1);
    scopes->scope_start = enclosing_start;
}

static void name_locals(const Namer *namer, const Item *item, GHashTable *macros) {
    g_autoptr(GHashTable) outer = new_set();
    g_autoptr(GHashTable) all = new_set();
    g_autoptr(GPtrArray) visible = g_ptr_array_new();
    for (guint i = 0; i < item->needs->len; i++)
        g_hash_table_add(outer, (void *)((const Item *)item->needs->pdata[i])->declaration->name);
    add_spellings(namer, outer, item);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, macros);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);)
        g_hash_table_add(all, name);
    const GPtrArray *locals = locals_of(namer->module, item->function);
    for (guint i = 0; i < locals->len; i++)
        g_hash_table_add(all, (void *)((const IrDeclaration *)locals->pdata[i])->name);

    g_autoptr(GHashTable) counts = new_set();
    Scopes scopes = {namer, outer, all, visible, counts, 0};
    for (guint i = 0; i < item->function->parameters->len; i++)
        declare(&scopes, item->function->parameters->pdata[i]);
    resolve_contents(&scopes, item->function->body);
}

static void name_label(IrStmt *statement, void *namer) {
    if (statement->kind != IR_LABEL && statement->kind != IR_GOTO)
        return;
    IrDeclaration label = {.name = statement->label};
    make_legal(namer, &label, NAME_RESERVED);
    statement->label = label.name;
}

/* Makes the names within an item legal, and adds them to `inner`. */
static void prepare_inner_names(const Namer *namer, const Item *item, GHashTable *inner) {
    const GPtrArray *members = NULL;
    if (item->kind == ITEM_RECORD) {
        name_fields(namer, item->record);
        members = item->record->fields;
    } else if (item->kind == ITEM_FUNCTION) {
        members = locals_of(namer->module, item->function);
        ir_walk_stmt(item->function->body, &(IrVisitor){.stmt = name_label, .data = (void *)namer});
    }
    for (guint i = 0; members && i < members->len; i++) {
        IrDeclaration *member = members->pdata[i];
        make_legal(namer, member, NAME_RESERVED);
        g_hash_table_add(inner, (void *)member->name);
    }
}

/* File scope */

typedef const char *Distinction(IrModule *module, const Item *item, const GPtrArray *namesakes);

static const char *by_variant(IrModule *module, const Item *item, const GPtrArray *namesakes) {
    (void)module;
    for (guint i = 0; i < namesakes->len; i++)
        if (g_strcmp0(((const Item *)namesakes->pdata[i])->declaration->variant,
                      item->declaration->variant))
            return item->declaration->variant;
    return NULL;
}

static const char *parameter_word(IrModule *module, const Item *item, guint index) {
    const GPtrArray *parameters = item->function->parameters;
    if (index >= parameters->len)
        return NULL;
    const IrType *type = ((const IrVariable *)parameters->pdata[index])->type;
    return edit_type_word(module, type->kind == IR_POINTER ? type->target : type);
}

/* The first parameter in which the overloads differ. */
static const char *by_parameter(IrModule *module, const Item *item, const GPtrArray *namesakes) {
    for (guint index = 0; item->kind == ITEM_FUNCTION && index < item->function->parameters->len;
         index++) {
        const char *word = parameter_word(module, item, index);
        for (guint i = 0; i < namesakes->len; i++) {
            const Item *other = namesakes->pdata[i];
            if (other->kind == ITEM_FUNCTION &&
                g_strcmp0(parameter_word(module, other, index), word))
                return word;
        }
    }
    return NULL;
}

static bool takes_const(const Item *item) {
    if (item->kind != ITEM_FUNCTION || !item->function->parameters->len)
        return false;
    const IrType *type = ((const IrVariable *)item->function->parameters->pdata[0])->type;
    return type->kind == IR_POINTER && type->target->is_const;
}

static const char *by_const(IrModule *module, const Item *item, const GPtrArray *namesakes) {
    (void)module;
    for (guint i = 0; takes_const(item) && i < namesakes->len; i++)
        if (!takes_const(namesakes->pdata[i]))
            return "const";
    return NULL;
}

static void distinguish(IrModule *module, const GPtrArray *items, Distinction *distinction) {
    g_autoptr(GHashTable) groups = new_set();
    for (guint i = 0; i < items->len; i++) {
        const char *name = ((const Item *)items->pdata[i])->declaration->name;
        if (!g_hash_table_contains(groups, name))
            g_hash_table_insert(groups, (void *)name, ir_list(module));
        g_ptr_array_add(g_hash_table_lookup(groups, name), items->pdata[i]);
    }
    g_autofree const char **suffixes = g_new0(const char *, items->len);
    for (guint i = 0; i < items->len; i++) {
        const Item *item = items->pdata[i];
        suffixes[i] =
            distinction(module, item, g_hash_table_lookup(groups, item->declaration->name));
    }
    for (guint i = 0; i < items->len; i++) {
        IrDeclaration *declaration = ((const Item *)items->pdata[i])->declaration;
        if (suffixes[i])
            declaration->name = join(module, declaration->name, suffixes[i]);
    }
}

static bool is_kernel(const Item *item) {
    return item->kind == ITEM_FUNCTION && item->function->is_kernel;
}

static bool is_macro(const Item *item) {
    return item->kind == ITEM_CONSTANT && !listing_is_enumerator(item->constant);
}

/* Where names still clash, kernels keep theirs before other items, and the library's go last. */
static int compare_claims(const void *left_slot, const void *right_slot) {
    const Item *left = *(const Item *const *)left_slot, *right = *(const Item *const *)right_slot;
    if (is_kernel(left) != is_kernel(right))
        return is_kernel(left) ? -1 : 1;
    return left->declaration->is_library - right->declaration->is_library;
}

/* The items that are still to be named. The others' names go into `taken`. */
static GPtrArray *open_items(const Namer *namer, const GPtrArray *listing, GHashTable *taken) {
    GPtrArray *open = ir_list(namer->module);
    for (guint i = 0; i < listing->len; i++) {
        Item *item = listing->pdata[i];
        IrDeclaration *declaration = item->declaration;
        if (item->kind == ITEM_PROTOTYPE)
            continue;
        add_spellings(namer, taken, item);
        if (is_kernel(item) && item->function->twin_of) {
            declaration->name = item->function->twin_of->declaration.name;
            declaration->has_fixed_name = true;
        }
        if (item->is_provided || declaration->has_fixed_name)
            g_hash_table_add(taken, (void *)declaration->name);
        else
            g_ptr_array_add(open, item);
    }
    g_ptr_array_sort(open, compare_claims);
    return open;
}

static void legalize_items(const Namer *namer, const GPtrArray *items) {
    IR_FOR_EACH (Item, item, items) {
        IrDeclaration *declaration = item->declaration;
        /* Such instantiations are told apart by numbers instead. */
        const char *signature = is_kernel(item) ? item->function->signature : NULL;
        if (signature && strlen(declaration->name) > LONGEST_KERNEL_NAME)
            declaration->name =
                ir_format(namer->module, "%.*s",
                          (int)MIN(strcspn(signature, "<"), LONGEST_KERNEL_NAME), signature);
        make_legal(namer, declaration, NAME_OF_FUNCTION);
    }
}

/* A pass may have given one already. */
static void note_stem(const Namer *namer, IrDeclaration *declaration) {
    IrDeclaration legal = *declaration;
    legal.name = declaration->stem ? declaration->stem : declaration->name;
    make_legal(namer, &legal, NAME_OF_FUNCTION);
    declaration->stem = legal.name;
}

/* The author's macros are never renamed: one whose name is in use is printed as its expansion. */
static void clear_macro_names(const Namer *namer, GHashTable *taken, GHashTable *inner) {
    const GPtrArray *macros = namer->module->macros;
    for (guint i = 0; i < macros->len; i++) {
        IrMacro *macro = macros->pdata[i];
        IrDeclaration legal = macro->declaration;
        make_legal(namer, &legal, NAME_OF_FUNCTION);
        macro->is_name_free = g_str_equal(legal.name, macro->declaration.name) &&
                              !g_hash_table_contains(taken, legal.name) &&
                              !g_hash_table_contains(inner, legal.name);
    }
}

void names_assign(IrModule *module, const Vocabulary *vocabulary, const GPtrArray *listing) {
    const Namer namer = {module, vocabulary};
    g_autoptr(GHashTable) taken = new_set();
    g_autoptr(GHashTable) inner = new_set();
    g_autoptr(GHashTable) macros = new_set();
    add_identifiers(module, inner, "x y z w"); /* the fields of the target's own vectors */
    for (guint i = 0; i < listing->len; i++)
        prepare_inner_names(&namer, listing->pdata[i], inner);

    const GPtrArray *open = open_items(&namer, listing, taken);
    legalize_items(&namer, open);
    IR_FOR_EACH (const Item, item, open)
        note_stem(&namer, item->declaration);
    for (int round = 0; round < 2; round++)
        distinguish(module, open, by_parameter);
    distinguish(module, open, by_const);
    distinguish(module, open, by_variant);
    legalize_items(&namer, open);
    for (guint i = 0; i < open->len; i++) {
        const Item *item = open->pdata[i];
        renumber(&namer, item->declaration, taken, is_macro(item) ? inner : NULL);
        if (is_macro(item))
            g_hash_table_add(macros, (void *)item->declaration->name);
        item->declaration->has_fixed_name = is_kernel(item);
    }

    for (guint i = 0; i < listing->len; i++)
        if (((const Item *)listing->pdata[i])->kind == ITEM_FUNCTION)
            name_locals(&namer, listing->pdata[i], macros);
    for (guint i = 0; i < listing->len; i++) /* some locals have new names */
        prepare_inner_names(&namer, listing->pdata[i], inner);
    clear_macro_names(&namer, taken, inner);
}
