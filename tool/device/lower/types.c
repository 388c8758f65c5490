// clang's types become the IR's. The user's typedefs keep their names where they stand for a
// number or a class without pointers. A library's typedef names the instance that it stands for.
#include "device/lower/types.h"
#include "device/lower/expressions.h"
#include "device/lower/source.h"

static const IrType *with_alias(Lowering *lowering, const IrType *type, CXCursor declaration,
                                const char *name) {
    IrType *aliased = linking_find(lowering, lowering->aliases, declaration);
    if (!aliased) {
        IrAlias *alias = IR_NEW(lowering->module, IrAlias);
        alias->declaration = source_declaration(lowering, declaration, name);
        alias->type = ir_unqualified(lowering->module, type);
        aliased = ir_copy_type(lowering->module, alias->type);
        aliased->alias = alias;
        lower_remember(lowering->aliases, declaration, aliased);
    }
    return aliased;
}

// A record that is still being lowered has no fields yet, so an empty one does not count.
static bool can_be_aliased(const IrType *meaning, const char *name) {
    const IrDeclaration *record = meaning->record ? &meaning->record->declaration : NULL;
    if (!record)
        return meaning->kind == IR_INTEGER || meaning->kind == IR_FLOAT;
    return !g_str_equal(record->name, name) && meaning->record->fields->len > 0 &&
           !edit_holds_pointer(meaning);
}

static const IrType *lower_typedef(Lowering *lowering, CXType type, CXCursor declaration) {
    const char *name = lower_spelling(lowering, declaration);
    const bool is_library = lower_is_library(lowering, declaration);
    if (is_library && g_str_equal(name, "size_t"))
        return with_alias(lowering, ir_integer_type(8, false), declaration, name);
    lower_require_intact(lowering, declaration);
    const IrType *meaning = type_lower(lowering, type_desugared(type));
    const enum CXCursorKind scope = clang_getCursorSemanticParent(declaration).kind;
    const bool is_global = scope == CXCursor_TranslationUnit || scope == CXCursor_Namespace;
    if (is_library && is_global && *name != '_' && meaning->record &&
        clang_Type_getNumTemplateArguments(clang_getCanonicalType(type)) > 0)
        edit_name_after_alias(lowering->module, meaning->record, name);
    const bool renames_itself = meaning->alias && meaning->alias->declaration.name == name;
    if (is_library || !is_global || !can_be_aliased(meaning, name) || renames_itself)
        return meaning;
    return with_alias(lowering, meaning, declaration, name);
}

static const IrType *lower_enum(Lowering *lowering, CXType canonical) {
    const CXCursor declaration = clang_getTypeDeclaration(canonical);
    const IrType *underlying = ir_unqualified(
        lowering->module,
        type_lower(lowering, clang_getCanonicalType(clang_getEnumDeclIntegerType(declaration))));
    if (clang_Cursor_isAnonymous(declaration) || lower_is_library(lowering, declaration))
        return underlying;
    const IrType *type =
        with_alias(lowering, underlying, declaration, name_of_class(lowering, canonical));
    if (!type->alias->enumerators) {
        GPtrArray *uses = ((IrAlias *)type->alias)->enumerators = ir_list(lowering->module);
        g_autoptr(GArray) children = cursor_children(declaration);
        for (guint i = 0; i < children->len; i++)
            g_ptr_array_add(uses, constant_from_declaration(
                                      lowering, g_array_index(children, CXCursor, i), false));
    }
    return type;
}

void type_require_host_layout(Lowering *lowering, CXType type) {
    if (clang_getCanonicalType(type).kind == CXType_LongDouble)
        lower_unsupported(lowering, "a 'long double' in memory");
}

static const IrType *lower_pointer(Lowering *lowering, CXType type) {
    const CXType pointee = type_inner(type);
    type_require_host_layout(lowering, pointee);
    if (pointee.kind == CXType_FunctionProto)
        return ir_integer_type(8, false);
    return type_pointer(lowering, type_lower(lowering, pointee));
}

static const IrType *lower_unqualified(Lowering *lowering, CXType type, CXType canonical) {
    IrModule *module = lowering->module;
    if (exists(type_typedef(type)))
        return lower_typedef(lowering, type, type_typedef(type));
    const SourceLanguage *other = lowering->options->language;
    if (other && other->type(lowering, canonical))
        return other->type(lowering, canonical);
    if (type_is_char8(canonical))
        return ir_integer_type(1, false);
    if (canonical.kind >= CXType_Char_U && canonical.kind <= CXType_ULongLong)
        return ir_integer_type(clang_Type_getSizeOf(canonical), false);
    if (canonical.kind >= CXType_Char_S && canonical.kind <= CXType_LongLong)
        return ir_integer_type(clang_Type_getSizeOf(canonical), true);
    switch (canonical.kind) {
    case CXType_Void: return ir_void_type();
    case CXType_Bool: return ir_bool_type();
    case CXType_Float: return ir_float_type(4);
    case CXType_LongDouble: // As nvcc has it.
    case CXType_Double: return ir_float_type(8);
    case CXType_NullPtr: return type_pointer(lowering, ir_void_type());
    case CXType_FunctionProto: return ir_integer_type(8, false); // Its number.
    case CXType_MemberPointer: {
        if (type_inner(type).kind == CXType_FunctionProto)
            return type_support(lowering, "cto_method_pointer");
        IrType *offset = ir_copy_type(module, ir_integer_type(8, true));
        offset->is_member_offset = true;
        return offset;
    }
    case CXType_Pointer:
    case CXType_LValueReference:
    case CXType_RValueReference: return lower_pointer(lowering, type);
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
        type_require_host_layout(lowering, type_inner(type));
        return ir_array_type(module, type_lower(lowering, type_inner(type)),
                             clang_getArraySize(canonical));
    case CXType_Enum: return lower_enum(lowering, canonical);
    case CXType_Record: return class_lower(lowering, canonical)->type;
    case CXType_Complex:
        if (clang_getElementType(canonical).kind == CXType_Float ||
            clang_getElementType(canonical).kind == CXType_Double)
            return complex_type(lowering, type_lower(lowering, clang_getElementType(canonical)));
        __attribute__((fallthrough));
    default:
        lower_unsupported(lowering, ir_format(module, "the type '%s'",
                                              lower_keep(lowering, type_spelling(type))));
    }
}

// C has no `mutable`, so a class with such a member is never const.
const IrType *type_lower(Lowering *lowering, CXType type) {
    const CXType canonical = clang_getCanonicalType(type);
    const IrType like = {.is_const = clang_isConstQualifiedType(canonical) &&
                                     !type_has_mutable_part(canonical),
                         .is_volatile = clang_isVolatileQualifiedType(canonical)};
    const IrType *lowered =
        ir_qualified_like(lowering->module, lower_unqualified(lowering, type, canonical), &like);
    if (!clang_isRestrictQualifiedType(canonical) || lowered->kind != IR_POINTER)
        return lowered;
    IrType *restricted = ir_copy_type(lowering->module, lowered);
    restricted->is_restrict = true;
    return restricted;
}

const IrType *type_of(Lowering *lowering, CXCursor cursor) {
    return type_lower(lowering, node_type(cursor));
}

const IrType *type_support(Lowering *lowering, const char *name) {
    return type_lower(lowering, clang_getCursorType(decl_named(lowering->root, name)));
}

const IrType *type_pointer(Lowering *lowering, const IrType *target) {
    return ir_pointer_type(lowering->module, target, IR_SPACE_UNKNOWN);
}

const char *type_spell_parameters(Lowering *lowering, CXType function) {
    const char *text = "";
    for (int i = 0; i < clang_getNumArgTypes(function); i++) {
        g_autofree char *next =
            type_spelling(clang_getArgType(clang_getCanonicalType(function), i));
        text = ir_format(lowering->module, "%s%s%s", text, i ? ", " : "", next);
    }
    return text;
}

bool type_is_object_reference(CXType type) {
    const enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return (kind == CXType_LValueReference || kind == CXType_RValueReference) &&
           type_inner(type).kind != CXType_FunctionProto;
}

static const IrType *with_bounds(Lowering *lowering, const IrType *type, CXCursor declaration,
                                 unsigned depth) {
    if (type->kind != IR_ARRAY)
        return type;
    IrType *array = ir_copy_type(lowering->module, type);
    const CXCursor bound = decl_array_bound(declaration, depth);
    if (exists(bound) && constant_is_plain(lowering, bound, lowering->is_file_scope))
        array->written_count = constant_expression(lowering, bound);
    array->target = with_bounds(lowering, type->target, declaration, depth + 1);
    return array;
}

const IrType *type_as_declared(Lowering *lowering, CXCursor declaration) {
    return with_bounds(lowering, type_of(lowering, declaration), declaration, 0);
}
