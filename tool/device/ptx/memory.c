/* Loads, stores, atomics and addresses. A plain access becomes a dereference, and an
 * atomic becomes CUDA's function. An order adds a fence before a release and after an acquire. */
#include "device/ptx/families.h"

#include "base/strings.h"
#include "device/ir/build.h"

#include <string.h>

typedef struct {
    const char *space, *order, *scope; /* each NULL where it is not given */
    bool is_shared;
    unsigned count; /* of a vector's elements, or 1 */
    bool has_policy;
} Access;

/* Hints for eviction change no result, and are dropped. */
static Access take_access(PtxInstruction *instruction) {
    const char *vector = ptx_take(instruction, "v2 v4");
    Access access = {.space = ptx_take(instruction, "global local " PTX_SHARED),
                     .order = ptx_take(instruction, "volatile relaxed acquire release acq_rel"),
                     .scope = ptx_take(instruction, "cta gpu sys"),
                     .count = vector ? vector[1] - '0' : 1,
                     .has_policy = ptx_take(instruction, "L2::cache_hint")};
    access.is_shared = access.space && *access.space == 's';
    while (ptx_take(instruction, "weak L1::* L2::*"))
        continue;
    return access;
}

static void fence_if(PtxBuilder *builder, const Access *access, const char *order) {
    if (access->order && string_is_any(access->order, order, "acq_rel"))
        ptx_emit(builder, ptx_call(builder,
                                   ptx_rule(builder, "ptx:fence.acq_rel.%s",
                                            access->scope ? access->scope : "gpu"),
                                   ir_void_type(), NULL));
}

/* CUDA's __ldcs and its like, which are for global memory alone; or NULL. */
static const Intrinsic *find_hinted(PtxBuilder *builder, const Access *access, bool is_load,
                                    const char *hint) {
    if (!hint || g_strcmp0(access->space, "global") != 0)
        return NULL;
    return ptx_rule(builder, "__%s%s", is_load ? "ld" : "st", g_str_equal(hint, "nc") ? "g" : hint);
}

void ptx_translate_access(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    IrModule *module = builder->module;
    const Access access = take_access(instruction);
    const bool is_load = *instruction->name == 'l';
    const char *unchanging = ptx_take(instruction, "nc");
    const char *hint = ptx_take(instruction, "ca cg cs lu cv wb wt");
    const Intrinsic *hinted =
        find_hinted(builder, &access, is_load, unchanging ? unchanging : hint);
    const IrType *type =
        ptx_vector_type(builder, ptx_type(ptx_take_type(instruction)), access.count);
    builder->has_failed |= type->size > 16;
    IrType *target = ir_copy_type(module, type);
    target->is_const = is_load;
    target->is_volatile =
        access.order || (hint && !hinted && string_is_any(hint, "cg", "cv", "wt"));

    const PtxOperand *destination = is_load ? ptx_take_operand(instruction) : NULL;
    IrExpr *pointer =
        ptx_read_pointer(instruction, ptx_take_operand(instruction), target, access.is_shared);
    fence_if(builder, &access, "release");
    if (is_load) {
        ptx_write(instruction, destination,
                  hinted ? ptx_call(builder, hinted, type, pointer, NULL)
                         : ir_dereference(module, pointer));
    } else {
        IrExpr *value = ptx_read(instruction, ptx_take_operand(instruction), type);
        ptx_emit(builder, hinted ? ptx_call(builder, hinted, ir_void_type(), pointer, value, NULL)
                                 : ir_assign(module, ir_dereference(module, pointer), value));
    }
    fence_if(builder, &access, "acquire");
    if (access.has_policy)
        ptx_take_operand(instruction);
}

/* Atomics */

static const Intrinsic *find_atomic(PtxBuilder *builder, const Access *access,
                                    const char *operation, const char *type) {
    static const char *const types[][2] = {
        {"s32", "int"},          {"32", "unsigned int"},       {"f32", "float"},
        {"s64", "long long"},    {"64", "unsigned long long"}, {"f64", "double"},
        {"16", "unsigned short"}};
    if (g_str_has_prefix(type, "f16") || g_str_has_prefix(type, "bf16"))
        return ptx_rule(builder, "cto_atomic_%s_%s%s", operation,
                        *type == 'f' ? "half" : "bfloat16", strchr(type, 'x') ? "2" : "");
    const char *name = "";
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_equal(type + (*type == 'u' || *type == 'b'), types[i][0]))
            name = types[i][1];
    const char *scope = g_strcmp0(access->scope, "sys") == 0 ? "_system" : "";
    if (g_str_equal(operation, "cas"))
        return ptx_rule(builder, "atomicCAS%s(%s *, %s, %s)", scope, name, name, name);
    return ptx_rule(builder, "atomic%c%s%s(%s *, %s)", g_ascii_toupper(*operation), operation + 1,
                    scope, name, name);
}

static const PtxOperand *element_of(PtxInstruction *instruction, const PtxOperand *operand,
                                    const Access *access, unsigned index) {
    if (access->count == 1)
        return operand;
    const bool fits = operand->kind == PTX_VECTOR && operand->parts->len == access->count;
    instruction->builder->has_failed |= !fits;
    return fits ? operand->parts->pdata[index] : operand;
}

/* A vector is atomic only element by element. */
void ptx_translate_atomic(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    IrModule *module = builder->module;
    const Access access = take_access(instruction);
    const char *operation = ptx_require(instruction, "add and or xor min max inc dec exch cas");
    const char *type_name = ptx_take_type(instruction);
    const IrType *type = ptx_type(type_name);
    const Intrinsic *rule = find_atomic(builder, &access, operation, type_name);
    ptx_take(instruction, "noftz");

    const PtxOperand *old = *instruction->name == 'a' ? ptx_take_operand(instruction) : NULL;
    IrExpr *pointer =
        ptx_read_pointer(instruction, ptx_take_operand(instruction), type, access.is_shared);
    const PtxOperand *value = ptx_take_operand(instruction);
    IrExpr *replacement = g_str_equal(operation, "cas") ? ptx_next(instruction, type_name) : NULL;
    if (access.count > 1)
        pointer = ptx_declare(builder, "elements", pointer->type, pointer);
    fence_if(builder, &access, "release");
    for (unsigned i = 0; i < access.count; i++) {
        IrExpr *address = ptx_again(builder, pointer);
        IrExpr *call =
            ptx_call(builder, rule, type,
                     i ? ir_binary(module, IR_ADD, address, ir_int(module, (int)i)) : address,
                     ptx_read(instruction, element_of(instruction, value, &access, i), type),
                     replacement, NULL);
        if (old)
            ptx_write(instruction, element_of(instruction, old, &access, i), call);
        else
            ptx_emit(builder, call);
    }
    fence_if(builder, &access, "acquire");
    if (access.has_policy)
        ptx_take_operand(instruction);
}

/* Addresses */

/* Only a shared address differs from a generic one. */
void ptx_translate_address(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    const bool is_to_space = ptx_take(instruction, "to");
    const bool is_shared = *ptx_require(instruction, "global " PTX_SHARED) == 's';
    ptx_require(instruction, "u64");
    const PtxOperand *destination = ptx_take_operand(instruction);
    const PtxOperand *source = ptx_take_operand(instruction);
    IrExpr *value = ptx_find(instruction, source);
    if (!value || value->type->kind != IR_POINTER)
        value = ptx_read(instruction, source, ptx_type("u64"));
    if (is_shared && is_to_space)
        value = ptx_to_shared_address(
            builder,
            value->type->kind == IR_POINTER
                ? value
                : ir_cast(builder->module,
                          ir_pointer_type(builder->module, ir_void_type(), IR_SPACE_UNKNOWN),
                          value));
    else if (is_shared)
        value = ptx_from_shared_address(builder, ptx_reinterpret(builder, ptx_type("u32"), value));
    ptx_write(instruction, destination, value);
}
