/* Prints statements in the author's forms, with their comments and blank lines. */
#include <string.h>

#include "device/print/printer.h"

static void print_statement(Printer *printer, const IrStmt *statement);
static void print_simple(Printer *printer, const IrStmt *statement);

/* Declarations */

static IrSpace space_of(const IrVariable *variable) {
    switch (variable->storage) {
    case IR_STORAGE_LOCAL:
    case IR_STORAGE_PARAMETER: return IR_SPACE_PRIVATE;
    case IR_STORAGE_SHARED:
    case IR_STORAGE_DYNAMIC_SHARED: return IR_SPACE_SHARED;
    case IR_STORAGE_DEVICE: return IR_SPACE_GLOBAL;
    default: return IR_SPACE_CONSTANT;
    }
}

static void print_after_declarator(Printer *printer, const IrVariable *variable,
                                   const IrExpr *initializer) {
    if (variable->alignment)
        print_format(printer, " __attribute__((aligned(%" G_GINT64_FORMAT ")))",
                     variable->alignment);
    if (initializer) {
        print_text(printer, " = " GROUP_OPEN);
        print_initializer(printer, initializer);
        print_text(printer, GROUP_CLOSE);
    }
}

void print_variable(Printer *printer, const IrVariable *variable, const IrExpr *initializer) {
    print_declared(printer, variable->type, variable->declaration.name, space_of(variable),
                   TYPE_WRITTEN);
    print_after_declarator(printer, variable, initializer);
}

void print_enumerator(Printer *printer, const IrConstant *constant) {
    const IrExpr *value = constant->value, *innermost = value;
    while (innermost->kind == IR_CAST)
        innermost = ir_operand(innermost, 0);
    if (innermost->kind == IR_INTEGER_LITERAL && innermost->integer < 128) {
        IrExpr *small = ir_int(printer->module, (int)innermost->integer);
        small->text = innermost->text;
        value = small;
    }
    print_format(printer, "%s = ", constant->declaration.name);
    print_constant_expression(printer, as_promoted(printer, value), LEVEL_ASSIGNMENT);
}

static void print_local_constant(Printer *printer, IrConstant *constant) {
    if (listing_is_enumerator(constant)) {
        print_text(printer, "enum { ");
        print_enumerator(printer, constant);
        print_text(printer, " }");
    } else {
        print_text(printer, "const ");
        print_declared(printer, ir_unqualified(printer->module, constant->value->type),
                       constant->declaration.name, IR_SPACE_PRIVATE, TYPE_PLAIN);
        print_text(printer, " = ");
        print_initializer(printer, constant->value);
    }
    if (constant->value->type->kind != IR_POINTER)
        g_ptr_array_add(printer->visible_constants, constant);
}

/* Blocks */

static bool is_label(const IrStmt *statement) {
    return statement->kind == IR_CASE || statement->kind == IR_LABEL;
}

static bool is_declaration(const IrStmt *statement) {
    return statement->kind == IR_DECLARE || statement->kind == IR_DECLARE_CONSTANT;
}

/* In C a label must stand before a statement proper. */
static bool labels_nothing(const IrStmt *block, guint index) {
    for (guint i = index + 1; i < block->statements->len; i++) {
        const IrStmt *next = block->statements->pdata[i];
        if (next->kind != IR_EMPTY)
            return is_declaration(next) || next->unroll;
    }
    return true;
}

static void print_label(Printer *printer, const IrStmt *label, bool needs_statement) {
    if (label->kind == IR_LABEL) {
        print_text(printer, label->label);
    } else if (label->value) {
        print_text(printer, "case ");
        print_constant_expression(printer, as_assigned(printer, label->value), LEVEL_CONDITIONAL);
    } else {
        print_text(printer, "default");
    }
    print_text(printer, needs_statement ? ":;" : ":");
    printer->depth--;
    print_line_end(printer, label->trailing_comment);
    printer->depth++;
}

static Declarator declarator_of(Printer *printer, const IrStmt *declaration) {
    const IrVariable *variable = declaration->variable;
    return print_declarator(printer, variable->type, variable->declaration.name, space_of(variable),
                            TYPE_WRITTEN);
}

static bool print_declared_beside(Printer *printer, const IrStmt *previous, const IrStmt *next) {
    const size_t end = printer->line->len;
    if (next->kind != IR_DECLARE || next->comment || previous->trailing_comment ||
        !print_next_declarator(printer, &previous->variable->declaration,
                               declarator_of(printer, previous).base, &next->variable->declaration,
                               declarator_of(printer, next)))
        return false;
    print_after_declarator(printer, next->variable, next->value);
    if (print_line_fits(printer))
        return true;
    g_string_truncate(printer->line, end);
    return false;
}

/* Prints the variables that share a line from `index` on. Returns the index of the last. */
static guint print_declarations(Printer *printer, const GPtrArray *statements, guint index) {
    const IrStmt *last = statements->pdata[index];
    print_variable(printer, last->variable, last->value);
    g_ptr_array_add(printer->visible_variables, last->variable);
    while (index + 1 < statements->len &&
           print_declared_beside(printer, last, statements->pdata[index + 1])) {
        last = statements->pdata[++index];
        g_ptr_array_add(printer->visible_variables, last->variable);
    }
    print_text(printer, ";");
    print_line_end(printer, last->trailing_comment);
    return index;
}

void print_block(Printer *printer, const IrStmt *block, const char *trailing_comment) {
    const guint visible = printer->visible_constants->len, origin = printer->origin;
    const guint variables = printer->visible_variables->len;
    print_text(printer, "{");
    print_line_end(printer, trailing_comment);
    printer->depth++;
    for (guint i = 0; i < block->statements->len; i++) {
        const IrStmt *statement = block->statements->pdata[i];
        printer->origin = statement->origin.line;
        if (statement->follows_blank_line && i)
            print_blank_line(printer);
        print_comment(printer, statement->comment);
        if (is_label(statement))
            print_label(printer, statement, labels_nothing(block, i));
        else if (statement->kind == IR_DECLARE)
            i = print_declarations(printer, block->statements, i);
        else
            print_statement(printer, statement);
    }
    printer->depth--;
    printer->origin = origin;
    print_text(printer, "}");
    g_ptr_array_set_size(printer->visible_constants, (gint)visible);
    g_ptr_array_set_size(printer->visible_variables, (gint)variables);
}

/* The one statement of a body that can do without braces, or NULL. */
static const IrStmt *lone_statement(const IrStmt *body) {
    if (!body->is_braceless || body->statements->len != 1)
        return NULL;
    const IrStmt *statement = body->statements->pdata[0];
    const bool needs_braces = is_declaration(statement) || is_label(statement) ||
                              statement->kind == IR_EMPTY || statement->kind == IR_BLOCK ||
                              statement->comment || statement->unroll;
    return needs_braces ? NULL : statement;
}

/* Prints `statement` after the head of `owner`, if the author had it there and it still fits. */
static bool print_beside(Printer *printer, const IrStmt *owner, const IrStmt *statement) {
    if (statement->body || !owner->origin.file || owner->origin.line != statement->origin.line)
        return false;
    const size_t head = printer->line->len;
    print_text(printer, " ");
    print_simple(printer, statement);
    if (print_line_fits(printer))
        return true;
    g_string_truncate(printer->line, head);
    return false;
}

/* Follows the head of `owner`. Returns whether it left the line open, after a closing brace. */
static bool print_body(Printer *printer, const IrStmt *owner, const IrStmt *body,
                       const char *comment) {
    const IrStmt *lone = lone_statement(body);
    const bool else_could_dangle = lone && lone->body && owner->kind == IR_IF &&
                                   body == owner->body && (owner->otherwise || lone->otherwise);
    if (!lone || else_could_dangle) {
        print_text(printer, " ");
        print_block(printer, body, comment);
        return true;
    }
    if (!(comment && lone->trailing_comment) && print_beside(printer, owner, lone)) {
        print_line_end(printer, comment ? comment : lone->trailing_comment);
        return false;
    }
    print_line_end(printer, comment);
    printer->depth++;
    printer->origin = lone->origin.line;
    print_statement(printer, lone);
    printer->depth--;
    return false;
}

static void print_last_body(Printer *printer, const IrStmt *owner, const IrStmt *body,
                            const char *comment) {
    if (print_body(printer, owner, body, comment))
        print_line_end(printer, body->trailing_comment);
}

/* Control flow */

static void print_test(Printer *printer, const IrExpr *value) {
    value = as_condition(value);
    /* An assignment gets the second pair of parentheses that tells compilers it is meant. */
    print_expression(printer, value, value->kind == IR_ASSIGN ? LEVEL_CONDITIONAL : LEVEL_COMMA);
}

static void print_head(Printer *printer, const char *keyword, const IrExpr *value) {
    print_format(printer, "%s (", keyword);
    print_test(printer, value);
    print_text(printer, ")");
}

/* Returns whether the statement is still an assert's, and can be printed as one. */
static bool print_assertion(Printer *printer, const IrStmt *statement) {
    const IrStmt *lone = lone_statement(statement->body);
    if (!printer->dialect->assertion || !statement->is_assertion || statement->otherwise || !lone ||
        lone->kind != IR_EVALUATE || lone->value->kind != IR_INTRINSIC)
        return false;
    const IrExpr *condition =
        edit_negated(printer->module, (IrExpr *)as_condition(statement->value));
    const IrExpr *written = ir_operand(lone->value, 0);
    while (written->operands->len)
        written = ir_operand(written, 0);
    /* A message must not be lost, and a macro would split a compound literal at its commas. */
    if (written->kind != IR_STRING || ir_has_kind(condition, 1U << IR_AGGREGATE) ||
        (strchr(written->text, '"') && !ir_has_kind(condition, 1U << IR_STRING)))
        return false;
    print_include(printer, lone->value->intrinsic->includes[TARGET_OPENCL][0]);
    print_format(printer, "%s(" GROUP_OPEN, printer->dialect->assertion);
    print_expression(printer, as_condition(condition), LEVEL_ASSIGNMENT);
    print_text(printer, GROUP_CLOSE ");");
    print_line_end(printer, statement->trailing_comment);
    return true;
}

static void print_if(Printer *printer, const IrStmt *statement) {
    if (print_assertion(printer, statement))
        return;
    print_head(printer, "if", statement->value);
    if (!statement->otherwise) {
        print_last_body(printer, statement, statement->body, statement->trailing_comment);
        return;
    }
    const bool is_open =
        print_body(printer, statement, statement->body, statement->trailing_comment);
    print_text(printer, is_open ? " else" : "else");
    const IrStmt *lone = lone_statement(statement->otherwise);
    if (lone && lone->kind == IR_IF) {
        print_text(printer, " ");
        print_if(printer, lone);
        return;
    }
    /* The else has no origin, so it follows the lead of the if. */
    IrStmt owner = *statement;
    const IrStmt *first = lone_statement(statement->body);
    if (lone && first && first->origin.line == statement->origin.line)
        owner.origin = lone->origin;
    print_last_body(printer, &owner, statement->otherwise, NULL);
}

/* Whether the start of a for loop is one declaration or one expression in C. Its pointers may have
 * come to differ in their spaces. */
static bool fits_in_head(Printer *printer, const IrStmt *start) {
    for (guint i = 0; start && start->kind == IR_BLOCK && i < start->statements->len; i++) {
        const IrStmt *statement = start->statements->pdata[i];
        if (statement->kind != IR_DECLARE ||
            strcmp(declarator_of(printer, statement).base,
                   declarator_of(printer, start->statements->pdata[0]).base) != 0)
            return false;
    }
    return true;
}

static void print_start(Printer *printer, const IrStmt *start) {
    if (start->kind == IR_EVALUATE)
        print_expression(printer, start->value, LEVEL_COMMA);
    else if (start->kind == IR_DECLARE)
        print_variable(printer, start->variable, start->value);
    for (guint i = 0; start->kind == IR_BLOCK && i < start->statements->len; i++) {
        const IrStmt *statement = start->statements->pdata[i];
        if (!i) {
            print_start(printer, statement);
            continue;
        }
        print_format(printer, "," LINE_BREAK "%s", declarator_of(printer, statement).declarator);
        print_after_declarator(printer, statement->variable, statement->value);
    }
}

static void print_for(Printer *printer, const IrStmt *loop) {
    print_text(printer, "for (" GROUP_OPEN);
    if (loop->start)
        print_start(printer, loop->start);
    print_text(printer, loop->value ? ";" LINE_BREAK : ";");
    if (loop->value)
        print_test(printer, loop->value);
    print_text(printer, loop->step ? ";" LINE_BREAK : ";");
    if (loop->step)
        print_expression(printer, loop->step, LEVEL_COMMA);
    print_text(printer, GROUP_CLOSE ")");
    print_last_body(printer, loop, loop->body, loop->trailing_comment);
}

static void print_start_apart(Printer *printer, const IrStmt *loop) {
    IrStmt *block = ir_block(printer->module), rest = *loop;
    rest.start = NULL;
    rest.comment = NULL;
    g_ptr_array_extend(block->statements, loop->start->statements, NULL, NULL);
    ir_append(block, &rest);
    print_statement(printer, block);
}

static void print_unroll(Printer *printer, int count) {
    if (!count || !printer->dialect->unroll)
        return;
    print_text(printer, printer->dialect->unroll);
    if (count != IR_UNROLL_FULL)
        print_format(printer, " %d", count);
    print_line_end(printer, NULL);
}

/* Inline PTX */

static void print_assembly_operands(Printer *printer, const IrAssembly *assembly, guint first,
                                    guint end) {
    print_text(printer, first < end ? LINE_BREAK ": " GROUP_OPEN : " :" GROUP_OPEN);
    for (guint i = first; i < end; i++) {
        const IrAsmOperand *operand = assembly->operands->pdata[i];
        print_format(printer, "%s\"%s\"(", i > first ? "," LINE_BREAK : "", operand->constraint);
        print_expression(printer,
                         i < assembly->output_count ? operand->value
                                                    : as_exact(printer, operand->value),
                         LEVEL_ASSIGNMENT);
        print_text(printer, ")");
    }
    print_text(printer, GROUP_CLOSE);
}

static void print_assembly(Printer *printer, const IrAssembly *assembly) {
    const guint count = assembly->operands->len;
    const guint clobbers = assembly->clobbers ? assembly->clobbers->len : 0;
    print_format(printer, "__asm__%s(" GROUP_OPEN, assembly->is_volatile ? " volatile" : "");
    print_string(printer, assembly->text, strlen(assembly->text));
    print_assembly_operands(printer, assembly, 0, assembly->output_count);
    if (count > assembly->output_count || clobbers)
        print_assembly_operands(printer, assembly, assembly->output_count, count);
    for (guint i = 0; i < clobbers; i++)
        print_format(printer, "%s \"%s\"", i ? "," : LINE_BREAK ":",
                     (const char *)assembly->clobbers->pdata[i]);
    print_text(printer, GROUP_CLOSE ")");
}

/* Statements */

static void print_simple(Printer *printer, const IrStmt *statement) {
    switch (statement->kind) {
    case IR_DECLARE: print_variable(printer, statement->variable, statement->value); break;
    case IR_DECLARE_CONSTANT: print_local_constant(printer, statement->constant); break;
    case IR_EVALUATE: print_expression(printer, statement->value, LEVEL_COMMA); break;
    case IR_GOTO: print_format(printer, "goto %s", statement->label); break;
    case IR_BREAK: print_text(printer, "break"); break;
    case IR_CONTINUE: print_text(printer, "continue"); break;
    case IR_ASM: print_assembly(printer, statement->assembly); break;
    case IR_RETURN:
        print_text(printer, statement->value ? "return " : "return");
        if (statement->value)
            print_expression(printer, as_assigned(printer, statement->value), LEVEL_COMMA);
        break;
    default: g_assert_not_reached();
    }
    print_text(printer, ";");
}

static void print_statement(Printer *printer, const IrStmt *statement) {
    const char *comment = statement->trailing_comment;
    if (statement->kind == IR_FOR && !fits_in_head(printer, statement->start)) {
        print_start_apart(printer, statement);
        return;
    }
    print_unroll(printer, statement->unroll);
    switch (statement->kind) {
    case IR_EMPTY: print_comment(printer, comment); break;
    case IR_BLOCK:
        print_block(printer, statement, NULL);
        print_line_end(printer, comment);
        break;
    case IR_IF: print_if(printer, statement); break;
    case IR_FOR: print_for(printer, statement); break;
    case IR_WHILE:
        print_head(printer, "while", statement->value);
        print_last_body(printer, statement, statement->body, comment);
        break;
    case IR_THREADS:
        print_text(printer, statement->value     ? "CTO_FOR_EACH_THREAD_BELOW("
                            : statement->is_flat ? "CTO_FOR_EACH_THREAD_FLAT"
                                                 : "CTO_FOR_EACH_THREAD");
        if (statement->value) {
            print_expression(printer, statement->value, LEVEL_ASSIGNMENT);
            print_text(printer, ")");
        }
        print_last_body(printer, statement, statement->body, comment);
        break;
    case IR_DO:
        print_text(printer, "do ");
        print_block(printer, statement->body, NULL);
        print_head(printer, " while", statement->value);
        print_text(printer, ";");
        print_line_end(printer, comment);
        break;
    case IR_SWITCH:
        print_text(printer, "switch (");
        print_expression(printer, as_promoted(printer, statement->value), LEVEL_COMMA);
        print_text(printer, ") ");
        print_block(printer, statement->body, comment);
        print_line_end(printer, NULL);
        break;
    default: print_simple(printer, statement); print_line_end(printer, comment);
    }
}
