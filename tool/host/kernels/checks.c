// Finds the kernels' copy of what host code defines, and writes the line that compares the two.
#include "host/kernels/checks.h"

#include "base/strings.h"
#include "device/passes/edit.h"
#include "device/passes/ranges.h"
#include "device/print/draft.h"
#include "host/kernels/folding.h"
#include "project/names.h"

#include <math.h>

struct Checks {
    KernelContext *context;
    Folding *folding;
    GHashTable *printed; // The names that the kernel file declares.
    GString *text;
};

Checks *checks_open(KernelContext *context) {
    const Draft *draft = ((const DeviceFile *)context->device->files->pdata[0])->draft;
    if (!context->unit->settings->is_kept || !draft)
        return NULL;
    Checks *checks = g_new(Checks, 1);
    *checks = (Checks){context, folding_create(context), string_set_create(), g_string_new(NULL)};
    IR_FOR_EACH (const Piece, piece, draft->pieces)
        string_set_add(checks->printed, piece->name);
    return checks;
}

GString *checks_host_lines(Checks *checks) { return checks->text; }

void checks_close(Checks *checks) {
    if (!checks)
        return;
    g_autofree char *path = names_derived_file(checks->context->unit->file->path, ".cl");
    if (checks->text->len)
        migration_add_file(checks->context->migration, path, checks->text->str, GENERATED_CHECKS);
    folding_destroy(checks->folding);
    g_hash_table_unref(checks->printed);
    g_string_free(checks->text, true);
    g_free(checks);
}

// NaN where it takes more than the four operations.
static double real_of(const IrExpr *expr) {
    if (expr->type->kind != IR_FLOAT) {
        const Range range = range_of(NULL, expr);
        return range.low == range.high ? (double)range.low : NAN;
    }
    const double left = expr->operands->len ? real_of(ir_operand(expr, 0)) : NAN;
    const double right = expr->kind == IR_BINARY ? real_of(ir_operand(expr, 1)) : NAN;
    double real = NAN;
    if (expr->kind == IR_FLOAT_LITERAL || expr->kind == IR_CONSTANT)
        real = expr->constant ? real_of(expr->constant->value) : expr->real;
    else if (expr->kind == IR_CAST || expr->kind == IR_UNARY)
        real = expr->kind == IR_UNARY && expr->op == IR_NEGATE ? -left : left;
    else if (expr->op == IR_ADD || expr->op == IR_SUBTRACT)
        real = expr->op == IR_ADD ? left + right : left - right;
    else if (expr->op == IR_MULTIPLY || expr->op == IR_DIVIDE)
        real = expr->op == IR_MULTIPLY ? left * right : left / right;
    return expr->type->size == 4 ? (float)real : real;
}

// The caller frees the result, which is NULL where only a compiler could work it out.
static char *value_of(const IrExpr *value) {
    const IrType *type = value->type;
    if (type->kind != IR_FLOAT) {
        const Range range = range_of(NULL, value);
        return range.low == range.high && range.low >= -G_MAXINT64 && range.low <= G_MAXINT64
                   ? g_strdup_printf("%" G_GINT64_FORMAT, (int64_t)range.low)
                   : NULL;
    }
    const double real = real_of(value);
    return isfinite(real) ? g_strdup_printf("%a%s", real, type->size == 4 ? "f" : "") : NULL;
}

bool checks_add_constant(Checks *checks, const IrConstant *constant, const char *name,
                         bool is_assertable) {
    const char *own = constant->declaration.name;
    const char *last = g_strrstr(name, "::") ? g_strrstr(name, "::") + 2 : name;
    g_autofree char *value = checks ? value_of(constant->value) : NULL;
    if (!value || !g_hash_table_contains(checks->printed, own))
        return false;
    const bool is_worked_out = folding_has_constant(checks->folding, constant, last);
    if (is_worked_out && !is_assertable)
        return false;
    const bool is_real = constant->value->type->kind == IR_FLOAT;
    g_string_append_printf(checks->text, CHECK_START "%s, %s, %s%s, ", own, value,
                           is_real ? "" : "(long)", own);
    if (is_assertable)
        g_string_append_printf(checks->text, "(%s%s));%s", is_real ? "" : "(long long)", name,
                               is_worked_out ? CHECK_WORKED_OUT : "\n");
    else
        g_string_append(checks->text, CHECK_WITHOUT_HOST);
    return !is_worked_out;
}

bool checks_find_value(Checks *checks, const char *name) {
    return checks && folding_has_name(checks->folding, name);
}

static bool has_same_letters(const char *left, const char *right) {
    for (;; left++, right++) {
        left += strcspn(left, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
        right += strcspn(right, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
        if (!*left || *left != *right)
            return *left == *right;
    }
}

// The instances of a template, and the copies for each address space, share a place.
static const IrRecord *find_copy(const Checks *checks, CXType type, const char *name) {
    const SourceLocation place = unit_location(
        checks->context->unit, clang_getCursorLocation(clang_getTypeDeclaration(type)));
    const GPtrArray *records = folding_records(checks->folding);
    const IrRecord *found = NULL;
    unsigned count = 0;
    IR_FOR_EACH (const IrRecord, record, records) {
        const IrDeclaration *declaration = &record->declaration;
        if (!place.file || g_strcmp0(declaration->origin.file, place.file->path) != 0 ||
            declaration->origin.line != source_line(place) ||
            (!record->is_seen_by_host &&
             edit_holds_pointer(&(IrType){.kind = IR_RECORD, .record = (IrRecord *)record})) ||
            record->size != clang_Type_getSizeOf(type) ||
            !g_hash_table_contains(checks->printed, declaration->name))
            continue;
        if (has_same_letters(declaration->name, name))
            return record;
        found = record;
        count++;
    }
    return count == 1 ? found : NULL;
}

// Where the host cannot name a field, the kernels' must stay where it is.
static void add_offsets(Checks *checks, CXType type, const char *name, const char *own,
                        const IrRecord *record, int64_t start) {
    IR_FOR_EACH (const IrField, field, record->fields) {
        const int64_t offset = start + field->bit_offset / 8;
        const char *member = field->declaration.name;
        if (edit_is_anonymous(field))
            add_offsets(checks, type, name, own, field->type->record, offset);
        if (edit_is_anonymous(field) || !offset)
            continue;
        g_autofree char *written = g_strdup(member);
        if (clang_Type_getOffsetOf(type, written) < 0 && g_str_has_suffix(written, "_"))
            written[strlen(written) - 1] = '\0';
        g_autofree char *on_host =
            name && clang_Type_getOffsetOf(type, written) == 8 * offset
                ? g_strdup_printf("__builtin_offsetof(%s, %s)", name, written)
                : g_strdup_printf("%" G_GINT64_FORMAT, offset);
        g_string_append_printf(checks->text,
                               CHECK_START "%s, %" G_GINT64_FORMAT
                                           ", __builtin_offsetof(%s, %s), (%s));\n",
                               own, offset, own, member, on_host);
    }
}

bool checks_add_layout(Checks *checks, CXType record, const char *name, bool has_offsets) {
    const IrRecord *copy = checks ? find_copy(checks, record, name) : NULL;
    if (!copy || folding_has_layout(checks->folding, copy))
        return false;
    const char *own = copy->declaration.name;
    const struct {
        const char *word;
        int64_t value;
    } facts[] = {{"sizeof", copy->size}, {"__alignof__", copy->alignment}};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        g_string_append_printf(checks->text,
                               CHECK_START "%s, %" G_GINT64_FORMAT ", %s(%s), (%s(%s)));\n", own,
                               facts[i].value, facts[i].word, own, facts[i].word, name);
    add_offsets(checks, record, has_offsets ? name : NULL, own, copy, 0);
    return true;
}
