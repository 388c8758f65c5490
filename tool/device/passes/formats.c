/* Narrows printf to what OpenCL's accepts.
 *
 * There `long` is the only 64-bit length, no width comes from an argument, and %s takes only a
 * literal. A call with another string becomes a sequence of calls, which other threads' output may
 * come between. */
#include <string.h>

#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    const Intrinsic *print_string;
    IrFunction *function;
    const IrExpr *call;
    guint next_argument;
    GString *format;      /* of the call being made */
    GPtrArray *arguments; /* likewise */
    IrExpr *sequence;     /* the calls made so far */
} Rewriter;

typedef struct {
    const char *flags;
    IrExpr *width, *precision; /* each optional */
    const char *length;
    char letter;
} Conversion;

static void refuse(Rewriter *rewriter, const char *message) {
    ir_fail(rewriter->module, rewriter->function, rewriter->call->origin, "unsupported-printf",
            message);
}

static IrExpr *plain_value(IrExpr *expr) {
    while ((expr->kind == IR_CAST && expr->is_implicit) || expr->kind == IR_CONSTANT)
        expr = expr->kind == IR_CAST ? ir_operand(expr, 0) : expr->constant->value;
    return expr;
}

static IrExpr *take_argument(Rewriter *rewriter) {
    if (rewriter->next_argument < rewriter->call->operands->len)
        return ir_operand(rewriter->call, rewriter->next_argument++);
    refuse(rewriter, "this printf has fewer arguments than its format asks for; add them");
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

static void add_to_sequence(Rewriter *rewriter, IrExpr *call) {
    rewriter->sequence =
        rewriter->sequence ? ir_binary(rewriter->module, IR_COMMA, rewriter->sequence, call) : call;
}

static void finish_call(Rewriter *rewriter) {
    IrModule *module = rewriter->module;
    if (!rewriter->format->len)
        return;
    IrExpr *call = ir_intrinsic(module, rewriter->call->intrinsic, rewriter->call->type);
    g_ptr_array_add(
        call->operands,
        ir_string_literal(module, ir_string(module, rewriter->format->str), rewriter->format->len));
    g_ptr_array_extend(call->operands, rewriter->arguments, NULL, NULL);
    add_to_sequence(rewriter, call);
    g_string_truncate(rewriter->format, 0);
    g_ptr_array_set_size(rewriter->arguments, 0);
}

static void print_string_apart(Rewriter *rewriter, const Conversion *conversion, IrExpr *string) {
    IrModule *module = rewriter->module;
    finish_call(rewriter);
    IrExpr *width = conversion->width ? conversion->width : ir_int(module, 0);
    IrType *character = ir_copy_type(module, ir_integer_type(1, true));
    character->is_const = true;
    IrExpr *call = ir_intrinsic(module, rewriter->print_string, rewriter->call->type);
    g_ptr_array_add(
        call->operands,
        ir_convert(module, ir_pointer_type(module, character, IR_SPACE_UNKNOWN), string));
    g_ptr_array_add(call->operands,
                    strchr(conversion->flags, '-') ? ir_unary(module, IR_NEGATE, width) : width);
    g_ptr_array_add(call->operands,
                    conversion->precision ? conversion->precision : ir_int(module, -1));
    add_to_sequence(rewriter, call);
}

static void append_number(Rewriter *rewriter, const char *prefix, IrExpr *number) {
    if (!number)
        return;
    number = plain_value(number);
    if (number->kind == IR_INTEGER_LITERAL)
        g_string_append_printf(rewriter->format, "%s%d", prefix, (int)number->integer);
    else
        refuse(rewriter, "OpenCL's printf cannot take a width or a precision from a variable; "
                         "write it in the format");
}

/* The argument as the conversion reads it. A float stays one, so that the kernel needs no fp64. */
static IrExpr *fit_argument(IrModule *module, char letter, bool is_long, IrExpr *argument) {
    const IrType *type = argument->type;
    if (type->kind == IR_FLOAT && argument->kind == IR_CAST && argument->is_implicit)
        return ir_operand(argument, 0);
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
        refuse(rewriter, "this printf's format has a conversion that is not known; correct it");
        return;
    }
    IrExpr *argument = take_argument(rewriter);
    if (conversion.letter == 's' && plain_value(argument)->kind != IR_STRING) {
        print_string_apart(rewriter, &conversion, argument);
        return;
    }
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

static void rewrite_call(IrExpr **slot, void *data);

/* printf(c ? a : b, ...) is c ? printf(a, ...) : printf(b, ...). */
static IrExpr *distribute(Rewriter *rewriter, const IrExpr *call, IrExpr *choice) {
    IrExpr *arms[2];
    for (guint i = 0; i < 2; i++) {
        arms[i] = ir_copy_expr(rewriter->module, call, NULL);
        arms[i]->operands->pdata[0] = ir_operand(choice, i + 1);
        rewrite_call(&arms[i], rewriter);
    }
    return ir_conditional(rewriter->module, ir_operand(choice, 0), arms[0], arms[1]);
}

static void rewrite_call(IrExpr **slot, void *data) {
    Rewriter *rewriter = data;
    const IrExpr *call = *slot;
    if (!edit_is_printf(call))
        return;
    IrExpr *format = plain_value(ir_operand(call, 0));
    if (format->kind == IR_CONDITIONAL) {
        *slot = distribute(rewriter, call, format);
        return;
    }
    rewriter->call = call;
    rewriter->next_argument = 1;
    rewriter->sequence = NULL;
    if (format->kind != IR_STRING) {
        refuse(rewriter, "OpenCL's printf needs a literal format; write the format in the call");
        return;
    }
    for (const char *text = format->text; *text;) {
        const char character = *text++;
        if (character == '%')
            rewrite_conversion(rewriter, read_conversion(rewriter, &text));
        else
            g_string_append_c(rewriter->format, character);
    }
    finish_call(rewriter);
    for (guint i = rewriter->next_argument; i < call->operands->len; i++)
        if (ir_has_effects(ir_operand(call, i)))
            add_to_sequence(rewriter, ir_operand(call, i));
    *slot = rewriter->sequence ? rewriter->sequence : ir_int(rewriter->module, 0);
}

/* A statement that became a sequence reads better as one statement for each call. */
static void separate_calls(IrStmt *block, void *module) {
    for (guint i = 0; block->kind == IR_BLOCK && i < block->statements->len; i++) {
        IrStmt *statement = block->statements->pdata[i];
        while (statement->kind == IR_EVALUATE && statement->value->kind == IR_BINARY &&
               statement->value->op == IR_COMMA &&
               ir_operand(statement->value, 1)->kind == IR_INTRINSIC) {
            g_ptr_array_insert(block->statements, (gint)i + 1,
                               ir_stmt(module, IR_EVALUATE, ir_operand(statement->value, 1)));
            statement->value = ir_operand(statement->value, 0);
        }
    }
}

void formats_simplify(IrModule *module, const Intrinsic *print_string) {
    g_autoptr(GString) format = g_string_new(NULL);
    Rewriter rewriter = {.module = module,
                         .print_string = print_string,
                         .format = format,
                         .arguments = ir_list(module)};
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        rewriter.function = functions->pdata[i];
        ir_walk_stmt(rewriter.function->body,
                     &(IrVisitor){.expr = rewrite_call, .data = &rewriter});
        ir_walk_stmt(rewriter.function->body, &(IrVisitor){.stmt = separate_calls, .data = module});
    }
}
