/* Fits printf to the target.
 *
 * OpenCL's takes `long` as the only 64-bit length, no width from an argument, and only literals as
 * the format and for %s. Where one call of a module needs more, all of them go through the
 * runtime's buffer, so that their output stays in order. C's printf takes every call. */
#include <string.h>

#include "device/passes/edit.h"
#include "device/passes/passes.h"

enum { MOST_BUFFERED = 33 }; /* the size of cto_arguments */

static const char *const output_header[] = {"device/output.h", NULL};

static const Intrinsic buffered_argument = {.name = "cto_argument",
                                            .spellings[TARGET_OPENCL] = "cto_argument($1)",
                                            .includes[TARGET_OPENCL] = output_header};

typedef struct {
    IrModule *module;
    const IrExpr *call;
    guint next_argument;
    GString *format;      /* of the call being made */
    GPtrArray *arguments; /* likewise */
    bool needs_more;      /* than OpenCL's printf has */
} Rewriter;

typedef struct {
    const char *flags;
    IrExpr *width, *precision; /* each optional */
    const char *length;
    char letter;
} Conversion;

static IrExpr *plain_value(IrExpr *expr) {
    while ((expr->kind == IR_CAST && expr->is_implicit) || expr->kind == IR_CONSTANT)
        expr = expr->kind == IR_CAST ? ir_operand(expr, 0) : expr->constant->value;
    return expr;
}

static IrExpr *take_argument(Rewriter *rewriter) {
    if (rewriter->next_argument < rewriter->call->operands->len)
        return ir_operand(rewriter->call, rewriter->next_argument++);
    rewriter->needs_more = true;
    return ir_int(rewriter->module, 0);
}

static IrExpr *read_number(Rewriter *rewriter, const char **text) {
    if (**text == '*') {
        ++*text;
        return take_argument(rewriter);
    }
    if (!g_ascii_isdigit(**text))
        return NULL;
    return ir_int(rewriter->module, (int)g_ascii_strtoll(*text, (char **)text, 10));
}

static const char *read_span(Rewriter *rewriter, const char **text, const char *characters) {
    const size_t length = strspn(*text, characters);
    *text += length;
    return ir_format(rewriter->module, "%.*s", (int)length, *text - length);
}

/* `text` is just past the percent sign. */
static Conversion read_conversion(Rewriter *rewriter, const char **text) {
    Conversion conversion = {.flags = read_span(rewriter, text, "-+ #0")};
    conversion.width = read_number(rewriter, text);
    if (**text == '.') {
        ++*text;
        conversion.precision = read_number(rewriter, text);
        if (!conversion.precision)
            conversion.precision = ir_int(rewriter->module, 0);
    }
    conversion.length = read_span(rewriter, text, "hlLjzt");
    if ((conversion.letter = **text))
        ++*text;
    return conversion;
}

static void append_number(Rewriter *rewriter, const char *prefix, IrExpr *number) {
    if (!number)
        return;
    number = plain_value(number);
    if (number->kind == IR_INTEGER_LITERAL)
        g_string_append_printf(rewriter->format, "%s%d", prefix, (int)number->integer);
    else
        rewriter->needs_more = true;
}

/* A float stays one, so that the kernel needs no fp64. */
static IrExpr *without_widening(IrExpr *argument) {
    const bool is_widened =
        argument->type->kind == IR_FLOAT && argument->kind == IR_CAST && argument->is_implicit;
    return is_widened ? ir_operand(argument, 0) : argument;
}

/* The argument as the conversion reads it. */
static IrExpr *fit_argument(IrModule *module, char letter, bool is_long, IrExpr *argument) {
    const IrType *type = argument->type;
    if (type->kind == IR_FLOAT)
        return without_widening(argument);
    if (letter == 's')
        return plain_value(argument);
    const int64_t size = is_long ? 8 : 4;
    if (type->kind == IR_POINTER || (type->kind == IR_INTEGER && type->size != size))
        return ir_convert(module, ir_integer_type(size, type->is_signed), argument);
    return argument;
}

static void rewrite_conversion(Rewriter *rewriter, Conversion conversion) {
    if (conversion.letter == '%') {
        g_string_append(rewriter->format, "%%");
        return;
    }
    if (!conversion.letter || !strchr("diouxXcsfFeEgGaAp", conversion.letter)) {
        rewriter->needs_more = true;
        return;
    }
    IrExpr *argument = take_argument(rewriter);
    rewriter->needs_more |= conversion.letter == 's' && plain_value(argument)->kind != IR_STRING;
    if (conversion.letter == 'p')
        conversion = (Conversion){ir_format(rewriter->module, "#%s", conversion.flags),
                                  conversion.width, NULL, "l", 'x'};
    const bool is_integer = strchr("diouxX", conversion.letter);
    const bool is_long = is_integer && *conversion.length && *conversion.length != 'h';
    argument = fit_argument(rewriter->module, conversion.letter, is_long, argument);
    g_string_append_printf(rewriter->format, "%%%s", conversion.flags);
    append_number(rewriter, "", conversion.width);
    append_number(rewriter, ".", conversion.precision);
    if (is_integer)
        g_string_append(rewriter->format, is_long ? "l" : conversion.length);
    else if (argument->type->kind == IR_FLOAT && argument->type->size == 8)
        g_string_append_c(rewriter->format, 'l'); /* without it, PoCL prints a double as a float */
    g_string_append_c(rewriter->format, conversion.letter);
    g_ptr_array_add(rewriter->arguments, argument);
}

/* The call in the form that OpenCL's printf takes, or NULL if it has none. */
static IrExpr *narrowed(IrModule *module, const IrExpr *call) {
    IrExpr *format = plain_value(ir_operand(call, 0));
    if (format->kind == IR_CONDITIONAL) {
        IrExpr *arms[2];
        for (guint i = 0; i < 2; i++) {
            IrExpr *copy = ir_copy_expr(module, call, NULL);
            copy->operands->pdata[0] = ir_operand(format, i + 1);
            if (!(arms[i] = narrowed(module, copy)))
                return NULL;
        }
        return ir_conditional(module, ir_operand(format, 0), arms[0], arms[1]);
    }
    if (format->kind != IR_STRING)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    Rewriter rewriter = {module, call, 1, text, ir_list(module), false};
    for (const char *at = format->text; *at;) {
        const char character = *at++;
        if (character == '%')
            rewrite_conversion(&rewriter, read_conversion(&rewriter, &at));
        else
            g_string_append_c(text, character);
    }
    for (guint i = rewriter.next_argument; i < call->operands->len; i++)
        rewriter.needs_more |= ir_has_effects(ir_operand(call, i));
    if (rewriter.needs_more)
        return NULL;
    if (!text->len)
        return ir_int(module, 0);
    IrExpr *result = ir_intrinsic(module, call->intrinsic, call->type);
    g_ptr_array_add(result->operands,
                    ir_string_literal(module, ir_string(module, text->str), text->len));
    g_ptr_array_extend(result->operands, rewriter.arguments, NULL, NULL);
    return result;
}

static IrExpr *buffered(IrModule *module, const IrExpr *call) {
    Intrinsic *print = IR_NEW(module, Intrinsic);
    *print = buffered_argument;
    print->name = "cto_printf";
    print->effect = EFFECT_MEMORY;
    print->spellings[TARGET_OPENCL] =
        ir_format(module, "cto_printf(cto_output, %u, (cto_arguments){$*})",
                  MIN(call->operands->len, MOST_BUFFERED));
    IrExpr *result = ir_intrinsic(module, print, call->type);
    for (guint i = 0; i < call->operands->len; i++) {
        IrExpr *argument = ir_intrinsic(module, &buffered_argument, ir_integer_type(8, false));
        g_ptr_array_add(argument->operands, without_widening(ir_operand(call, i)));
        g_ptr_array_add(result->operands, argument);
    }
    return result;
}

typedef struct {
    IrModule *module;
    bool is_buffered;
    GHashTable *unread; /* the expressions whose value is dropped */
} Printing;

static void note_need(IrExpr **slot, void *data) {
    Printing *printing = data;
    printing->is_buffered |= edit_is_printf(*slot) && !narrowed(printing->module, *slot);
}

static void rewrite_call(IrExpr **slot, void *data) {
    const Printing *printing = data;
    if (!edit_is_printf(*slot))
        return;
    IrExpr *call = (printing->is_buffered ? buffered : narrowed)(printing->module, *slot);
    const bool is_read = !printing->is_buffered && !g_hash_table_contains(printing->unread, *slot);
    IrExpr *count = ir_int(printing->module, (int)(*slot)->operands->len - 1);
    if (call)
        *slot = call;
    if (is_read) /* CUDA's result counts the arguments */
        *slot = ir_binary(printing->module, IR_COMMA, *slot, count);
}

static void note_unread(GHashTable *unread, IrExpr *expr) {
    if (!expr)
        return;
    g_hash_table_add(unread, expr);
    const bool is_comma = expr->kind == IR_BINARY && expr->op == IR_COMMA;
    if (is_comma || expr->kind == IR_CAST || expr->kind == IR_CONDITIONAL)
        for (guint i = expr->kind == IR_CONDITIONAL; i < expr->operands->len; i++)
            note_unread(unread, ir_operand(expr, i));
}

static void note_statement(IrStmt *statement, void *data) {
    const Printing *printing = data;
    note_unread(printing->unread,
                statement->kind == IR_EVALUATE ? statement->value : statement->step);
}

void formats_fit(IrModule *module, Target target) {
    g_autoptr(GHashTable) unread = g_hash_table_new(NULL, NULL);
    Printing printing = {module, target == TARGET_OPENCL && module->prints_by_buffer, unread};
    const GPtrArray *functions = edit_live_functions(module);
    if (target == TARGET_OPENCL)
        edit_walk_functions(functions, &(IrVisitor){.expr = note_need, .data = &printing});
    edit_walk_functions(functions, &(IrVisitor){note_statement, rewrite_call, &printing});
}
