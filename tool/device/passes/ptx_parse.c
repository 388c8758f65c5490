/* Splits the text of an asm statement into instructions. It knows their syntax and no opcode. */
#include "device/passes/ptx_parse.h"

#include <string.h>

typedef struct {
    IrModule *module;
    const char *at;
    int depth; /* of scopes */
} Parser;

static void skip_space(Parser *parser) {
    for (;;) {
        parser->at += strspn(parser->at, " \t\r\n");
        if (!g_str_has_prefix(parser->at, "//"))
            return;
        parser->at += strcspn(parser->at, "\n");
    }
}

static bool accept_mark(Parser *parser, char mark) {
    skip_space(parser);
    if (*parser->at != mark)
        return false;
    parser->at++;
    return true;
}

/* NULL where none stands here. */
static const char *read_word(Parser *parser) {
    skip_space(parser);
    const char *start = parser->at;
    parser->at += *parser->at == '-';
    while (g_ascii_isalnum(*parser->at) || (*parser->at && strchr("_.%$:", *parser->at)))
        parser->at++;
    return parser->at == start
               ? NULL
               : ir_format(parser->module, "%.*s", (int)(parser->at - start), start);
}

static bool read_atoms(Parser *parser, GPtrArray *atoms, char separator) {
    do {
        const char *atom = read_word(parser);
        if (!atom)
            return false;
        g_ptr_array_add(atoms, (char *)atom);
    } while (separator && accept_mark(parser, separator));
    return true;
}

static bool read_operand(Parser *parser, PtxInstruction *instruction) {
    PtxOperand *operand = IR_NEW(parser->module, PtxOperand);
    operand->atoms = ir_list(parser->module);
    g_ptr_array_add(instruction->operands, operand);
    if (accept_mark(parser, '{')) {
        operand->kind = PTX_VECTOR;
        return read_atoms(parser, operand->atoms, ',') && accept_mark(parser, '}');
    }
    if (accept_mark(parser, '[')) {
        operand->kind = PTX_ADDRESS;
        return read_atoms(parser, operand->atoms, '+') && operand->atoms->len <= 2 &&
               accept_mark(parser, ']');
    }
    return read_atoms(parser, operand->atoms, 0);
}

static const char *read_opcode(Parser *parser) {
    const char *opcode = read_word(parser);
    if (!opcode || !g_str_has_prefix(opcode, ".reg"))
        return opcode;
    if (parser->depth == 0) /* A later statement may use the register. */
        return NULL;
    const char *type = g_str_equal(opcode, ".reg") ? read_word(parser) : "";
    return type ? ir_format(parser->module, "%s%s", opcode, type) : NULL;
}

static PtxInstruction *read_instruction(Parser *parser) {
    PtxInstruction *instruction = IR_NEW(parser->module, PtxInstruction);
    instruction->operands = ir_list(parser->module);
    if (accept_mark(parser, '@')) {
        instruction->is_negated = accept_mark(parser, '!');
        if (!(instruction->predicate = read_word(parser)))
            return NULL;
    }
    if (!(instruction->opcode = read_opcode(parser)))
        return NULL;
    if (accept_mark(parser, ';'))
        return instruction;
    do {
        if (!read_operand(parser, instruction))
            return NULL;
    } while (accept_mark(parser, ','));
    return accept_mark(parser, ';') ? instruction : NULL;
}

GPtrArray *ptx_parse(IrModule *module, const char *text) {
    Parser parser = {module, text, 0};
    GPtrArray *instructions = ir_list(module);
    for (;;) {
        if (accept_mark(&parser, '{')) {
            parser.depth++;
        } else if (parser.depth > 0 && accept_mark(&parser, '}')) {
            parser.depth--;
        } else if (!*parser.at) {
            return parser.depth == 0 ? instructions : NULL;
        } else {
            PtxInstruction *instruction = read_instruction(&parser);
            if (!instruction)
                return NULL;
            g_ptr_array_add(instructions, instruction);
        }
    }
}
