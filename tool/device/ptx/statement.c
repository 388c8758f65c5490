/* Binds a statement's operands, and gives its lines their control flow. A guard becomes an `if`, a
 * branch back becomes a loop where it can, and any other branch a `goto`. */
#include "device/ptx/statement.h"

#include "base/strings.h"
#include "device/passes/edit.h"
#include "device/ptx/families.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    PtxStatement *statement;
    PtxBuilder *builder;
    PtxRegisters *registers;
    IrStmt *stores;     /* what copies the outputs to their places at the end */
    GPtrArray *labels;  /* an IrStmt for each line that is a label, else NULL */
    GHashTable *wanted; /* the names of those that a goto leads to */
} Translation;

/* Operands */

typedef struct {
    const IrVariable *variable;
    bool is_found;
} Mention;

static void find_mention(IrExpr **slot, void *data) {
    Mention *mention = data;
    mention->is_found |= (*slot)->variable == mention->variable;
}

static bool is_local(const IrExpr *value) {
    return value->kind == IR_VARIABLE && !value->type->is_volatile &&
           (value->variable->storage == IR_STORAGE_LOCAL ||
            value->variable->storage == IR_STORAGE_PARAMETER);
}

static bool is_local_of_its_own(const IrAssembly *assembly, const IrAsmOperand *operand) {
    Mention mention = {operand->value->variable, !is_local(operand->value)};
    for (guint i = 0; !mention.is_found && i < assembly->operands->len; i++) {
        IrAsmOperand *other = assembly->operands->pdata[i];
        if (other != operand)
            ir_walk_expr(&other->value, &(IrVisitor){.expr = find_mention, .data = &mention});
    }
    return !mention.is_found;
}

/* The input that is tied to output `index` by a constraint such as "0", or NULL. */
static IrExpr *tied_input(const IrAssembly *assembly, guint index) {
    for (guint i = assembly->output_count; i < assembly->operands->len; i++) {
        const IrAsmOperand *input = assembly->operands->pdata[i];
        if (g_ascii_isdigit(*input->constraint) && strtoul(input->constraint, NULL, 10) == index)
            return input->value;
    }
    return NULL;
}

static IrExpr *bind_output(Translation *translation, guint index, const char *name,
                           bool is_single) {
    PtxBuilder *builder = translation->builder;
    IrModule *module = builder->module;
    const IrAssembly *assembly = translation->statement->statement->assembly;
    const IrAsmOperand *operand = assembly->operands->pdata[index];
    IrExpr *place = ptx_again(builder, operand->value);
    const IrExpr *tied = tied_input(assembly, index);
    const bool has_effects = ir_has_effects(place);
    if (!tied && !has_effects && (is_single || is_local_of_its_own(assembly, operand)))
        return place;
    if (has_effects) {
        IrExpr *address = ir_address(module, place);
        place = ir_dereference(module, ptx_declare(builder, "output", address->type, address));
    }
    IrExpr *first = tied ? ptx_reinterpret(builder, place->type, ptx_again(builder, tied))
                    : *operand->constraint == '+' ? ptx_again(builder, place)
                                                  : NULL;
    IrExpr *variable = ptx_declare(builder, name, place->type, first);
    ir_append(translation->stores,
              ir_stmt(module, IR_EVALUATE, ir_assign(module, place, ptx_again(builder, variable))));
    return variable;
}

static bool names(const PtxOperand *operand, const char *word) {
    bool is_named = g_str_equal(operand->word, word);
    for (guint i = 0; operand->kind != PTX_ADDRESS && i < operand->parts->len; i++)
        is_named |= names(operand->parts->pdata[i], word);
    return is_named;
}

/* Some code takes an input's register for scratch. */
static bool is_destination(const GPtrArray *lines, const char *word) {
    for (guint i = 0; i < lines->len; i++) {
        const GPtrArray *operands = ((const PtxLine *)lines->pdata[i])->operands;
        if (operands->len > 1 && names(operands->pdata[0], word))
            return true;
    }
    return false;
}

static bool needs_copy(const Translation *translation, const IrExpr *input, const char *word) {
    const GPtrArray *lines = translation->statement->lines;
    if (edit_is_constant(input))
        return false;
    return is_destination(lines, word) ||
           (lines->len == 1 ? ir_has_effects(input) : !is_local(input));
}

/* One instruction reads all that it needs before it writes, so it can use the operands where they
 * stand. Otherwise an operand that another could change is copied to a variable. */
static void bind_operands(Translation *translation) {
    PtxBuilder *builder = translation->builder;
    const IrAssembly *assembly = translation->statement->statement->assembly;
    for (guint i = 0; i < assembly->operands->len; i++) {
        const IrAsmOperand *operand = assembly->operands->pdata[i];
        const char *name = ir_format(builder->module, "operand%u", i);
        const char *word = ir_format(builder->module, "%%%u", i);
        IrExpr *value = ptx_again(builder, operand->value);
        if (i < assembly->output_count)
            value = bind_output(translation, i, name, translation->statement->lines->len == 1);
        else if (g_ascii_isdigit(*operand->constraint))
            value = ptx_registers_use(translation->registers,
                                      ir_format(builder->module, "%%%s", operand->constraint));
        else if (needs_copy(translation, value, word))
            value = ptx_declare(builder, name, value->type, value);
        if (value)
            ptx_registers_bind(translation->registers, word, value);
    }
}

/* Branches */

static const PtxLine *line_at(const GPtrArray *lines, guint index) { return lines->pdata[index]; }

guint ptx_scope_end(const GPtrArray *lines, guint index) {
    for (int depth = 0; index < lines->len; index++) {
        depth +=
            (line_at(lines, index)->kind == PTX_OPEN) - (line_at(lines, index)->kind == PTX_CLOSE);
        if (depth < 0)
            break;
    }
    return index;
}

static const char *label_name(IrModule *module, const PtxStatement *statement, guint index) {
    return ir_format(module, "%s_%u_%u",
                     ptx_identifier(module, line_at(statement->lines, index)->name),
                     statement->number, index);
}

static bool is_label(const PtxLine *line, const char *name) {
    return line->kind == PTX_LABEL && g_str_equal(line->name, name);
}

/* The name that a branch gives, or NULL for any other line. */
static const char *branch_target(const PtxLine *line) {
    return string_is_any(line->name, "bra", "bra.uni") && line->operands->len == 1
               ? ((const PtxOperand *)line->operands->pdata[0])->word
               : NULL;
}

/* The line of the label that the branch at `index` names, in the innermost scope around it. The
 * count of lines if the statement has none. */
static guint find_label(const GPtrArray *lines, guint index) {
    const char *name = branch_target(line_at(lines, index));
    for (guint end = ptx_scope_end(lines, index);; end = ptx_scope_end(lines, end + 1)) {
        for (guint i = 0; i < lines->len; i++)
            if (is_label(line_at(lines, i), name) && ptx_scope_end(lines, i) == end)
                return i;
        if (end >= lines->len)
            return lines->len;
    }
}

/* The label of this name in another statement, if there is just one. Neither statement may have
 * operands to copy, since the jump would skip that. */
static const char *find_far_label(const Translation *translation, const char *name) {
    const GPtrArray *neighbours = translation->statement->neighbours;
    const char *found = NULL;
    for (guint i = 0; i < neighbours->len; i++) {
        const PtxStatement *other = neighbours->pdata[i];
        for (guint j = 0; other->lines && j < other->lines->len; j++) {
            if (!is_label(line_at(other->lines, j), name))
                continue;
            if (found || other->statement->assembly->operands->len ||
                translation->stores->statements->len)
                return NULL;
            found = label_name(translation->builder->module, other, j);
        }
    }
    return found;
}

static bool is_reached_from_afar(const PtxStatement *statement, const char *name) {
    for (guint i = 0; i < statement->neighbours->len; i++) {
        const GPtrArray *lines = ((const PtxStatement *)statement->neighbours->pdata[i])->lines;
        for (guint j = 0; lines && j < lines->len; j++)
            if (g_strcmp0(branch_target(line_at(lines, j)), name) == 0 &&
                find_label(lines, j) == lines->len)
                return true;
    }
    return false;
}

static void name_labels(Translation *translation) {
    IrModule *module = translation->builder->module;
    PtxStatement *statement = translation->statement;
    for (guint i = 0; i < statement->lines->len; i++) {
        const PtxLine *line = line_at(statement->lines, i);
        IrStmt *label = line->kind == PTX_LABEL ? ir_stmt(module, IR_LABEL, NULL) : NULL;
        g_ptr_array_add(translation->labels, label);
        if (!label)
            continue;
        label->label = label_name(module, statement, i);
        if (is_reached_from_afar(statement, line->name)) {
            statement->is_linked = true;
            g_hash_table_add(translation->wanted, (char *)label->label);
        }
    }
}

/* What follows the label becomes the loop's body. The label stays before it, for other branches. */
static bool close_loop(PtxBuilder *builder, IrStmt *label, IrExpr *condition) {
    GPtrArray *statements = builder->block->statements;
    guint index;
    if (!g_ptr_array_find(statements, label, &index))
        return false;
    IrStmt *body = ptx_nest(builder, IR_DO,
                            condition ? condition : ir_integer(builder->module, ir_bool_type(), 1));
    while (index + 2 < statements->len)
        ir_append(body, g_ptr_array_remove_index(statements, index + 1));
    return true;
}

static void jump(Translation *translation, const char *label) {
    PtxBuilder *builder = translation->builder;
    g_hash_table_add(translation->wanted, (char *)label);
    ir_append(builder->block, ir_stmt(builder->module, IR_GOTO, NULL))->label = label;
}

static void translate_line(Translation *translation, guint index) {
    PtxBuilder *builder = translation->builder;
    IrModule *module = builder->module;
    const PtxLine *line = line_at(translation->statement->lines, index);
    PtxInstruction instruction = ptx_instruction(builder, translation->registers, line);
    IrExpr *guard = line->guard ? ptx_read(&instruction, line->guard, ir_bool_type()) : NULL;
    const char *target = branch_target(line);
    if (target) {
        const GPtrArray *labels = translation->labels;
        const guint near = find_label(translation->statement->lines, index);
        IrStmt *label = near < labels->len ? labels->pdata[near] : NULL;
        if (label && close_loop(builder, label, guard))
            return;
        translation->statement->is_linked |= !label;
        target = label ? label->label : find_far_label(translation, target);
    }

    IrStmt *outer = builder->block;
    if (guard)
        builder->block = ptx_nest(builder, IR_IF, guard);
    if (target)
        jump(translation, target);
    else if (g_str_equal(line->name, "exit") && translation->statement->function->is_kernel)
        ir_append(builder->block, ir_stmt(module, IR_RETURN, NULL));
    else
        ptx_translate_instruction(&instruction);
    builder->block->is_braceless =
        guard && builder->block->statements->len == 1 &&
        ((IrStmt *)builder->block->statements->pdata[0])->kind != IR_DECLARE;
    builder->block = outer;
}

static void remove_unused_labels(IrStmt *block, void *used) {
    for (guint i = 0; block->statements && i < block->statements->len; i++) {
        const IrStmt *part = block->statements->pdata[i];
        if (part->kind == IR_LABEL && !g_hash_table_contains(used, part->label))
            g_ptr_array_remove_index(block->statements, i--);
    }
}

/* Statements */

static void translate_lines(Translation *translation) {
    PtxBuilder *builder = translation->builder;
    const GPtrArray *lines = translation->statement->lines;
    name_labels(translation);
    for (guint i = 0; i < lines->len && !builder->has_failed; i++) {
        const PtxLine *line = line_at(lines, i);
        if (line->kind == PTX_LABEL)
            ir_append(builder->block, translation->labels->pdata[i]);
        else if (line->kind == PTX_INSTRUCTION)
            translate_line(translation, i);
        else
            builder->has_failed = !ptx_registers_follow(translation->registers, line);
        if (builder->has_failed && line->kind == PTX_INSTRUCTION)
            translation->statement->obstacle = line->name;
    }
    ir_walk_stmt(builder->block,
                 &(IrVisitor){.stmt = remove_unused_labels, .data = translation->wanted});
}

void ptx_statement_translate(PtxStatement *statement, PtxBuilder *builder,
                             PtxRegisters *registers) {
    IrModule *module = builder->module;
    if (!statement->lines)
        return;
    IrStmt *whole = builder->block = ir_block(module);
    builder->origin = statement->statement->origin;
    builder->has_failed = false;
    ptx_registers_begin(registers, statement->function, whole);
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    Translation translation = {statement,        builder,         registers,
                               ir_block(module), ir_list(module), wanted};
    bind_operands(&translation);

    IrStmt *body = builder->block = ir_block(module);
    translate_lines(&translation);
    /* An empty statement only keeps the compiler from moving accesses. */
    if (statement->lines->len == 0 && statement->statement->assembly->clobbers->len)
        ptx_emit(builder, ptx_call(builder, ptx_rule(builder, "ptx:empty"), ir_void_type(), NULL));
    g_ptr_array_extend(whole->statements, body->statements, NULL, NULL);
    g_ptr_array_extend(whole->statements, translation.stores->statements, NULL, NULL);
    statement->is_linked |= ptx_registers_met_lasting(registers);
    statement->translation = builder->has_failed ? NULL : whole;
}
