// `new` and `delete`. The library's own operators are malloc and free, and any other is called as
// it is. An array whose elements are destroyed has its count in front, as on the host.
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/objects.h"
#include "device/lower/types.h"

static const IrType *size_type(void) { return ir_integer_type(8, false); }

static IrExpr *size_of(IrModule *module, const IrType *type) {
    IrExpr *size = ir_integer(module, size_type(), (uint64_t)type->size);
    edit_name_size(size, ir_unqualified(module, type));
    return size;
}

static IrExpr *size_literal(Lowering *lowering, int64_t size) {
    return ir_integer(lowering->module, size_type(), (uint64_t)size);
}

// The bytes in front of an array's elements, of which the last eight hold its count.
static int64_t header_size(Lowering *lowering, const HeapFacts *facts, const IrType *element) {
    const Class *class = class_of_elements(lowering, element);
    const bool needs_count = facts->needs_count || (class && class->facts.has_destructor);
    return facts->is_array && !facts->is_in_place && needs_count ? MAX(8, element->alignment) : 0;
}

static IrExpr *block_size(Lowering *lowering, const IrType *element, IrExpr *count,
                          int64_t header) {
    IrModule *module = lowering->module;
    IrExpr *size = size_of(module, element);
    size = count ? ir_binary(module, IR_MULTIPLY, value_copy_tree(lowering, count), size) : size;
    return header ? ir_binary(module, IR_ADD, size_literal(lowering, header), size) : size;
}

static IrExpr *pointee(Lowering *lowering, const IrExpr *pointer) {
    return ir_dereference(lowering->module, value_copy_tree(lowering, pointer));
}

static IrExpr *moved(Lowering *lowering, const IrExpr *pointer, int64_t offset,
                     const IrType *type) {
    return member_at_offset(lowering, pointee(lowering, pointer), offset, type);
}

static IrExpr *allocate(Lowering *lowering, CXCursor node, const HeapFacts *facts, IrExpr *size) {
    const Cursors placement = lower_last_children(node, facts->placement_count);
    if (facts->is_in_place)
        return value_after(lowering, size, expr_lower(lowering, placement.at[0]));
    if (!facts->passes_alignment && builtin_is_librarys(lowering, facts->function))
        return IR_PASS(builtin_call(lowering, "malloc", type_pointer(lowering, ir_void_type())),
                       size);
    IrExpr *alignment = size_literal(lowering, type_of(lowering, node)->target->alignment);
    IrExpr *call = IR_PASS(call_begin(lowering, facts->function, false), size,
                           facts->passes_alignment ? alignment : NULL);
    for (unsigned i = 0; i < placement.count; i++)
        g_ptr_array_add(call->operands, call_argument(lowering, placement.at[i]));
    return effects_in_order(lowering, call, false);
}

// A list gives the first elements, and its filler the others. Any other initializer is for each.
static IrExpr *initialize_elements(Lowering *lowering, const IrExpr *place, IrExpr *count,
                                   CXCursor initializer) {
    IrExpr *effect = NULL;
    Cursors listed = {0};
    initializer = lower_unwrap(initializer);
    const bool is_list = node_kind(initializer) == NODE_InitListExpr ||
                         node_kind(initializer) == NODE_CXXParenListInitExpr;
    if (is_list ? node_list(initializer).is_transparent
                : node_kind(initializer) == NODE_StringLiteral)
        lower_unsupported(lowering, "a string as the initializer of a 'new' array");
    if (is_list) {
        listed = node_children(initializer);
        initializer = node_list(initializer).filler;
    }
    for (unsigned i = 0; i < listed.count; i++)
        effect = emit_sequence(
            lowering, effect,
            object_initialize(lowering, aggregate_element(lowering, place, i), listed.at[i]));
    if (!exists(initializer))
        return effect;
    const ElementLoop rest = {.target = value_copy_tree(lowering, place),
                              .count = value_copy_tree(lowering, count),
                              .first = listed.count};
    return emit_sequence(lowering, effect, object_initialize_elements(lowering, rest, initializer));
}

static IrExpr *construct(Lowering *lowering, const HeapFacts *facts, const IrExpr *place,
                         IrExpr *count, int64_t header) {
    IrModule *module = lowering->module;
    IrExpr *effect = NULL;
    if (header) {
        IrExpr *first =
            value_address(lowering, moved(lowering, place, header, place->type->target));
        effect = emit_sequence(lowering, ir_assign(module, value_copy_tree(lowering, place), first),
                               ir_assign(module, moved(lowering, place, -8, size_type()),
                                         value_copy_tree(lowering, count)));
    }
    if (!exists(facts->initializer))
        return effect;
    IrExpr *rest = count
                       ? initialize_elements(lowering, place, count, facts->initializer)
                       : object_initialize(lowering, pointee(lowering, place), facts->initializer);
    return emit_sequence(lowering, effect, rest);
}

IrExpr *heap_new(Lowering *lowering, CXCursor node) {
    IrModule *module = lowering->module;
    const HeapFacts facts = node_heap(node);
    const IrType *element = ir_unqualified(module, type_of(lowering, node)->target);
    const IrType *pointer = type_pointer(lowering, element);
    const int64_t header = header_size(lowering, &facts, element);
    IrExpr *effect = NULL, *count = NULL;
    if (facts.is_array)
        count = ir_convert(module, size_type(), expr_lower(lowering, facts.count));
    if (count && exists(facts.initializer))
        count = emit_kept(lowering, "count", count, &effect);
    IrExpr *address =
        ir_cast(module, pointer,
                allocate(lowering, node, &facts, block_size(lowering, element, count, header)));

    IrExpr *place =
        ir_use(module, emit_temporary(lowering, count ? "elements" : "object", pointer));
    lowering->frame->conditional_depth += !facts.is_in_place;
    IrExpr *construction = construct(lowering, &facts, place, count, header);
    lowering->frame->conditional_depth -= !facts.is_in_place;
    if (!construction)
        return emit_sequence(lowering, effect, address);
    // A full heap gives null, in which nothing is constructed.
    if (!facts.is_in_place)
        construction = ir_binary(
            module, IR_AND, ir_convert(module, ir_bool_type(), value_copy_tree(lowering, place)),
            emit_sequence(lowering, construction, ir_integer(module, ir_bool_type(), true)));
    effect = emit_sequence(lowering, effect,
                           ir_assign(module, value_copy_tree(lowering, place), address));
    return emit_sequence(lowering, emit_sequence(lowering, effect, construction), place);
}

// After the block, an `operator delete` may take its size, its alignment, or both.
static bool takes(CXCursor function, enum CXTypeKind kind) {
    bool is_found = false;
    for (int i = 1; i < clang_Cursor_getNumArguments(function); i++)
        is_found |= node_type(clang_Cursor_getArgument(function, (unsigned)i)).kind == kind;
    return is_found;
}

static bool is_plain_free(Lowering *lowering, CXCursor function) {
    return !exists(function) ||
           (builtin_is_librarys(lowering, function) && !takes(function, CXType_Enum));
}

static IrExpr *free_block(Lowering *lowering, CXCursor function, IrExpr *block, IrExpr *size) {
    IrModule *module = lowering->module;
    if (is_plain_free(lowering, function))
        return IR_PASS(builtin_call(lowering, "__cto_free", ir_void_type()),
                       ir_cast(module, size_type(), block));
    if (takes(function, CXType_Record))
        lower_unsupported(lowering, "a destroying 'operator delete'");
    IrExpr *alignment = size_literal(lowering, block->type->target->alignment);
    return IR_PASS(call_begin(lowering, function, false),
                   ir_cast(module, type_pointer(lowering, ir_void_type()), block),
                   takes(function, CXType_ULong) ? size : NULL,
                   takes(function, CXType_Enum) ? alignment : NULL);
}

IrExpr *heap_free_object(Lowering *lowering, CXCursor function, IrExpr *pointer) {
    return free_block(lowering, function, pointer,
                      size_of(lowering->module, pointer->type->target));
}

// Destroys what the pointer leads to, and frees it. The pointer is not null.
static IrExpr *destroy_and_free(Lowering *lowering, const HeapFacts *facts, IrExpr *pointer) {
    const IrType *element = pointer->type->target;
    const Class *class = class_of(lowering, element);
    IrExpr *object = pointee(lowering, pointer);
    const int64_t header = header_size(lowering, facts, element);
    if (header) {
        IrExpr *count = moved(lowering, pointer, -8, size_type());
        IrExpr *size = block_size(lowering, element, count, header);
        IrExpr *block = value_address(lowering, moved(lowering, pointer, -header, element));
        IrExpr *destruction = object_destroy_elements(lowering, pointer, count);
        return emit_sequence(lowering, destruction,
                             free_block(lowering, facts->function, block, size));
    }
    if (!class || !clang_CXXMethod_isVirtual(class->facts.destructor)) {
        IrExpr *destruction = object_destroy(lowering, object);
        return emit_sequence(lowering, destruction,
                             heap_free_object(lowering, facts->function, pointer));
    }
    if (facts->is_global)
        lower_unsupported(lowering, "'::delete' on a class with a virtual destructor");
    return dispatch_destroy(lowering, object, true);
}

typedef struct {
    IrFunction *function;
    const IrType *pointer;
    const HeapFacts *facts;
} Deleter;

static void fill_deleter(Lowering *lowering, void *data) {
    IrModule *module = lowering->module;
    const Deleter *deleter = data;
    frame_push(lowering, deleter->function, lowering->frame->cursor);
    IrVariable *pointer = frame_add_parameter(lowering, "object", deleter->pointer);
    IrStmt *test =
        emit_new(lowering, IR_IF, ir_convert(module, ir_bool_type(), ir_use(module, pointer)));
    lowering->frame->block = test->body = ir_block(module);
    emit_effect(lowering, destroy_and_free(lowering, deleter->facts, ir_use(module, pointer)));
    frame_pop(lowering);
}

IrExpr *heap_delete(Lowering *lowering, CXCursor node) {
    IrModule *module = lowering->module;
    const HeapFacts facts = node_heap(node);
    IrExpr *address = expr_lower(lowering, node_child(node, 0));
    const IrType *element = ir_unqualified(module, address->type->target);
    const Class *inner = class_of_elements(lowering, element);
    if (!(inner && inner->facts.has_destructor) && is_plain_free(lowering, facts.function))
        return heap_free_object(lowering, facts.function, address);

    const IrType *type = type_pointer(lowering, element);
    Class *class = class_of(lowering, element);
    IrFunction **known =
        class && !facts.is_global ? &class->deleters[facts.is_array] : &(IrFunction *){NULL};
    if (!*known) {
        const char *name =
            ir_format(module, "delete_%s%s", class ? element->record->declaration.name : "plain",
                      facts.is_array ? "_array" : "");
        *known = ir_new_function(module, name, ir_void_type());
        (*known)->failure = lower_attempt(lowering, fill_deleter, &(Deleter){*known, type, &facts});
    }
    return IR_PASS(ir_call(module, *known),
                   address->type->target->is_const ? ir_cast(module, type, address) : address);
}
