// A C++ class becomes a record with clang's layout, and a Class that remembers the rest: its bases,
// references, bit-fields, and which of its special members do any work.
#include "device/lower/context.h"

Class *class_of(Lowering *lowering, const IrType *type) {
    return type->kind == IR_RECORD ? g_hash_table_lookup(lowering->classes_by_record, type->record)
                                   : NULL;
}

static Class *element_class(Lowering *lowering, const IrType *type) {
    while (type->kind == IR_ARRAY)
        type = type->target;
    return class_of(lowering, type);
}

bool class_is_managed(Lowering *lowering, const IrType *type) {
    const Class *class = element_class(lowering, type);
    return class && (class->has_user_copy || class->has_destructor);
}

void class_name_after(Lowering *lowering, const IrType *type, const char *name) {
    const Class *class = element_class(lowering, type);
    if (!class || !clang_Cursor_isAnonymous(class->cursor) || class->is_closure)
        return;
    IrDeclaration *declaration = &class->type->record->declaration;
    if (g_str_has_suffix(declaration->name, "unnamed"))
        declaration->name = ir_format(lowering->module, "%s_type", name);
}

static void inherit_traits(Class *class, const Class *part) {
    if (!part || class->type->record->is_union)
        return;
    class->has_user_copy |= part->has_user_copy;
    class->has_user_assignment |= part->has_user_assignment;
    class->has_destructor |= part->has_destructor;
}

static enum CXVisitorResult collect(CXCursor cursor, CXClientData list) {
    g_ptr_array_add(list, cursor_copy(cursor));
    return CXVisit_Continue;
}

// Of CXCursor. Nothing may fail while libclang is on the stack, so its visits only collect.
static GPtrArray *collected(Lowering *lowering, const Class *class,
                            unsigned (*visit)(CXType, CXFieldVisitor, CXClientData)) {
    GPtrArray *list = ir_list(lowering->module);
    g_ptr_array_set_free_func(list, g_free);
    visit(class->clang_type, collect, list);
    return list;
}

static void find_bases(Lowering *lowering, Class *class) {
    const GPtrArray *specifiers = collected(lowering, class, clang_visitCXXBaseClasses);
    for (guint i = 0; i < specifiers->len; i++) {
        const CXCursor specifier = *(CXCursor *)specifiers->pdata[i];
        if (clang_isVirtualBase(specifier))
            lower_unsupported(lowering, "virtual inheritance");
        Base *base = IR_NEW(lowering->module, Base);
        base->class = class_lower(lowering, clang_getCursorType(specifier));
        base->offset = clang_getOffsetOfBase(class->cursor, specifier) / 8;
        g_ptr_array_add(class->bases, base);
        inherit_traits(class, base->class);
        class->is_empty &= base->class->is_empty;
        class->is_polymorphic |= base->class->is_polymorphic;
    }
}

static void lower_member_type(Lowering *lowering, void *data) {
    Member *member = data;
    lowering->is_file_scope = true;
    type_require_host_layout(lowering, clang_getCursorType(member->cursor));
    member->type =
        type_with_written_bounds(lowering, type_of(lowering, member->cursor), member->cursor);
}

// A member that kernels cannot have is left as padding, and only its uses fail.
static void find_members(Lowering *lowering, Class *class) {
    const GPtrArray *fields = collected(lowering, class, clang_Type_visitFields);
    for (guint i = 0; i < fields->len; i++) {
        const CXCursor field = *(CXCursor *)fields->pdata[i];
        const bool is_bit_field = clang_Cursor_isBitField(field);
        const char *name = class->is_closure ? lambda_capture_name(lowering, field)
                                             : lower_spelling(lowering, field);
        if (is_bit_field && !*name)
            continue;
        Member *member = IR_NEW(lowering->module, Member);
        member->cursor = field;
        member->name = *name && !strchr(name, '(') ? name : "anonymous";
        member->bit_offset = clang_Cursor_getOffsetOfField(field);
        member->bit_width = is_bit_field ? clang_getFieldDeclBitWidth(field) : 0;
        member->is_reference = lower_is_reference(clang_getCursorType(field));
        if (!lower_attempt(lowering, lower_member_type, member)) {
            inherit_traits(class, element_class(lowering, member->type));
            class_name_after(lowering, member->type, member->name);
        }
        g_ptr_array_add(class->members, member);
        class->is_empty = false;
        class->is_aggregate &= clang_getCXXAccessSpecifier(field) != CX_CXXPrivate &&
                               clang_getCXXAccessSpecifier(field) != CX_CXXProtected;
    }
}

static bool has_constructor_template(Lowering *lowering, CXCursor cursor) {
    Cursors children = lower_children(lowering, cursor);
    if (children.count == 0 && !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(cursor)))
        children = lower_children(lowering, clang_getSpecializedCursorTemplate(cursor));
    for (unsigned i = 0; i < children.count; i++)
        if (clang_getTemplateCursorKind(children.at[i]) == CXCursor_Constructor)
            return true;
    return false;
}

static void find_traits(Lowering *lowering, Class *class) {
    const Cursors methods = lower_methods(lowering, class);
    for (unsigned i = 0; i < methods.count; i++) {
        const CXCursor method = methods.at[i];
        class->is_polymorphic |= clang_CXXMethod_isVirtual(method);
        if (clang_CXXMethod_isDefaulted(method) || clang_CXXMethod_isDeleted(method))
            continue;
        class->is_aggregate &= method.kind != CXCursor_Constructor;
        class->has_destructor |= method.kind == CXCursor_Destructor;
        class->has_user_copy |= clang_CXXConstructor_isCopyConstructor(method) ||
                                clang_CXXConstructor_isMoveConstructor(method);
        class->has_user_assignment |= clang_CXXMethod_isCopyAssignmentOperator(method) ||
                                      clang_CXXMethod_isMoveAssignmentOperator(method);
    }
    class->is_empty &= !class->is_polymorphic;
    class->has_constructor_template = has_constructor_template(lowering, class->cursor);
    class->is_aggregate &=
        !class->is_polymorphic && !class->is_closure && !class->has_constructor_template;
}

static IrField *add_field(Lowering *lowering, Class *class, IrDeclaration declaration,
                          const IrType *type, int64_t offset) {
    IrField *field = IR_NEW(lowering->module, IrField);
    *field = (IrField){declaration, ir_unqualified(lowering->module, type), 8 * offset};
    if (type->is_volatile || type->is_restrict) {
        IrType *kept = ir_copy_type(lowering->module, type);
        kept->is_const = false;
        field->type = kept;
    }
    g_ptr_array_add(class->type->record->fields, field);
    return field;
}

// Whether something else starts inside the base, in its tail padding.
static bool is_overlapped(const Class *class, const Base *base) {
    const int64_t end = base->offset + base->class->type->size;
    for (guint i = 0; i < class->bases->len; i++) {
        const Base *other = class->bases->pdata[i];
        if (!other->class->is_empty && other->offset > base->offset && other->offset < end)
            return true;
    }
    const Member *first = class->members->len ? class->members->pdata[0] : NULL;
    return first && first->bit_offset < 8 * end;
}

// Neighbouring bit-fields share one array of bytes. Returns the index of the member after them.
static guint add_bit_fields(Lowering *lowering, Class *class, guint first) {
    Member **members = (Member **)class->members->pdata;
    const int64_t start = members[first]->bit_offset / 8;
    int64_t end = start;
    guint after = first;
    for (; after < class->members->len && members[after]->bit_width; after++)
        end = MAX(end, (members[after]->bit_offset + members[after]->bit_width + 7) / 8);
    const IrType *bytes = ir_array_type(lowering->module, ir_integer_type(1, false), end - start);
    IrField *field = add_field(lowering, class, (IrDeclaration){.name = "bits"}, bytes, start);
    for (guint i = first; i < after; i++)
        members[i]->field = field;
    return after;
}

static int compare_offsets(const void *left, const void *right) {
    const int64_t a = (*(IrField *const *)left)->bit_offset;
    const int64_t b = (*(IrField *const *)right)->bit_offset;
    return (a > b) - (a < b);
}

static void lay_out_bases(Lowering *lowering, Class *class) {
    bool needs_tag = class->is_polymorphic;
    for (guint i = 0; i < class->bases->len; i++) {
        Base *base = class->bases->pdata[i];
        const char *name = class->bases->len == 1
                               ? "base"
                               : ir_format(lowering->module, "base_%s",
                                           base->class->type->record->declaration.name);
        if (!base->class->is_empty && !is_overlapped(class, base))
            base->field = add_field(lowering, class, (IrDeclaration){.name = name},
                                    base->class->type, base->offset);
        needs_tag &= !base->class->is_polymorphic;
    }
    if (needs_tag)
        class->tag = add_field(lowering, class, (IrDeclaration){.name = "class_id"},
                               ir_integer_type(8, false), 0);
}

static bool has_tail_padding(const IrRecord *record) {
    const IrField *last =
        record->fields->len ? record->fields->pdata[record->fields->len - 1] : NULL;
    return last && !record->is_union && last->bit_offset / 8 + last->type->size < record->size;
}

// An empty member that is [[no_unique_address]] may lie on another.
static bool shares_bytes(Lowering *lowering, const Class *class, const Member *member) {
    const Class *own = class_of(lowering, member->type);
    if (!own || !own->is_empty || class->type->record->is_union)
        return false;
    return strstr(lower_printed(lowering, member->cursor, false), "no_unique_address");
}

static void lay_out(Lowering *lowering, Class *class) {
    lay_out_bases(lowering, class);
    for (guint i = 0; i < class->members->len;) {
        Member *member = class->members->pdata[i];
        if (member->bit_width) {
            i = add_bit_fields(lowering, class, i);
            continue;
        }
        IrDeclaration declaration = {.name = member->name};
        if (!class->is_closure)
            declaration = source_declaration(lowering, member->cursor, member->name);
        if (member->type && !shares_bytes(lowering, class, member))
            member->field =
                add_field(lowering, class, declaration, member->type, member->bit_offset / 8);
        i++;
    }
    g_ptr_array_sort(class->type->record->fields, compare_offsets);
    class->has_reusable_tail = has_tail_padding(class->type->record) &&
                               !(clang_isPODType(class->clang_type) && class->is_aggregate);
}

static bool is_vector(const Class *class) {
    const GPtrArray *fields = class->type->record->fields;
    if (!class->type->record->declaration.is_library || !class->is_aggregate || fields->len == 0 ||
        fields->len > 4 ||
        !g_regex_match_simple("^[a-z]+[1-4](_\\d+a)?$", class->type->record->declaration.name, 0,
                              0))
        return false;
    for (guint i = 0; i < fields->len; i++) {
        const IrField *field = fields->pdata[i];
        if (field->declaration.name[0] != "xyzw"[i] || field->type->kind == IR_RECORD)
            return false;
    }
    return true;
}

bool class_is_closure_cursor(CXCursor cursor) {
    g_autofree char *name = cursor_spelling(cursor);
    return g_str_has_prefix(name, "(lambda at ");
}

static void build_class(Lowering *lowering, void *data) {
    Class *class = data;
    const CXCursor previous = lower_enter(lowering, lowering->position);
    if (clang_isInvalidDeclaration(class->cursor))
        lower_require_intact(lowering, class->cursor);
    find_bases(lowering, class);
    find_members(lowering, class);
    find_traits(lowering, class);
    lay_out(lowering, class);
    class->type->record->is_vector = is_vector(class);
    lower_leave(lowering, previous);
}

Class *class_lower(Lowering *lowering, CXType type) {
    type = clang_getUnqualifiedType(clang_getCanonicalType(type));
    CXCursor cursor = clang_getTypeDeclaration(type);
    if (!clang_Cursor_isNull(clang_getCursorDefinition(cursor)))
        cursor = clang_getCursorDefinition(cursor);
    Class *class = linking_find(lowering, lowering->classes, cursor);
    if (class) {
        if (class->failure)
            lower_rethrow(lowering, class->failure);
        return class;
    }
    IrRecord *record = IR_NEW(lowering->module, IrRecord);
    record->declaration = source_declaration(lowering, cursor, name_of_class(lowering, type));
    record->fields = ir_list(lowering->module);
    record->is_union = cursor.kind == CXCursor_UnionDecl;
    record->is_incomplete = clang_Type_getSizeOf(type) < 0;
    record->size = record->is_incomplete ? 0 : clang_Type_getSizeOf(type);
    record->alignment = record->is_incomplete ? 1 : clang_Type_getAlignOf(type);

    class = IR_NEW(lowering->module, Class);
    *class = (Class){.cursor = cursor,
                     .clang_type = type,
                     .type = ir_record_type(lowering->module, record),
                     .bases = ir_list(lowering->module),
                     .members = ir_list(lowering->module),
                     .is_closure = class_is_closure_cursor(cursor),
                     .is_aggregate = true,
                     .is_empty = !record->is_incomplete};
    if (class->is_closure)
        record->declaration.comment = record->declaration.trailing_comment = NULL;
    lower_remember(lowering->classes, cursor, class);
    g_hash_table_insert(lowering->classes_by_record, record, class);
    if (!record->is_incomplete || clang_isInvalidDeclaration(cursor))
        class->failure = lower_attempt(lowering, build_class, class);
    if (class->failure)
        lower_rethrow(lowering, class->failure);
    return class;
}
