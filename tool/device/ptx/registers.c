/* A statement's names are a stack, so an inner scope hides an outer one. Lasting registers of one
 * name and type are one variable, which state.c then gives a home. */
#include "device/ptx/registers.h"

#include "device/passes/edit.h"
#include "device/ptx/state.h"
#include "device/ptx/values.h"

#include <string.h>

typedef struct {
    const char *name; /* NULL where a scope opens */
    const IrType *type;
    IrExpr *value; /* NULL until a register is used */
} Binding;

typedef struct {
    const PtxLine *line;
    IrFunction *function;
    IrVariable *variable;
} Lasting;

struct PtxRegisters {
    IrModule *module;
    GPtrArray *lasting;  /* Lasting */
    GPtrArray *crossing; /* the variables that a function uses and does not declare */
    IrVariable *carry;

    IrFunction *function;
    IrStmt *declarations;
    GPtrArray *bindings; /* Binding, innermost last */
    bool has_met_lasting;
};

const char *ptx_identifier(IrModule *module, const char *name) {
    g_autofree char *word =
        g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    const char *start = word + strspn(word, "_");
    return ir_format(module, "%s%s", g_ascii_isalpha(*start) ? "" : "r", start);
}

PtxRegisters *ptx_registers_create(IrModule *module) {
    PtxRegisters *registers = IR_NEW(module, PtxRegisters);
    *registers =
        (PtxRegisters){.module = module,
                       .lasting = ir_list(module),
                       .crossing = ir_list(module),
                       .carry = ir_new_variable(module, "carry", ptx_type("u32"), IR_STORAGE_LOCAL),
                       .bindings = ir_list(module)};
    return registers;
}

static IrVariable *new_register(IrModule *module, const char *name, const IrType *type) {
    return ir_new_variable(module, ptx_identifier(module, name), type, IR_STORAGE_LOCAL);
}

/* Lasting registers */

void ptx_registers_add_lasting(PtxRegisters *registers, IrFunction *function, const PtxLine *line) {
    const IrType *type = ptx_type(line->type);
    Lasting *added = IR_NEW(registers->module, Lasting);
    *added =
        (Lasting){line, function, type ? new_register(registers->module, line->name, type) : NULL};
    for (guint i = 0; i < registers->lasting->len; i++) {
        const Lasting *other = registers->lasting->pdata[i];
        if (g_str_equal(other->line->name, line->name) && ptx_type(other->line->type) == type)
            added->variable = other->variable;
    }
    g_ptr_array_add(registers->lasting, added);
}

bool ptx_registers_mentions_lasting(const PtxRegisters *registers, const char *text) {
    for (guint i = 0; i < registers->lasting->len; i++) {
        const char *name = ((const Lasting *)registers->lasting->pdata[i])->line->name;
        if (edit_mentions(text, name + strspn(name, "%")))
            return true;
    }
    return false;
}

/* The function's own declarations come first. NULL also where those that count disagree. */
static IrVariable *find_lasting(PtxRegisters *registers, const char *name) {
    for (int is_own = 1; is_own >= 0; is_own--) {
        IrVariable *found = NULL;
        for (guint i = 0; i < registers->lasting->len; i++) {
            const Lasting *lasting = registers->lasting->pdata[i];
            if ((lasting->function == registers->function) != is_own ||
                !g_str_equal(lasting->line->name, name))
                continue;
            if (!lasting->variable || (found && found != lasting->variable))
                return NULL;
            found = lasting->variable;
        }
        if (found && !is_own)
            g_ptr_array_add(registers->crossing, found);
        if (found)
            return found;
    }
    return NULL;
}

static bool is_lasting(const PtxRegisters *registers, const PtxLine *line) {
    for (guint i = 0; i < registers->lasting->len; i++)
        if (((const Lasting *)registers->lasting->pdata[i])->line == line)
            return true;
    return false;
}

void ptx_registers_place(PtxRegisters *registers) {
    IrModule *module = registers->module;
    ptx_state_place(module, registers->carry, ptx_state_carry_crosses(module, registers->carry));
    for (guint i = 0; i < registers->lasting->len; i++) {
        IrVariable *variable = ((const Lasting *)registers->lasting->pdata[i])->variable;
        if (variable)
            ptx_state_place(module, variable,
                            g_ptr_array_find(registers->crossing, variable, NULL));
    }
}

/* One statement */

void ptx_registers_begin(PtxRegisters *registers, IrFunction *function, IrStmt *declarations) {
    registers->function = function;
    registers->declarations = declarations;
    registers->has_met_lasting = false;
    g_ptr_array_set_size(registers->bindings, 0);
}

static void push(PtxRegisters *registers, Binding binding) {
    Binding *kept = IR_NEW(registers->module, Binding);
    *kept = binding;
    g_ptr_array_add(registers->bindings, kept);
}

void ptx_registers_bind(PtxRegisters *registers, const char *name, IrExpr *value) {
    push(registers, (Binding){name, value->type, value});
}

bool ptx_registers_follow(PtxRegisters *registers, const PtxLine *line) {
    GPtrArray *bindings = registers->bindings;
    if (line->kind == PTX_REGISTER && !ptx_type(line->type))
        return false;
    if (line->kind == PTX_OPEN)
        push(registers, (Binding){0});
    else if (line->kind == PTX_REGISTER && is_lasting(registers, line))
        registers->has_met_lasting = true;
    else if (line->kind == PTX_REGISTER)
        push(registers, (Binding){line->name, ptx_type(line->type), NULL});
    for (guint i = bindings->len; line->kind == PTX_CLOSE && i-- > 0;)
        if (!((const Binding *)bindings->pdata[i])->name) {
            g_ptr_array_set_size(bindings, (int)i);
            break;
        }
    return true;
}

IrExpr *ptx_registers_use(PtxRegisters *registers, const char *name) {
    IrModule *module = registers->module;
    for (guint i = registers->bindings->len; i-- > 0;) {
        Binding *binding = registers->bindings->pdata[i];
        if (g_strcmp0(binding->name, name) != 0)
            continue;
        if (!binding->value) {
            IrVariable *variable = new_register(module, name, binding->type);
            ir_append(registers->declarations, ir_declare(module, variable, NULL));
            binding->value = ir_use(module, variable);
        }
        return ir_copy_expr(module, binding->value, NULL);
    }
    IrVariable *lasting = find_lasting(registers, name);
    registers->has_met_lasting |= lasting != NULL;
    return lasting ? ir_use(module, lasting) : NULL;
}

bool ptx_registers_met_lasting(const PtxRegisters *registers) { return registers->has_met_lasting; }

IrExpr *ptx_registers_use_carry(PtxRegisters *registers) {
    return ir_use(registers->module, registers->carry);
}
