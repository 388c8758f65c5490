// The way back from what was printed to its Intrinsic rule, which has the effect, the emulation and
// the spelling for C. A function is found by the rules' own spellings. A macro takes types and
// words, so the prelude defines it anew, as the name of its rule.
#include "device/read/reader.h"

#include "device/ptx/families.h"

#include <string.h>

enum { MOST_OPERANDS = 9 };

typedef struct {
    const Intrinsic *rule;
    char *parameters; // As in the rule, or NULL.
    char **arguments; // Of the spelling: $1, $*, or a hidden parameter.
} Spelled;

static void spelled_destroy(Spelled *spelled) {
    g_free(spelled->parameters);
    g_strfreev(spelled->arguments);
    g_free(spelled);
}

static void add_spelled(GHashTable *index, const GRegex *shape, const char *key,
                        const Intrinsic *rule) {
    g_autoptr(GMatchInfo) match = NULL;
    const char *spelling = rule->spellings[TARGET_OPENCL], *list = strchr(key, '(');
    if (!spelling || rule->alias || !g_regex_match(shape, spelling, 0, &match))
        return;
    g_autofree char *name = g_match_info_fetch(match, 1), *arguments = g_match_info_fetch(match, 2);
    // A built-in has more overloads than the rule's spelling for C may serve.
    if (!list && !g_str_has_prefix(name, "cto_"))
        return;
    if (!g_hash_table_contains(index, name))
        g_hash_table_insert(index, g_strdup(name),
                            g_ptr_array_new_with_free_func((GDestroyNotify)spelled_destroy));
    Spelled *spelled = g_new(Spelled, 1);
    *spelled = (Spelled){rule, list ? g_strndup(list + 1, strlen(list) - 2) : NULL,
                         g_strsplit(arguments, ", ", 0)};
    // The passes know CUDA's names best.
    g_ptr_array_insert(g_hash_table_lookup(index, name), g_str_has_prefix(key, "ptx:") ? -1 : 0,
                       spelled);
}

GHashTable *spellings_index(const IntrinsicTable *intrinsics) {
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GRegex) shape = g_regex_new(
        "^(\\w+)\\(((?:(?:\\$[1-9*]|cto_(?:fault|heap|grid))(?:, )?)*)\\)$", 0, 0, NULL);
    g_autoptr(GList) keys = g_list_sort(intrinsic_table_keys(intrinsics), (GCompareFunc)strcmp);
    for (const GList *key = keys; key; key = key->next)
        add_spelled(index, shape, key->data, intrinsic_find(intrinsics, key->data, NULL));
    return index;
}

// `text` is a number or a pointer to one, as C++ spells it.
static bool is_spelled_type(const char *text, const IrType *type) {
    if (g_str_has_suffix(text, "*") != (type->kind == IR_POINTER))
        return false;
    type = type->kind == IR_POINTER ? type->target : type;
    const bool is_real = strstr(text, "float") || strstr(text, "double");
    const int64_t size = strstr(text, "long") || strstr(text, "double") ? 8
                         : strstr(text, "short")                        ? 2
                                                                        : 4;
    return ir_same_type(type, is_real ? ir_float_type(size)
                                      : ir_integer_type(size, !strstr(text, "unsigned")));
}

static bool fits(const Spelled *spelled, const GPtrArray *arguments) {
    const bool takes_all = g_strv_contains((const char *const *)spelled->arguments, "$*");
    if (!takes_all && g_strv_length(spelled->arguments) != arguments->len)
        return false;
    g_auto(GStrv) types = spelled->parameters ? g_strsplit(spelled->parameters, ", ", 0) : NULL;
    for (guint i = 0; types && i < arguments->len; i++)
        if (!types[i] || !is_spelled_type(types[i], ((const IrExpr *)arguments->pdata[i])->type))
            return false;
    return true;
}

IrExpr *spellings_finish(Lowering *lowering, IrExpr *call, const GPtrArray *arguments) {
    g_ptr_array_extend(call->operands, (GPtrArray *)arguments, NULL, NULL);
    return effects_in_order(lowering, call, false);
}

static PtxBuilder *builder_of(Lowering *lowering) {
    PtxBuilder *builder = &reader_of(lowering)->ptx;
    builder->module = lowering->module;
    return builder;
}

// A spelling leaves out what only an emulation needs: the mask of all lanes, and a shared origin.
static GPtrArray *in_rule_order(Lowering *lowering, const Spelled *spelled,
                                const GPtrArray *arguments) {
    IrExpr *operands[MOST_OPERANDS] = {0};
    const char *emulation = spelled->rule->emulations[TARGET_C];
    unsigned count = emulation && strstr(emulation, "$3") ? 3 : 0;
    for (guint i = 0; i < arguments->len; i++) {
        const char *word = spelled->arguments[i];
        if (g_str_equal(word, "$*"))
            return (GPtrArray *)arguments;
        if (*word == '$') {
            operands[word[1] - '1'] = arguments->pdata[i];
            count = MAX(count, (unsigned)(word[1] - '0'));
        }
    }
    GPtrArray *ordered = ir_list(lowering->module);
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(ordered, operands[i] ? operands[i]
                                 : i == 0    ? ptx_all_lanes(builder_of(lowering))
                                             : ptx_shared_origin(builder_of(lowering)));
    return ordered;
}

IrExpr *spellings_call(Lowering *lowering, const char *name, const char *suffix,
                       const IrType *result, const GPtrArray *arguments) {
    const GPtrArray *candidates = g_hash_table_lookup(reader_of(lowering)->spelled, name);
    for (guint i = 0; candidates && i < candidates->len; i++) {
        const Spelled *spelled = candidates->pdata[i];
        if (!fits(spelled, arguments))
            continue;
        const Intrinsic *alias = intrinsic_find(
            lowering->intrinsics, ir_format(lowering->module, "%s%s", spelled->rule->name, suffix),
            spelled->parameters);
        return spellings_finish(
            lowering,
            ir_intrinsic(lowering->module, *suffix && alias ? alias : spelled->rule, result),
            in_rule_order(lowering, spelled, arguments));
    }
    return NULL;
}

// CTO_READ

static const char *text_of(Lowering *lowering, CXCursor argument) {
    if (node_kind(read_unwrap(argument)) != NODE_StringLiteral)
        lower_unsupported(lowering, "this macro of the runtime with a form that is no string");
    return expr_string(lowering, read_unwrap(argument))->text;
}

// Without what `...` does to a float or a small integer.
static IrExpr *unpromoted(Lowering *lowering, CXCursor argument) {
    const bool is_promoted = node_kind(argument) == NODE_ImplicitCastExpr &&
                             (node_operation(argument) == CAST_FloatingCast ||
                              node_operation(argument) == CAST_IntegralCast);
    return expr_lower(lowering, is_promoted ? node_child(argument, 0) : argument);
}

static const Intrinsic *find_named(Lowering *lowering, const char *name, const char *words) {
    PtxBuilder *builder = builder_of(lowering);
    if (g_str_equal(name, "ptx:mma"))
        return ptx_find_mma(builder, words);
    const Intrinsic *rule = ptx_rule(builder, "%s", name);
    if (!*words)
        return rule;
    g_auto(GStrv) parts = g_strsplit(words, "|", 2);
    return ptx_specialize(builder, rule, parts[0], parts[1], NULL);
}

// The file's own array is left unused, since cto_named_barrier is not told of it.
static void use_named_barriers(Lowering *lowering, const char *action, GPtrArray *operands) {
    IrExpr *barriers = ptx_named_barriers(builder_of(lowering));
    if (!g_str_equal(action, "holds")) {
        g_ptr_array_add(operands, barriers);
        return;
    }
    IrExpr *state = operands->pdata[1];
    if (state->kind != IR_INDEX)
        lower_unsupported(lowering, "cto_round_goes_on on anything but a named barrier");
    state->operands->pdata[0] = ir_cast(lowering->module, ir_operand(state, 0)->type, barriers);
}

IrExpr *spellings_named_call(Lowering *lowering, CXCursor call, const IrType *result) {
    const Cursors parts = node_children(call);
    const char *name = text_of(lowering, parts.at[1]), *words = text_of(lowering, parts.at[2]);
    const Intrinsic *rule = find_named(lowering, name, words);
    if (!rule)
        lower_unsupported(lowering,
                          ir_format(lowering->module, "%s%s%s", name, *words ? " " : "", words));
    GPtrArray *operands = ir_list(lowering->module);
    for (unsigned i = 3; i < parts.count; i++)
        g_ptr_array_add(operands, unpromoted(lowering, parts.at[i]));
    if (g_str_has_prefix(name, "__st"))
        operands->pdata[1] = value_convert(lowering, ((IrExpr *)operands->pdata[0])->type->target,
                                           operands->pdata[1]);
    else if (g_str_has_prefix(name, "ptx:named_barrier."))
        use_named_barriers(lowering, strchr(name, '.') + 1, operands);
    return spellings_finish(lowering, ir_intrinsic(lowering->module, rule, result), operands);
}
