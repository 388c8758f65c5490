/* The instructions at which threads meet: shuffles, votes, matches, reductions and barriers. Most
 * become CUDA's function of the same meaning. */
#include "device/ptx/families.h"

#include "device/passes/edit.h"
#include "device/ptx/state.h"

enum { NAMED_BARRIERS = 16 };

/* Before Volta there was no mask, and whichever lanes were active took part. */
static IrExpr *take_mask(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    if (ptx_take(instruction, "sync"))
        return ptx_next(instruction, "b32");
    return ptx_call(builder, ptx_rule(builder, "__activemask"), ptx_type("u32"), NULL);
}

void ptx_translate_shuffle(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    const char *mode = ptx_require(instruction, "idx up down bfly");
    ptx_require(instruction, "b32");
    const PtxOperand *is_within, *destination = ptx_take_pair(instruction, &is_within);
    IrExpr *value = ptx_next(instruction, "b32"), *source = ptx_next(instruction, "u32");
    IrExpr *reach = ptx_next(instruction, "u32"), *mask = take_mask(instruction);
    if (is_within)
        ptx_write(instruction, is_within,
                  ptx_call(builder, ptx_rule(builder, "ptx:shuffle_reaches.%s", mode),
                           ir_bool_type(), ptx_thread_rank(builder), ptx_again(builder, source),
                           ptx_again(builder, reach), NULL));
    ptx_write(instruction, destination,
              ptx_call(builder, ptx_rule(builder, "ptx:shuffle.%s", mode), ptx_type("u32"), mask,
                       value, source, reach, NULL));
}

static IrExpr *vote(PtxBuilder *builder, const char *mode, const IrExpr *mask,
                    const IrExpr *truth) {
    return ptx_call(builder, ptx_rule(builder, "__%s_sync", mode),
                    ptx_type(*mode == 'b' ? "u32" : "s32"), ptx_again(builder, mask),
                    ir_convert(builder->module, ptx_type("s32"), ptx_again(builder, truth)), NULL);
}

void ptx_translate_vote(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    const char *mode = ptx_require(instruction, "ballot any all uni");
    ptx_require(instruction, "b32 pred");
    const PtxOperand *destination = ptx_take_operand(instruction);
    const IrExpr *truth = ptx_next(instruction, "pred"), *mask = take_mask(instruction);
    ptx_write(instruction, destination,
              *mode != 'u' ? vote(builder, mode, mask, truth)
                           : ir_binary(builder->module, IR_EQUAL, vote(builder, "all", mask, truth),
                                       vote(builder, "any", mask, truth)));
}

void ptx_translate_election(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    const PtxOperand *is_chosen, *destination = ptx_take_pair(instruction, &is_chosen);
    IrExpr *mask = take_mask(instruction);
    const IrType *type = ptx_type("u32");
    IrExpr *leader =
        ptx_declare(builder, "leader", type,
                    ptx_call(builder, ptx_rule(builder, "ptx:elect"), type, mask, NULL));
    ptx_write(instruction, is_chosen ? is_chosen : destination,
              ir_binary(builder->module, IR_EQUAL, ptx_again(builder, leader),
                        ptx_call(builder, ptx_rule(builder, "ptx:%%laneid"), type,
                                 ptx_thread_rank(builder), NULL)));
    builder->has_failed |= !is_chosen;
    ptx_write(instruction, destination, leader);
}

void ptx_translate_match(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    IrModule *module = builder->module;
    const bool is_any = g_str_equal(ptx_require(instruction, "any all"), "any");
    const char *type = ptx_require(instruction, "b32 b64");
    const PtxOperand *are_same, *destination = ptx_take_pair(instruction, &are_same);
    IrExpr *value = ptx_next(instruction, type), *mask = take_mask(instruction);
    IrExpr *lanes = ptx_call(builder,
                             ptx_rule(builder, "__match_any_sync(unsigned int, unsigned %s)",
                                      value->type->size == 8 ? "long" : "int"),
                             ptx_type("u32"), ptx_again(builder, mask), value, NULL);
    if (!is_any) {
        lanes = ptx_declare(builder, "lanes", lanes->type, lanes);
        IrExpr *same = ptx_declare(builder, "are_same", ir_bool_type(),
                                   ir_binary(module, IR_EQUAL, ptx_again(builder, lanes),
                                             vote(builder, "ballot", mask, ir_int(module, 1))));
        if (are_same)
            ptx_write(instruction, are_same, ptx_again(builder, same));
        lanes = ir_conditional(module, same, lanes, ptx_word(builder, 0));
    }
    builder->has_failed |= is_any && are_same;
    ptx_write(instruction, destination, lanes);
}

void ptx_translate_reduction(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    const char *operation = ptx_require(instruction, "add min max and or xor");
    const char *type = ptx_require(instruction, "u32 s32 b32");
    const PtxOperand *destination = ptx_take_operand(instruction);
    IrExpr *value = ptx_next(instruction, type);
    ptx_write(instruction, destination,
              ptx_call(builder,
                       ptx_rule(builder, "__reduce_%s_sync(unsigned int, %s)", operation,
                                *type == 's' ? "int" : "unsigned int"),
                       ptx_type(type), take_mask(instruction), value, NULL));
}

/* Barriers */

/* Any thread may have left, so every thread clears the counter, as in __syncthreads_count. */
static void count_at_barrier(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    IrModule *module = builder->module;
    const char *operation = ptx_require(instruction, "popc and or");
    ptx_require(instruction, "u32 pred");
    const PtxOperand *destination = ptx_take_operand(instruction);
    builder->has_failed |= ptx_constant(instruction, ptx_take_operand(instruction)) < 0;
    IrExpr *truth = ptx_next(instruction, "pred");
    const IrType *type = ptx_type("u32");
    IrExpr *counter = ptx_shared_variable(builder, "counter", type);
    IrExpr *steps[] = {
        ptx_word(builder, 0),
        ir_cast(module, type, *operation == 'a' ? ir_unary(module, IR_NOT, truth) : truth)};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        ptx_emit_barrier(builder);
        ptx_emit(
            builder,
            ptx_call(builder,
                     ptx_rule(builder, "atomic%s(unsigned int *, unsigned int)", i ? "Add" : "And"),
                     type, ir_address(module, ptx_again(builder, counter)), steps[i], NULL));
    }
    ptx_emit_barrier(builder);
    ptx_write(instruction, destination,
              *operation == 'a' ? ir_binary(module, IR_EQUAL, counter, ptx_word(builder, 0))
                                : counter);
}

IrExpr *ptx_named_barriers(PtxBuilder *builder) {
    IrModule *module = builder->module;
    return ir_decay(module,
                    ptx_shared_variable(builder, "named_barriers",
                                        ir_array_type(module, ptx_type("u32"), NAMED_BARRIERS)));
}

/* Without the hardware's barriers, a warp counts its arrival in shared memory and then polls. */
static void meet_by_name(PtxBuilder *builder, const char *action, IrExpr *name, IrExpr *threads) {
    IrModule *module = builder->module;
    IrExpr *ticket = ptx_call(builder, ptx_rule(builder, "ptx:named_barrier.%s", action),
                              ptx_type("u32"), ptx_all_lanes(builder), ptx_again(builder, name),
                              threads, ptx_named_barriers(builder), NULL);
    if (g_str_equal(action, "arrive")) {
        ptx_emit(builder, ticket);
        return;
    }
    ticket = ptx_declare(builder, "ticket", ticket->type, ticket);
    IrType *polled = ir_copy_type(module, ptx_type("u32"));
    polled->is_volatile = true;
    IrExpr *states = ir_cast(module, ir_pointer_type(module, polled, IR_SPACE_UNKNOWN),
                             ptx_named_barriers(builder));
    ptx_nest(builder, IR_WHILE,
             ptx_call(builder, ptx_rule(builder, "ptx:named_barrier.holds"), ir_bool_type(), ticket,
                      ir_index(module, states, name), NULL));
}

void ptx_translate_barrier(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    ptx_take(instruction, "cta");
    ptx_take(instruction, "aligned");
    const char *action = ptx_require(instruction, "sync arrive red");
    if (*action == 'r') {
        count_at_barrier(instruction);
        return;
    }
    const PtxOperand *name = ptx_take_operand(instruction);
    const bool is_first = ptx_constant(instruction, name) == 0;
    /* The other side of these may be __syncthreads, or a barrier that became one. */
    if (*action == 'a' ? is_first
                       : !is_first && !ptx_has_operand(instruction) && builder->has_arrivals)
        builder->has_failed = true;
    else if (*action == 's' && !ptx_has_operand(instruction))
        ptx_emit_barrier(builder);
    else
        meet_by_name(builder, action, ptx_read(instruction, name, ptx_type("u32")),
                     ptx_next(instruction, "u32"));
}

void ptx_prepare_named_barriers(PtxBuilder *builder) {
    IrModule *module = builder->module;
    IrVariable *barriers = g_hash_table_lookup(builder->variables, "named_barriers");
    g_autoptr(GHashTable) users = barriers ? ptx_state_users(module, barriers) : NULL;
    for (guint i = 0; users && i < module->functions->len; i++) {
        IrFunction *function = module->functions->pdata[i];
        if (!function->is_kernel || !g_hash_table_contains(users, function))
            continue;
        builder->block = ir_block(module);
        ptx_emit(builder, ptx_call(builder, ptx_rule(builder, "ptx:named_barrier.clear"),
                                   ir_void_type(), ptx_named_barriers(builder), NULL));
        ptx_emit_barrier(builder);
        edit_prepend(function->body, builder->block->statements);
    }
}
