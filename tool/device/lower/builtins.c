// Functions and variables that have no body to lower: those that an Intrinsic rule maps, and the
// few that are part of the language.
#include "base/strings.h"
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/types.h"

bool builtin_is_librarys(Lowering *lowering, CXCursor function) {
    const CXCursor first = clang_getCanonicalCursor(function),
                   definition = clang_getCursorDefinition(function);
    // The compiler's own functions are declared, unseen, where they are first used.
    return (lower_is_library(lowering, first) ||
            g_str_has_prefix(lower_spelling(lowering, first), "__builtin_")) &&
           (!exists(definition) || lower_is_library(lowering, definition));
}

const Intrinsic *builtin_rule_of_function(Lowering *lowering, CXCursor function) {
    if (!builtin_is_librarys(lowering, function))
        return NULL;
    const char *parameters = type_spell_parameters(lowering, node_type(function));
    g_autofree char *name = cursor_qualified_name(function);
    const Intrinsic *rule = intrinsic_find(lowering->intrinsics, name, parameters);
    return rule && rule->fast_math && lowering->options->fast_math ? rule->fast_math : rule;
}

IrExpr *builtin_call(Lowering *lowering, const char *name, const IrType *result) {
    const Intrinsic *rule = intrinsic_find(lowering->intrinsics, name, "");
    if (!rule)
        lower_fail(lowering, "device-no-rule", "'%s' has no Intrinsic rule for this target", name);
    return ir_intrinsic(lowering->module, rule, result);
}

IrExpr *builtin_from_compiler(Lowering *lowering, CXCursor call, CXCursor function) {
    if (!builtin_is_librarys(lowering, function))
        return NULL;
    const char *name = lower_keep(lowering, cursor_qualified_name(function));
    const unsigned count = node_call(call).argument_count;
    // clang takes these of std:: for built in, and instantiates no body. <algorithm> has a move
    // too.
    if (string_is_any(name, "__builtin_launder", "__builtin_expect", "__builtin_assume_aligned") ||
        (count == 1 && string_is_any(name, "std::move", "std::forward", "std::move_if_noexcept",
                                     "std::as_const")))
        return value_after(lowering,
                           count > 1 ? expr_lower(lowering, node_child(call, count)) : NULL,
                           expr_lower(lowering, node_child(call, 1)));
    if (string_is_any(name, "std::addressof", "std::__addressof", "__builtin_addressof"))
        return value_address(lowering, expr_lower(lowering, node_child(call, 1)));
    if (string_is_any(name, "__builtin_assume", "__builtin_unreachable"))
        return value_discard(lowering, NULL);
    if (string_is_any(name, "__builtin_is_constant_evaluated", "__builtin_constant_p")) {
        IrExpr *known = count ? fold_number(lowering, call, type_of(lowering, call)) : NULL;
        return known ? known : ir_zero(lowering->module, type_of(lowering, call));
    }
    // The standard library throws through functions that only the host has.
    if (function_facts(function).never_returns && g_str_has_prefix(name, "std::"))
        return builtin_call(lowering, "__trap", ir_void_type());
    // Such as numeric_limits<float>::max() and __builtin_nanf("").
    if (function_has_self(function) || node_is_glvalue(call) ||
        (count > 0 && !g_str_has_prefix(name, "__builtin_")))
        return NULL;
    return fold_number(lowering, call, type_of(lowering, call));
}

IrExpr *builtin_variable(Lowering *lowering, CXCursor variable, CXCursor field) {
    if (variable.kind != CXCursor_VarDecl || !lower_is_library(lowering, variable))
        return NULL;
    IrModule *module = lowering->module;
    const bool has_field = exists(field);
    const char *name = lower_keep(lowering, cursor_qualified_name(variable));
    if (has_field)
        name = ir_format(module, "%s.%s", name, lower_spelling(lowering, field));
    const Intrinsic *rule = intrinsic_find(lowering->intrinsics, name, NULL);
    if (rule)
        return ir_intrinsic(
            module, rule, ir_unqualified(module, type_of(lowering, has_field ? field : variable)));
    if (has_field || !intrinsic_find(lowering->intrinsics, ir_format(module, "%s.x", name), NULL))
        return NULL;
    const Class *class = class_lower(lowering, clang_getCursorType(variable));
    IrExpr *whole = ir_zero(module, class->type);
    IR_FOR_EACH (const Member, member, class->members)
        g_ptr_array_add(whole->operands, builtin_variable(lowering, variable, member->cursor));
    return whole;
}
