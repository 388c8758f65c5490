/* Prints expressions, with the author's parentheses and those that precedence needs. */
#include <string.h>

#include "device/print/printer.h"

static const struct {
    const char *text;
    Level level;
} operators[] = {
    [IR_NEGATE] = {"-", LEVEL_UNARY},
    [IR_PLUS] = {"+", LEVEL_UNARY},
    [IR_COMPLEMENT] = {"~", LEVEL_UNARY},
    [IR_NOT] = {"!", LEVEL_UNARY},
    [IR_PRE_INCREMENT] = {"++", LEVEL_UNARY},
    [IR_PRE_DECREMENT] = {"--", LEVEL_UNARY},
    [IR_POST_INCREMENT] = {"++", LEVEL_POSTFIX},
    [IR_POST_DECREMENT] = {"--", LEVEL_POSTFIX},
    [IR_MULTIPLY] = {"*", LEVEL_PRODUCT},
    [IR_DIVIDE] = {"/", LEVEL_PRODUCT},
    [IR_REMAINDER] = {"%", LEVEL_PRODUCT},
    [IR_ADD] = {"+", LEVEL_SUM},
    [IR_SUBTRACT] = {"-", LEVEL_SUM},
    [IR_SHIFT_LEFT] = {"<<", LEVEL_SHIFT},
    [IR_SHIFT_RIGHT] = {">>", LEVEL_SHIFT},
    [IR_LESS] = {"<", LEVEL_RELATION},
    [IR_GREATER] = {">", LEVEL_RELATION},
    [IR_LESS_EQUAL] = {"<=", LEVEL_RELATION},
    [IR_GREATER_EQUAL] = {">=", LEVEL_RELATION},
    [IR_EQUAL] = {"==", LEVEL_EQUALITY},
    [IR_NOT_EQUAL] = {"!=", LEVEL_EQUALITY},
    [IR_BIT_AND] = {"&", LEVEL_BIT_AND},
    [IR_BIT_XOR] = {"^", LEVEL_BIT_XOR},
    [IR_BIT_OR] = {"|", LEVEL_BIT_OR},
    [IR_AND] = {"&&", LEVEL_AND},
    [IR_OR] = {"||", LEVEL_OR},
    [IR_COMMA] = {",", LEVEL_COMMA},
    [IR_SET] = {"", LEVEL_ASSIGNMENT},
};

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$."

/* Intrinsics */

static const char *spelling_of(const Printer *printer, const IrExpr *call) {
    return call->intrinsic->spellings[printer->dialect->vocabulary.target];
}

static const char *past_brackets(const char *text) {
    int depth = 0;
    do
        depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
    while (*++text && depth);
    return text;
}

/* Postfix for a name with calls or all in parentheses; unary where a cast or a sign leads that. */
static Level spelling_level(const char *text) {
    Level level = LEVEL_POSTFIX;
    while ((*text && strchr("-~!*&", *text)) ||
           (*text == '(' && *past_brackets(text) &&
            strchr(NAME_CHARACTERS "(", *past_brackets(text)))) {
        text = *text == '(' ? past_brackets(text) : text + 1;
        level = LEVEL_UNARY;
    }
    while (*text) {
        if (*text == '(' || *text == '[')
            text = past_brackets(text);
        else if (g_str_has_prefix(text, "->"))
            text += 2;
        else if (strchr(NAME_CHARACTERS, *text))
            text++;
        else
            break;
    }
    return *text ? LEVEL_COMMA : level;
}

static void print_argument(Printer *printer, const IrExpr *call, unsigned index, Level level) {
    const IrExpr *argument = ir_operand(call, index);
    const size_t start = printer->line->len;
    print_expression(
        printer,
        edit_is_printf(call) ? as_promoted(printer, argument) : as_exact(printer, argument), level);
    /* The spelling may be a macro, which would split a compound literal at its commas. */
    if (argument->kind != IR_STRING && argument->kind != IR_CALL &&
        strchr(printer->line->str + start, '{')) {
        g_string_insert_c(printer->line, (gssize)start, '(');
        print_text(printer, ")");
    }
}

/* `at` is the dollar sign. Returns the placeholder's last character. */
static const char *print_placeholder(Printer *printer, const IrExpr *call, const char *at,
                                     bool starts_argument) {
    if (at[1] == '*') {
        for (guint i = 0; i < call->operands->len; i++) {
            print_text(printer, i ? "," LINE_BREAK : "");
            print_argument(printer, call, i, LEVEL_ASSIGNMENT);
        }
        return at + 1;
    }
    if (g_ascii_isdigit(at[1])) {
        const bool is_argument = starts_argument && (at[2] == ',' || at[2] == ')');
        const bool has_suffix = at[2] && strchr(".[(-", at[2]);
        print_argument(printer, call, (unsigned)(at[1] - '1'),
                       is_argument  ? LEVEL_ASSIGNMENT
                       : has_suffix ? LEVEL_POSTFIX
                                    : LEVEL_UNARY);
        return at + 1;
    }
    at += strlen("type");
    const bool is_of_argument = g_ascii_isdigit(at[1]);
    print_type(printer,
               is_of_argument ? ir_operand(call, (unsigned)(at[1] - '1'))->type : call->type,
               TYPE_PLAIN);
    return at + is_of_argument;
}

/* A string within a spelling, which must not break. Returns its last character. */
static const char *print_quoted(Printer *printer, const char *start) {
    const char *end = start + 1;
    while (*end && end[1] && *end != '"')
        end += *end == '\\' ? 2 : 1;
    end -= !*end;
    print_format(printer, "%.*s", (int)(end - start + 1), start);
    return end;
}

static void print_intrinsic(Printer *printer, const IrExpr *call) {
    const char *const *includes = call->intrinsic->includes[printer->dialect->vocabulary.target];
    for (; includes && *includes; includes++)
        print_include(printer, *includes);
    char previous = 0;
    for (const char *at = spelling_of(printer, call); *at; at++) {
        if (*at == '"')
            at = print_quoted(printer, at);
        else if (*at == '$')
            at = print_placeholder(printer, call, at, previous == '(' || previous == ',');
        else if (*at == ' ' && previous == ',')
            print_text(printer, LINE_BREAK);
        else
            print_format(printer, "%s%c%s", *at == ')' ? GROUP_CLOSE : "", *at,
                         *at == '(' ? GROUP_OPEN : "");
        if (*at != ' ')
            previous = *at;
    }
}

/* Aggregates */

static void print_vector(Printer *printer, const IrExpr *aggregate) {
    const GPtrArray *fields = aggregate->type->record->fields;
    print_text(printer, "(");
    print_type(printer, aggregate->type, TYPE_PLAIN);
    print_text(printer, ")(" GROUP_OPEN);
    for (guint i = 0; i < (aggregate->operands->len ? fields->len : 1); i++) {
        const IrExpr *element =
            i < aggregate->operands->len
                ? ir_operand(aggregate, i)
                : ir_zero(printer->module, ((const IrField *)fields->pdata[i])->type);
        print_text(printer, i ? "," LINE_BREAK : "");
        print_expression(printer, as_exact(printer, element), LEVEL_ASSIGNMENT);
    }
    print_text(printer, GROUP_CLOSE ")");
}

/* C wants one initializer at least, in as many braces as the first member is deep. */
static void print_first_zero(Printer *printer, const IrType *type) {
    const IrType *first = type->target;
    if (type->kind == IR_RECORD && type->record->fields->len) {
        const IrField *field = type->record->fields->pdata[0];
        first = field->bit_offset ? NULL : field->type;
    }
    if (first && (first->kind == IR_ARRAY || first->kind == IR_RECORD))
        print_initializer(printer, ir_zero(printer->module, first));
    else
        print_text(printer, "0");
}

static void print_braces(Printer *printer, const IrExpr *aggregate) {
    const IrRecord *record = aggregate->type->record;
    const bool names_fields =
        record && (record->is_union ? aggregate->field && !edit_is_anonymous(aggregate->field)
                                    : print_has_padding(record));
    print_text(printer, "{" GROUP_OPEN);
    for (guint i = 0; i < aggregate->operands->len; i++) {
        print_text(printer, i ? "," LINE_BREAK : "");
        if (names_fields) {
            const IrField *field = record->is_union ? aggregate->field : record->fields->pdata[i];
            print_format(printer, ".%s = ", field->declaration.name);
        }
        print_initializer(printer, ir_operand(aggregate, i));
    }
    if (!aggregate->operands->len && aggregate->type->size)
        print_first_zero(printer, aggregate->type);
    print_text(printer, GROUP_CLOSE "}");
}

void print_initializer(Printer *printer, const IrExpr *value) {
    if (value->kind == IR_AGGREGATE && !print_is_native_vector(printer, value->type))
        print_braces(printer, value);
    else
        print_expression(printer, as_assigned(printer, value), LEVEL_ASSIGNMENT);
}

static void print_aggregate(Printer *printer, const IrExpr *aggregate) {
    if (print_is_native_vector(printer, aggregate->type)) {
        print_vector(printer, aggregate);
        return;
    }
    print_text(printer, "(");
    print_type(printer, aggregate->type, TYPE_PLAIN);
    print_text(printer, ")");
    print_braces(printer, aggregate);
}

/* Operators */

static void print_unary(Printer *printer, const IrExpr *expr) {
    const char *text = operators[expr->op].text;
    const IrExpr *operand = ir_operand(expr, 0);
    if (operators[expr->op].level == LEVEL_POSTFIX) {
        print_expression(printer, operand, LEVEL_POSTFIX);
        print_text(printer, text);
        return;
    }
    print_text(printer, text);
    const size_t start = printer->line->len;
    if (!edit_is_store(expr))
        operand = expr->op == IR_NOT ? as_condition(operand) : as_promoted(printer, operand);
    print_expression(printer, operand, LEVEL_UNARY);
    if (expr->op != IR_NOT && printer->line->str[start] == *text) {
        g_string_insert_c(printer->line, (gssize)start, '(');
        print_text(printer, ")");
    }
}

static void choose_operands(Printer *printer, const IrExpr *expr, const IrExpr *operands[2]) {
    const Level level = operators[expr->op].level;
    for (unsigned i = 0; i < 2; i++) {
        operands[i] = ir_operand(expr, i);
        if (level == LEVEL_AND || level == LEVEL_OR)
            operands[i] = as_condition(operands[i]);
        else if (level == LEVEL_SHIFT)
            operands[i] = as_promoted(printer, operands[i]);
    }
    if (level > LEVEL_AND && level != LEVEL_SHIFT)
        as_balanced(printer, operands);
    if ((expr->op == IR_ADD || expr->op == IR_SUBTRACT) && edit_is_null(ir_operand(expr, 0)))
        operands[0] = as_exact(printer, ir_operand(expr, 0));
}

/* A run of operators of one level is one group. */
static void print_run(Printer *printer, const IrExpr *expr) {
    const Level level = operators[expr->op].level;
    const IrExpr *operands[2];
    choose_operands(printer, expr, operands);
    if (operands[0]->kind == IR_BINARY && operators[operands[0]->op].level == level &&
        !operands[0]->is_parenthesized && !operands[0]->marks.whole_of &&
        !operands[0]->marks.argument_of)
        print_run(printer, operands[0]);
    else
        print_expression(printer, operands[0], level);
    print_format(printer, "%s%s" LINE_BREAK, level == LEVEL_COMMA ? "" : " ",
                 operators[expr->op].text);
    print_expression(printer, operands[1], level + 1);
}

static void print_assignment(Printer *printer, const IrExpr *expr) {
    print_expression(printer, ir_operand(expr, 0), LEVEL_UNARY);
    print_format(printer, " %s= " GROUP_OPEN, operators[expr->op].text);
    print_expression(printer,
                     expr->op == IR_SET ? as_assigned(printer, ir_operand(expr, 1))
                                        : as_compound_value(printer, expr),
                     LEVEL_ASSIGNMENT);
    print_text(printer, GROUP_CLOSE);
}

static void print_conditional(Printer *printer, const IrExpr *expr) {
    const IrExpr *condition = as_condition(ir_operand(expr, 0));
    if (condition->type->kind == IR_FLOAT) /* which OpenCL refuses here */
        condition = ir_binary(printer->module, IR_NOT_EQUAL, (IrExpr *)condition,
                              ir_zero(printer->module, condition->type));
    const IrExpr *arms[] = {ir_operand(expr, 1), ir_operand(expr, 2)};
    as_balanced(printer, arms);
    if (edit_is_null(arms[0]) && edit_is_null(arms[1]))
        arms[0] = as_exact(printer, arms[0]);
    print_text(printer, GROUP_OPEN);
    print_expression(printer, condition, LEVEL_OR);
    print_text(printer, LINE_BREAK "? ");
    print_expression(printer, arms[0], LEVEL_CONDITIONAL);
    print_text(printer, LINE_BREAK ": ");
    print_expression(printer, arms[1], LEVEL_CONDITIONAL);
    print_text(printer, GROUP_CLOSE);
}

static void print_pointer(Printer *printer, const IrExpr *pointer, Level level) {
    print_expression(
        printer, edit_is_null(pointer) ? as_exact(printer, pointer) : as_promoted(printer, pointer),
        level);
}

static void print_member(Printer *printer, const IrExpr *expr) {
    const IrExpr *record = ir_operand(expr, 0);
    while (record->kind == IR_MEMBER && record->type->record->is_anonymous)
        record = ir_operand(record, 0);
    const bool is_arrow = record->kind == IR_DEREFERENCE;
    if (is_arrow)
        print_pointer(printer, ir_operand(record, 0), LEVEL_POSTFIX);
    else
        print_expression(printer, record, LEVEL_POSTFIX);
    print_format(printer, "%s%s", is_arrow ? "->" : ".", expr->field->declaration.name);
}

static void print_call(Printer *printer, const IrExpr *call) {
    print_format(printer, "%s(" GROUP_OPEN, call->function->declaration.name);
    for (guint i = 0; i < call->operands->len; i++) {
        print_text(printer, i ? "," LINE_BREAK : "");
        print_expression(printer, as_assigned(printer, ir_operand(call, i)), LEVEL_ASSIGNMENT);
        if (is_converted_by_assignment(printer, ir_operand(call, i)))
            g_hash_table_add(printer->converting, (void *)call->function->declaration.name);
    }
    print_text(printer, GROUP_CLOSE ")");
}

static bool is_like(const IrType *left, const IrType *right) {
    return left->kind == right->kind && left->size == right->size &&
           left->record == right->record && (!left->target || is_like(left->target, right->target));
}

/* `tile` or `tile[0]`. NULL where a pass has changed or moved the variable. */
static const char *measured_place(Printer *printer, const IrExpr *size) {
    if (!g_ptr_array_find(printer->visible_variables, size->measured, NULL))
        return NULL;
    const char *place = size->measured->declaration.name;
    for (const IrType *type = size->measured->type; type; type = type->target) {
        if (is_like(type, size->subject))
            return place;
        place = ir_format(printer->module, "%s[0]", place);
    }
    return NULL;
}

/* In the file that people edit, a sizeof names its variable, and so follows an edit of that.
 * Failing this, it shows an array of numbers by its type. Returns whether it printed either. */
static bool print_written_size(Printer *printer, const IrExpr *size) {
    const IrType *element = size->subject;
    if (!element || printer->draft || printer->dialect->vocabulary.target != TARGET_OPENCL ||
        element->size != (int64_t)size->integer ||
        !is_like(size->type, ir_integer_type(8, false)) || size->type->is_signed ||
        edit_holds_pointer(element))
        return false;
    const char *place = measured_place(printer, size);
    while (element->kind == IR_ARRAY)
        element = element->target;
    if (place) {
        print_format(printer, "sizeof(%s)", place);
    } else if (size->subject->kind == IR_ARRAY && size->integer &&
               (element->kind == IR_INTEGER || element->kind == IR_FLOAT)) {
        print_text(printer, "sizeof(");
        print_type(printer, size->subject, TYPE_PLAIN);
        print_text(printer, ")");
    } else {
        return false;
    }
    return true;
}

static void print_bare(Printer *printer, const IrExpr *expr) {
    if (print_written_size(printer, expr))
        return;
    switch (expr->kind) {
    case IR_INTEGER_LITERAL:
    case IR_FLOAT_LITERAL: print_number(printer, expr); break;
    case IR_STRING: print_string(printer, expr->text, expr->integer); break;
    case IR_CONSTANT: print_format(printer, "%s", expr->constant->declaration.name); break;
    case IR_VARIABLE: print_format(printer, "%s", expr->variable->declaration.name); break;
    case IR_SIZEOF:
        print_text(printer, "sizeof(");
        print_type(printer,
                   edit_sizeof_subject(printer->module, expr, printer->dialect->vocabulary.target),
                   TYPE_WRITTEN);
        print_text(printer, ")");
        break;
    case IR_MEMBER: print_member(printer, expr); break;
    case IR_INDEX:
        print_pointer(printer, ir_operand(expr, 0), LEVEL_POSTFIX);
        print_text(printer, "[" GROUP_OPEN);
        print_expression(printer, as_promoted(printer, ir_operand(expr, 1)), LEVEL_COMMA);
        print_text(printer, GROUP_CLOSE "]");
        break;
    case IR_DEREFERENCE:
        print_text(printer, "*");
        print_pointer(printer, ir_operand(expr, 0), LEVEL_UNARY);
        break;
    case IR_ADDRESS:
        print_text(printer, "&");
        print_expression(printer, ir_operand(expr, 0), LEVEL_UNARY);
        break;
    case IR_CAST:
        print_text(printer, "(");
        print_type(printer, expr->type, expr->is_implicit ? TYPE_PLAIN : TYPE_WRITTEN);
        print_text(printer, ")");
        print_expression(printer, as_cast_operand(expr), LEVEL_UNARY);
        break;
    case IR_UNARY: print_unary(printer, expr); break;
    case IR_BINARY:
        print_text(printer, GROUP_OPEN);
        print_run(printer, expr);
        print_text(printer, GROUP_CLOSE);
        break;
    case IR_ASSIGN: print_assignment(printer, expr); break;
    case IR_CONDITIONAL: print_conditional(printer, expr); break;
    case IR_CALL: print_call(printer, expr); break;
    case IR_INTRINSIC: print_intrinsic(printer, expr); break;
    case IR_AGGREGATE: print_aggregate(printer, expr); break;
    case IR_DECAY: g_assert_not_reached();
    }
}

static Level level_of(const Printer *printer, const IrExpr *expr) {
    switch (expr->kind) {
    case IR_INTEGER_LITERAL:
    case IR_FLOAT_LITERAL: return print_is_negative(expr) ? LEVEL_UNARY : LEVEL_POSTFIX;
    case IR_DEREFERENCE:
    case IR_ADDRESS:
    case IR_AGGREGATE:
    case IR_CAST: return LEVEL_UNARY;
    case IR_UNARY:
    case IR_BINARY: return operators[expr->op].level;
    case IR_ASSIGN: return LEVEL_ASSIGNMENT;
    case IR_CONDITIONAL: return LEVEL_CONDITIONAL;
    case IR_INTRINSIC: return spelling_level(spelling_of(printer, expr));
    default: return LEVEL_POSTFIX;
    }
}

void print_expression(Printer *printer, const IrExpr *expr, Level level) {
    const IrExpr *shown = as_shown(printer, expr);
    if (print_through_macro(printer, expr, expr, level) ||
        print_through_macro(printer, expr, shown, level))
        return;
    const Level own = level_of(printer, shown);
    /* Parentheses around an operand, or a whole expression, are mostly a macro's. */
    const bool keeps_authors = (expr->is_parenthesized || shown->is_parenthesized) &&
                               own < LEVEL_UNARY && level > LEVEL_ASSIGNMENT;
    const bool is_enclosed = own < level || keeps_authors;
    print_text(printer, is_enclosed ? "(" : "");
    print_bare(printer, shown);
    print_text(printer, is_enclosed ? ")" : "");
}

void print_constant_expression(Printer *printer, const IrExpr *expr, Level level) {
    const bool was_needed = printer->needs_constant;
    printer->needs_constant = true;
    print_expression(printer, expr, level);
    printer->needs_constant = was_needed;
}
