// OpenCL C has no bit-fields. Each gets a function that reads it and one that writes it, over the
// bytes that hold it, lowest bit first.
#include "device/lower/emit.h"
#include "device/lower/types.h"

// The bytes that one bit-field touches, and an integer wide enough for them.
typedef struct {
    IrModule *module;
    IrFunction *function;
    IrVariable *self;
    const Member *member;
    const IrType *word;
    int first_byte, byte_count, shift;
} Span;

// Begins the function that gets or sets it.
static Span new_accessor(Lowering *lowering, const IrType *owner, const Member *member,
                         const char *verb) {
    IrModule *module = lowering->module;
    const int offset = (int)(member->bit_offset - member->field->bit_offset);
    Span span = {.module = module, .member = member, .first_byte = offset / 8, .shift = offset % 8};
    span.byte_count = (span.shift + member->bit_width + 7) / 8;
    if (span.byte_count > 8)
        lower_unsupported(lowering, "a bit-field that spans more than 8 bytes");
    span.word = ir_integer_type(span.byte_count > 4 ? 8 : 4, false);
    const IrDeclaration *record = &owner->record->declaration;
    const char *name = ir_format(module, "%s_%s_%s", record->name, verb, member->name);
    span.function = ir_new_function(module, name, ir_unqualified(module, member->type));
    span.function->declaration.order = record->order;
    span.self =
        ir_new_variable(module, "self", type_pointer(lowering, owner), IR_STORAGE_PARAMETER);
    g_ptr_array_add(span.function->parameters, span.self);
    return span;
}

static IrExpr *byte_at(const Span *span, int index) {
    IrModule *module = span->module;
    IrExpr *self = ir_dereference(module, ir_use(module, span->self));
    return ir_index(module, ir_member(module, self, span->member->field),
                    ir_int(module, span->first_byte + index));
}

static IrExpr *shifted(const Span *span, IrExpr *value, IrOperator op, int count) {
    return count ? ir_binary(span->module, op, value, ir_int(span->module, count)) : value;
}

static IrExpr *load_word(const Span *span) {
    IrExpr *word = NULL;
    for (int i = 0; i < span->byte_count; i++) {
        IrExpr *byte = ir_cast(span->module, span->word, byte_at(span, i));
        byte = shifted(span, byte, IR_SHIFT_LEFT, 8 * i);
        word = word ? ir_binary(span->module, IR_BIT_OR, word, byte) : byte;
    }
    return word;
}

static IrFunction *getter(Lowering *lowering, const IrType *owner, Member *member) {
    if (member->getter)
        return member->getter;
    IrModule *module = lowering->module;
    const IrType *readable = ir_qualified_like(module, owner, &(IrType){.is_const = true});
    const Span span = new_accessor(lowering, readable, member, "get");
    IrFunction *function = span.function;
    // Up to the top and down again, which extends the sign of a signed one.
    const int spare = 8 * (int)span.word->size - member->bit_width;
    IrExpr *value = shifted(&span, load_word(&span), IR_SHIFT_LEFT, spare - span.shift);
    if (member->type->is_signed)
        value = ir_cast(module, ir_integer_type(span.word->size, true), value);
    value = ir_convert(module, function->result, shifted(&span, value, IR_SHIFT_RIGHT, spare));
    ir_append(function->body, ir_stmt(module, IR_RETURN, value));
    g_hash_table_insert(lowering->bit_fields, function, member);
    return member->getter = function;
}

static IrExpr *call_accessor(Lowering *lowering, IrFunction *function, IrExpr *pointer) {
    IrExpr *call = ir_call(lowering->module, function);
    const IrVariable *self = function->parameters->pdata[0];
    g_ptr_array_add(call->operands, ir_convert(lowering->module, self->type, pointer));
    return call;
}

static IrFunction *setter(Lowering *lowering, const IrType *owner, Member *member) {
    if (member->setter)
        return member->setter;
    IrModule *module = lowering->module;
    const Span span = new_accessor(lowering, owner, member, "set");
    IrFunction *function = span.function;
    IrVariable *value = ir_new_variable(module, "value", function->result, IR_STORAGE_PARAMETER);
    g_ptr_array_add(function->parameters, value);

    const uint64_t mask = (UINT64_MAX >> (64 - member->bit_width)) << span.shift;
    IrExpr *fresh = ir_cast(module, span.word, ir_use(module, value));
    fresh = ir_binary(module, IR_BIT_AND, shifted(&span, fresh, IR_SHIFT_LEFT, span.shift),
                      ir_integer(module, span.word, mask));
    IrExpr *kept =
        ir_binary(module, IR_BIT_AND, load_word(&span), ir_integer(module, span.word, ~mask));
    IrVariable *word = ir_new_variable(module, "word", span.word, IR_STORAGE_LOCAL);
    ir_append(function->body, ir_declare(module, word, ir_binary(module, IR_BIT_OR, kept, fresh)));
    for (int i = 0; i < span.byte_count; i++) {
        IrExpr *byte = byte_at(&span, i);
        IrExpr *part = shifted(&span, ir_use(module, word), IR_SHIFT_RIGHT, 8 * i);
        IrExpr *store = ir_assign(module, byte, ir_cast(module, byte->type, part));
        ir_append(function->body, ir_stmt(module, IR_EVALUATE, store));
    }
    IrExpr *stored = call_accessor(lowering, member->getter, ir_use(module, span.self));
    ir_append(function->body, ir_stmt(module, IR_RETURN, stored));
    return member->setter = function;
}

IrExpr *bit_field_read(Lowering *lowering, IrExpr *object, Member *member) {
    IrExpr *pointer = value_address(lowering, object);
    const IrType *owner = ir_unqualified(lowering->module, pointer->type->target);
    return call_accessor(lowering, getter(lowering, owner, member), pointer);
}

static IrExpr *owner_pointer(IrExpr *read) {
    IrExpr *pointer = ir_operand(read, 0);
    return pointer->kind == IR_CAST && pointer->is_implicit ? ir_operand(pointer, 0) : pointer;
}

IrExpr *bit_field_write(Lowering *lowering, IrExpr *read, IrExpr *value) {
    IrModule *module = lowering->module;
    IrExpr *pointer = owner_pointer(read);
    const IrType *owner = ir_unqualified(module, pointer->type->target);
    Member *member = g_hash_table_lookup(lowering->bit_fields, read->function);
    IrExpr *call = call_accessor(lowering, setter(lowering, owner, member), pointer);
    g_ptr_array_add(call->operands, ir_convert(module, call->type, value));
    return call;
}

IrExpr *bit_field_update(Lowering *lowering, IrExpr *read, IrOperator op, IrExpr *value) {
    IrModule *module = lowering->module;
    Member *member = g_hash_table_lookup(lowering->bit_fields, read->function);
    IrExpr *setup = NULL;
    IrExpr *object = value_stabilize(lowering, ir_dereference(module, owner_pointer(read)), &setup);
    // A field narrower than int is worked on as an int.
    IrVariable *old = emit_temporary(
        lowering, member->name, member->bit_width < 32 ? ir_integer_type(4, true) : read->type);
    IrExpr *current = bit_field_read(lowering, value_copy_tree(lowering, object), member);
    setup = emit_sequence(lowering, setup, value_store(lowering, ir_use(module, old), current));

    const bool is_postfix = op == IR_POST_INCREMENT || op == IR_POST_DECREMENT;
    IrVariable *changed = is_postfix ? emit_temporary(lowering, "changed", old->type) : old;
    if (is_postfix)
        setup = emit_sequence(lowering, setup,
                              ir_assign(module, ir_use(module, changed), ir_use(module, old)));
    IrExpr *update = value ? ir_assign(module, ir_use(module, changed), value)
                           : ir_unary(module, op, ir_use(module, changed));
    update->op = op;
    IrExpr *write = bit_field_write(lowering, bit_field_read(lowering, object, member),
                                    ir_use(module, changed));
    write = emit_sequence(lowering, emit_sequence(lowering, setup, update), write);
    return is_postfix ? emit_sequence(lowering, write, ir_use(module, old)) : write;
}
