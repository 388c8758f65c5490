/* Asynchronous copies, and the barriers in shared memory that can wait for them. */
#include "device/ptx/families.h"

#include "device/ir/build.h"

static const IrType *qualified(IrModule *module, const IrType *type, bool is_const,
                               bool is_volatile) {
    IrType *copy = ir_copy_type(module, type);
    copy->is_const = is_const;
    copy->is_volatile = is_volatile;
    return copy;
}

/* Barriers */

/* NVIDIA's form takes a shared address, which any pointer to a barrier gives. */
static IrExpr *next_barrier(PtxInstruction *instruction, bool is_shared) {
    PtxBuilder *builder = instruction->builder;
    const IrType *bits = qualified(builder->module, ptx_type("u64"), false, true);
    IrExpr *address =
        ptx_read_shared_address(instruction, ptx_take_operand(instruction), is_shared);
    return ptx_reinterpret(builder, ir_pointer_type(builder->module, bits, IR_SPACE_UNKNOWN),
                           ptx_from_shared_address(builder, address));
}

/* The portable form reads the barrier in the kernel's own text, so a loop on it is seen to poll. */
static void test_barrier(PtxInstruction *instruction, const char *action, bool is_shared) {
    PtxBuilder *builder = instruction->builder;
    const bool is_parity = ptx_take(instruction, "parity");
    const PtxOperand *destination = ptx_take_operand(instruction);
    IrExpr *barrier = next_barrier(instruction, is_shared);
    IrExpr *phase = ptx_next(instruction, is_parity ? "u32" : "u64");
    if (ptx_has_operand(instruction)) /* How long to sleep is only a hint. */
        ptx_take_operand(instruction);
    const Intrinsic *rule =
        ptx_specialize(builder, ptx_rule(builder, "ptx:mbarrier.test"),
                       ir_format(builder->module, "%s%s", action, is_parity ? ".parity" : ""),
                       is_parity ? "by_parity" : "by_token", NULL);
    ptx_write(instruction, destination,
              ptx_call(builder, rule, ptx_type("u32"), barrier, phase,
                       ir_dereference(builder->module, ptx_again(builder, barrier)), NULL));
}

/* `text` is the instruction, and `effect` its arrivals, drops and bytes. */
static IrExpr *change_barrier(PtxBuilder *builder, const char *text, const char *effect,
                              IrExpr *barrier, IrExpr *amount) {
    return ptx_call(
        builder,
        ptx_specialize(builder, ptx_rule(builder, "ptx:mbarrier.change"), text, effect, NULL),
        ptx_type("u64"), barrier, amount, NULL);
}

static void arrive(PtxInstruction *instruction, const char *action, bool is_shared) {
    PtxBuilder *builder = instruction->builder;
    IrModule *module = builder->module;
    const char *variant = ptx_take(instruction, "expect_tx noComplete");
    const bool expects = variant && *variant == 'e';
    const PtxOperand *token = ptx_take_operand(instruction);
    IrExpr *barrier = next_barrier(instruction, is_shared);
    const bool has_amount = ptx_has_operand(instruction);
    const char *arrivals = has_amount && !expects ? "cto_amount" : "1";
    const char *text =
        ir_format(module, "mbarrier.%s%s%s.shared.b64 %%0, [%%1]%s;", action, variant ? "." : "",
                  variant ? variant : "", has_amount ? ", %2" : "");
    const char *effect =
        ir_format(module, "%s, %s, %s", arrivals, g_str_equal(action, "arrive") ? "0" : arrivals,
                  expects ? "cto_amount" : "0");
    ptx_write(instruction, token,
              change_barrier(builder, text, effect, barrier,
                             has_amount ? ptx_next(instruction, "u32") : ptx_word(builder, 1)));
}

void ptx_translate_mbarrier(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    const char *action =
        ptx_require(instruction, "init inval arrive arrive_drop expect_tx test_wait try_wait");
    const bool is_shared = ptx_take(instruction, PTX_SHARED);
    ptx_require(instruction, "b64");
    ptx_take(instruction, "acquire release relaxed");
    ptx_take(instruction, "cta");
    if (*action == 't') {
        test_barrier(instruction, action, is_shared);
        return;
    }
    if (*action == 'a') {
        arrive(instruction, action, is_shared);
        return;
    }
    IrExpr *barrier = next_barrier(instruction, is_shared);
    if (g_str_equal(action, "init"))
        ptx_emit(builder, ptx_call(builder, ptx_rule(builder, "ptx:mbarrier.start"), ir_void_type(),
                                   barrier, ptx_next(instruction, "u32"), NULL));
    else if (g_str_equal(action, "inval"))
        ptx_emit(builder, change_barrier(builder, "mbarrier.inval.shared.b64 [%1];", "0, 0, 0",
                                         barrier, ptx_word(builder, 0)));
    else
        ptx_emit(builder,
                 change_barrier(builder, "mbarrier.expect_tx.shared.b64 [%1], %2;",
                                "0, 0, cto_amount", barrier, ptx_next(instruction, "u32")));
}

/* Copies */

/* Without .noinc, the arrival is one that the barrier did not expect, so the two cancel. */
static void arrive_after_copies(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    ptx_require(instruction, "arrive");
    ptx_require(instruction, "b64");
    const bool counts = ptx_take(instruction, "noinc");
    IrExpr *barrier = next_barrier(instruction, ptx_take(instruction, PTX_SHARED));
    ptx_emit(builder, change_barrier(
                          builder,
                          ir_format(builder->module, "cp.async.mbarrier.arrive%s.shared.b64 [%%1];",
                                    counts ? ".noinc" : ""),
                          counts ? "1, 0, 0" : "0, 0, 0", barrier, ptx_word(builder, 0)));
}

/* With no clusters, a cluster's shared memory is the block's own. */
static void copy_in_bulk(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    const bool is_load = *ptx_require(instruction, "global shared::cluster " PTX_SHARED) == 's';
    ptx_require(instruction, is_load ? "global" : PTX_SHARED);
    ptx_require(instruction, is_load ? "mbarrier::complete_tx::bytes" : "bulk_group");
    const IrType *unit = ptx_vector_type(builder, ptx_type("u32"), 4);
    IrExpr *to = ptx_read_pointer(instruction, ptx_take_operand(instruction), unit, is_load);
    IrExpr *from = ptx_read_pointer(instruction, ptx_take_operand(instruction),
                                    qualified(builder->module, unit, true, false), !is_load);
    IrExpr *size = ptx_next(instruction, "u32");
    ptx_emit(builder,
             ptx_call(builder, ptx_rule(builder, "ptx:copy.bulk_%s", is_load ? "load" : "store"),
                      ir_void_type(), to, from, size,
                      is_load ? next_barrier(instruction, true) : NULL, NULL));
}

/* The operand after the size is how much to read, or a predicate that says to read nothing. */
static IrExpr *read_source_size(PtxInstruction *instruction, uint32_t size) {
    PtxBuilder *builder = instruction->builder;
    const PtxOperand *operand = ptx_take_operand(instruction);
    const IrExpr *named = ptx_find(instruction, operand);
    const bool is_predicate = named ? named->type->kind == IR_BOOL && *operand->word != '%'
                                    : operand->kind == PTX_OPERATION && operand->op == IR_NOT;
    if (!is_predicate)
        return ptx_read(instruction, operand, ptx_type("u32"));
    return ir_conditional(builder->module, ptx_read(instruction, operand, ir_bool_type()),
                          ptx_word(builder, 0), ptx_word(builder, size));
}

static void copy_piece(PtxInstruction *instruction, bool has_policy) {
    PtxBuilder *builder = instruction->builder;
    IrModule *module = builder->module;
    ptx_require(instruction, PTX_SHARED);
    ptx_require(instruction, "global");
    const char *level = ptx_require(instruction, "ca cg");
    const char *prefetch = ptx_take(instruction, "L2::*B");
    const char *form = ir_format(module, "%s.shared.global%s%s", level, prefetch ? "." : "",
                                 prefetch ? prefetch : "");

    const PtxOperand *to = ptx_take_operand(instruction), *from = ptx_take_operand(instruction);
    const int64_t size = ptx_constant(instruction, ptx_take_operand(instruction));
    if (size != 4 && size != 8 && size != 16) {
        builder->has_failed = true;
        return;
    }
    const IrType *unit = ptx_vector_type(builder, ptx_type("u32"), (unsigned)size / 4);
    const bool is_partial = instruction->next + has_policy < instruction->line->operands->len;
    const Intrinsic *rule =
        ptx_specialize(builder, ptx_rule(builder, "ptx:copy.%s", is_partial ? "part" : "all"), form,
                       ir_format(module, "%d", (int)size), NULL);
    ptx_emit(
        builder,
        ptx_call(builder, rule, ir_void_type(), ptx_read_pointer(instruction, to, unit, true),
                 ptx_read_pointer(instruction, from, qualified(module, unit, true, false), false),
                 is_partial ? read_source_size(instruction, (uint32_t)size) : NULL, NULL));
}

void ptx_translate_copy(PtxInstruction *instruction) {
    ptx_require(instruction, "async");
    const bool has_policy = ptx_take(instruction, "L2::cache_hint");
    if (ptx_take(instruction, "mbarrier"))
        arrive_after_copies(instruction);
    else if (ptx_take(instruction, "bulk"))
        copy_in_bulk(instruction);
    else
        copy_piece(instruction, has_policy);
    if (has_policy)
        ptx_take_operand(instruction);
}
