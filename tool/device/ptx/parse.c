/* Splits the text of an asm statement into lines. It knows their syntax and no opcode. */
#include "device/ptx/parse.h"

#include <string.h>

enum { MAX_OPERAND_NODES = 64, MAX_NUMBERED_REGISTERS = 1024 };

typedef struct {
    IrModule *module;
    const char *at;
    GPtrArray *lines;
    int nodes_left; /* in the present operand, which bounds its depth */
    bool has_failed;
} Parser;

static void skip_space(Parser *parser) {
    for (;;) {
        parser->at += strspn(parser->at, " \t\r\n");
        if (g_str_has_prefix(parser->at, "//"))
            parser->at += strcspn(parser->at, "\n");
        else if (g_str_has_prefix(parser->at, "/*") && strstr(parser->at + 2, "*/"))
            parser->at = strstr(parser->at + 2, "*/") + 2;
        else
            return;
    }
}

static bool accept(Parser *parser, const char *mark) {
    skip_space(parser);
    if (parser->has_failed || !g_str_has_prefix(parser->at, mark))
        return false;
    parser->at += strlen(mark);
    return true;
}

static void expect(Parser *parser, const char *mark) {
    if (!accept(parser, mark))
        parser->has_failed = true;
}

/* Words hold `::`, as in L2::128B; `%=`, which makes a label unique; and an exponent's sign. */
static size_t word_step(const char *start, const char *at) {
    if (g_str_has_prefix(at, "::") || g_str_has_prefix(at, "%="))
        return 2;
    if (*at == '-' || *at == '+')
        return at > start && g_ascii_tolower(at[-1]) == 'e' &&
               start + strspn(start, "0123456789.") == at - 1 && at - 1 > start;
    return g_ascii_isalnum(*at) || (*at && strchr("_.%$", *at));
}

static const char *read_word(Parser *parser) {
    skip_space(parser);
    const char *start = parser->at;
    for (size_t step; (step = word_step(start, parser->at));)
        parser->at += step;
    parser->has_failed |= parser->at == start;
    return ir_format(parser->module, "%.*s", (int)(parser->at - start), start);
}

/* Operands */

static PtxOperand *new_operand(Parser *parser, PtxOperandKind kind, PtxOperand *first) {
    PtxOperand *operand = IR_NEW(parser->module, PtxOperand);
    *operand = (PtxOperand){.kind = kind, .word = "", .parts = ir_list(parser->module)};
    if (first)
        g_ptr_array_add(operand->parts, first);
    return operand;
}

static PtxOperand *read_expression(Parser *parser, int least_rank);

static PtxOperand *read_term(Parser *parser) {
    static const struct {
        const char *mark;
        IrOperator op;
    } prefixes[] = {{"-", IR_NEGATE}, {"!", IR_NOT}, {"~", IR_COMPLEMENT}};
    parser->has_failed |= --parser->nodes_left < 0;
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (accept(parser, prefixes[i].mark)) {
            PtxOperand *operation = new_operand(parser, PTX_OPERATION, read_term(parser));
            operation->op = prefixes[i].op;
            return operation;
        }
    if (accept(parser, "(")) {
        PtxOperand *inner = read_expression(parser, 0);
        expect(parser, ")");
        return inner;
    }
    PtxOperand *word = new_operand(parser, PTX_WORD, NULL);
    word->word = read_word(parser);
    return word;
}

static PtxOperand *read_expression(Parser *parser, int least_rank) {
    static const struct {
        const char *mark;
        IrOperator op;
        int rank;
    } infixes[] = {{"|", IR_BIT_OR, 0},      {"^", IR_BIT_XOR, 1}, {"&", IR_BIT_AND, 2},
                   {"<<", IR_SHIFT_LEFT, 3}, {"+", IR_ADD, 4},     {"-", IR_SUBTRACT, 4},
                   {"*", IR_MULTIPLY, 5}};
    PtxOperand *left = read_term(parser);
    for (size_t i = 0; i < G_N_ELEMENTS(infixes);) {
        if (infixes[i].rank < least_rank || !accept(parser, infixes[i].mark)) {
            i++;
            continue;
        }
        left = new_operand(parser, PTX_OPERATION, left);
        left->op = infixes[i].op;
        g_ptr_array_add(left->parts, read_expression(parser, infixes[i].rank + 1));
        i = 0;
    }
    return left;
}

static PtxOperand *read_operand(Parser *parser, bool is_first) {
    parser->nodes_left = MAX_OPERAND_NODES;
    PtxOperand *operand;
    if (accept(parser, "{")) {
        operand = new_operand(parser, PTX_VECTOR, read_term(parser));
        while (accept(parser, ","))
            g_ptr_array_add(operand->parts, read_term(parser));
        expect(parser, "}");
    } else if (accept(parser, "[")) {
        operand = new_operand(parser, PTX_ADDRESS, read_expression(parser, 0));
        expect(parser, "]");
    } else {
        operand = read_expression(parser, 0);
        if (is_first && operand->kind == PTX_OPERATION && operand->op == IR_BIT_OR)
            operand->kind = PTX_PAIR;
    }
    return operand;
}

/* Lines */

static PtxLine *add_line(Parser *parser, PtxLineKind kind, const char *name) {
    PtxLine *line = IR_NEW(parser->module, PtxLine);
    *line = (PtxLine){.kind = kind, .name = name, .operands = ir_list(parser->module)};
    g_ptr_array_add(parser->lines, line);
    return line;
}

/* r<3> stands for r0, r1 and r2. */
static void read_registers(Parser *parser) {
    expect(parser, ".");
    const char *type = read_word(parser);
    do {
        const char *name = read_word(parser);
        guint64 count = 0;
        if (accept(parser, "<")) {
            parser->has_failed |= !g_ascii_string_to_unsigned(read_word(parser), 10, 0,
                                                              MAX_NUMBERED_REGISTERS, &count, NULL);
            expect(parser, ">");
        } else {
            add_line(parser, PTX_REGISTER, name)->type = type;
        }
        for (unsigned i = 0; i < count; i++)
            add_line(parser, PTX_REGISTER, ir_format(parser->module, "%s%u", name, i))->type = type;
    } while (accept(parser, ","));
    expect(parser, ";");
}

static void read_label_or_instruction(Parser *parser) {
    parser->nodes_left = MAX_OPERAND_NODES;
    const PtxOperand *guard = accept(parser, "@") ? read_term(parser) : NULL;
    PtxLine *line = add_line(parser, PTX_INSTRUCTION, read_word(parser));
    line->guard = guard;
    if (!guard && accept(parser, ":")) {
        line->kind = PTX_LABEL;
    } else if (!accept(parser, ";")) {
        do
            g_ptr_array_add(line->operands, read_operand(parser, line->operands->len == 0));
        while (accept(parser, ","));
        expect(parser, ";");
    }
}

GPtrArray *ptx_parse(IrModule *module, const char *text) {
    Parser parser = {module, text, ir_list(module), 0, false};
    for (skip_space(&parser); *parser.at && !parser.has_failed; skip_space(&parser)) {
        if (accept(&parser, "{"))
            add_line(&parser, PTX_OPEN, "");
        else if (accept(&parser, "}"))
            add_line(&parser, PTX_CLOSE, "");
        else if (accept(&parser, ".reg"))
            read_registers(&parser);
        else if (accept(&parser, ".pragma"))
            parser.at += strcspn(parser.at, ";");
        else if (!accept(&parser, ";"))
            read_label_or_instruction(&parser);
    }
    return parser.has_failed ? NULL : parser.lines;
}
