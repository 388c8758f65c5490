// A C++ class becomes a record with clang's layout, and a Class that remembers the rest: its bases,
// references and bit-fields. A lambda's closure is a class of its captures.
#include "device/lower/source.h"
#include "device/lower/types.h"

Class *class_of(Lowering *lowering, const IrType *type) {
    return type->kind == IR_RECORD ? g_hash_table_lookup(lowering->classes_by_record, type->record)
                                   : NULL;
}

Class *class_of_elements(Lowering *lowering, const IrType *type) {
    return class_of(lowering, edit_element_type(type));
}

bool class_is_managed(Lowering *lowering, const IrType *type) {
    const Class *class = class_of_elements(lowering, type);
    return class && class->facts.is_pinned;
}

void class_name_after(Lowering *lowering, const IrType *type, const char *name) {
    const Class *class = class_of_elements(lowering, type);
    if (!class || !clang_Cursor_isAnonymous(class->cursor) || class->facts.is_closure)
        return;
    IrDeclaration *declaration = &class->type->record->declaration;
    if (g_str_has_suffix(declaration->name, "unnamed"))
        declaration->name = ir_format(lowering->module, "%s_type", name);
}

static void find_bases(Lowering *lowering, Class *class) {
    CURSORS_FOR_EACH (specifier,
                      lower_visit(lowering, class->clang_type, clang_visitCXXBaseClasses)) {
        if (clang_isVirtualBase(*specifier.at))
            lower_unsupported(lowering, "virtual inheritance");
        Base *base = IR_NEW(lowering->module, Base);
        base->class = class_lower(lowering, clang_getCursorType(*specifier.at));
        base->offset = clang_getOffsetOfBase(class->cursor, *specifier.at) / 8;
        g_ptr_array_add(class->bases, base);
    }
}

static void lower_member_type(Lowering *lowering, void *data) {
    Member *member = data;
    lowering->is_file_scope = true;
    type_require_host_layout(lowering, node_type(member->cursor));
    member->type = type_as_declared(lowering, member->cursor);
}

// A member that kernels cannot have is left as padding, and only its uses fail.
static void find_members(Lowering *lowering, Class *class) {
    CURSORS_FOR_EACH (each, lower_visit(lowering, class->clang_type, clang_Type_visitFields)) {
        const CXCursor field = *each.at;
        const CXCursor named = class->facts.is_closure ? field_captured(field) : field;
        const char *name = exists(named) ? lower_spelling(lowering, named) : "this";
        const bool is_bit_field = clang_Cursor_isBitField(field);
        if (is_bit_field && !*name)
            continue;
        Member *member = IR_NEW(lowering->module, Member);
        member->cursor = field;
        member->name = *name && !strchr(name, '(') ? name : "anonymous";
        member->bit_offset = clang_Cursor_getOffsetOfField(field);
        member->bit_width = is_bit_field ? clang_getFieldDeclBitWidth(field) : 0;
        member->is_reference = type_is_object_reference(node_type(field));
        if (!lower_attempt(lowering, lower_member_type, member))
            class_name_after(lowering, member->type, member->name);
        g_ptr_array_add(class->members, member);
    }
}

static IrField *add_field(Lowering *lowering, Class *class, IrDeclaration declaration,
                          const IrType *type, int64_t offset) {
    IrField *field = IR_NEW(lowering->module, IrField);
    IrType *kept = ir_copy_type(
        lowering->module, type->kind == IR_ARRAY ? ir_unqualified(lowering->module, type) : type);
    kept->is_const = false;
    *field = (IrField){declaration, kept, 8 * offset};
    g_ptr_array_add(class->type->record->fields, field);
    return field;
}

static bool starts_within(int64_t start, int64_t offset, const IrType *type) {
    return start > offset && start < offset + type->size;
}

// Whether another part starts in the tail padding of a base, or of a [[no_unique_address]] member.
static bool is_overlapped(const Class *class, int64_t offset, const IrType *type) {
    bool is_found = false;
    IR_FOR_EACH (const Base, base, class->bases)
        is_found |= !base->class->facts.is_empty && starts_within(base->offset, offset, type);
    IR_FOR_EACH (const Member, member, class->members)
        is_found |= !field_takes_no_room(member->cursor) &&
                    starts_within(member->bit_offset / 8, offset, type);
    return is_found;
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
    bool needs_tag = class->facts.is_polymorphic;
    IR_FOR_EACH (Base, base, class->bases) {
        const char *name = class->bases->len == 1
                               ? "base"
                               : ir_format(lowering->module, "base_%s",
                                           base->class->type->record->declaration.name);
        if (!base->class->facts.is_empty && !is_overlapped(class, base->offset, base->class->type))
            base->field = add_field(lowering, class, (IrDeclaration){.name = name},
                                    base->class->type, base->offset);
        needs_tag &= !base->class->facts.is_polymorphic;
    }
    if (needs_tag)
        class->tag = add_field(lowering, class, (IrDeclaration){.name = "class_id"},
                               ir_integer_type(8, false), 0);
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
        if (!class->facts.is_closure)
            declaration = source_declaration(lowering, member->cursor, member->name);
        if (member->type && !field_takes_no_room(member->cursor) &&
            !is_overlapped(class, member->bit_offset / 8, member->type))
            member->field =
                add_field(lowering, class, declaration, member->type, member->bit_offset / 8);
        i++;
    }
    g_ptr_array_sort(class->type->record->fields, compare_offsets);
}

static void build_class(Lowering *lowering, void *data) {
    Class *class = data;
    lower_enter(lowering, lowering->position);
    if (clang_isInvalidDeclaration(class->cursor)) {
        lower_require_intact(lowering, class->cursor);
        lower_unsupported(lowering, "a class that does not compile");
    }
    class->facts = class_facts(class->cursor);
    find_bases(lowering, class);
    find_members(lowering, class);
    lay_out(lowering, class);
    IrRecord *record = class->type->record;
    record->is_vector =
        class->facts.is_aggregate && record->declaration.origin.file &&
        g_str_has_suffix(record->declaration.origin.file, "/cutover/vector_types.h");
    if (class->facts.is_closure)
        record->declaration.comment = record->declaration.trailing_comment = NULL;
}

static Class *new_class(Lowering *lowering, CXCursor cursor, CXType type) {
    IrRecord *record = edit_new_record(lowering->module, name_of_class(lowering, type));
    record->declaration = source_declaration(lowering, cursor, record->declaration.name);
    record->is_union = cursor.kind == CXCursor_UnionDecl;
    record->is_anonymous = clang_Cursor_isAnonymousRecordDecl(cursor);
    record->is_incomplete = clang_Type_getSizeOf(type) < 0;
    record->size = record->is_incomplete ? 0 : clang_Type_getSizeOf(type);
    record->alignment = record->is_incomplete ? 1 : clang_Type_getAlignOf(type);

    Class *class = IR_NEW(lowering->module, Class);
    *class = (Class){.cursor = cursor,
                     .clang_type = type,
                     .type = ir_record_type(lowering->module, record),
                     .bases = ir_list(lowering->module),
                     .members = ir_list(lowering->module)};
    lower_remember(lowering->classes, cursor, class);
    g_hash_table_insert(lowering->classes_by_record, record, class);
    if (!record->is_incomplete || clang_isInvalidDeclaration(cursor))
        class->failure = lower_attempt(lowering, build_class, class);
    return class;
}

Class *class_lower(Lowering *lowering, CXType type) {
    type = clang_getUnqualifiedType(clang_getCanonicalType(type));
    CXCursor cursor = clang_getTypeDeclaration(type);
    if (exists(clang_getCursorDefinition(cursor)))
        cursor = clang_getCursorDefinition(cursor);
    Class *class = linking_find(lowering, lowering->classes, cursor);
    class = class ? class : new_class(lowering, cursor, type);
    if (class->failure)
        lower_rethrow(lowering, class->failure);
    return class;
}
