// Accessors over clang's tree. Each gives clang's answer, and decides nothing.
#include "clang/tree.h"

#include "clang/cursors.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/RecordLayout.h>
#include <clang/AST/StmtCXX.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

using namespace clang;

static_assert(int(NODE_IfStmt) == Stmt::IfStmtClass && int(CAST_NoOp) == CK_NoOp &&
              int(UNARY_LNot) == UO_LNot && int(BINARY_Comma) == BO_Comma);

static CXType type_of(QualType type, const void *unit) {
    CXType result = {CXType_Unexposed, {type.getAsOpaquePtr(), const_cast<void *>(unit)}};
    result.kind = type.isNull() ? CXType_Invalid : clang_getCanonicalType(result).kind;
    return result;
}

static CXType type_of(QualType type, CXCursor near) { return type_of(type, near.data[2]); }

static int count_of(const Expr *count, CXCursor near) {
    return count && !count->isValueDependent()
               ? int(count->EvaluateKnownConstInt(context_of(near)).getLimitedValue(INT_MAX))
               : 0;
}

NodeKind node_kind(CXCursor node) {
    return as_stmt(node) ? NodeKind(as_stmt(node)->getStmtClass()) : NODE_NONE;
}

const char *node_kind_name(CXCursor node) { return as_stmt(node)->getStmtClassName(); }

static SmallVector<CXCursor> children_of(CXCursor node) {
    SmallVector<CXCursor> children;
    if (const auto *group = as_stmt<DeclStmt>(node))
        for (const Decl *declaration : group->decls())
            children.push_back(cursor_of(declaration, node));
    else if (const auto *argument = as_stmt<CXXDefaultArgExpr>(node))
        children.push_back(cursor_of(argument->getExpr(), node));
    else if (const auto *member = as_stmt<CXXDefaultInitExpr>(node))
        children.push_back(cursor_of(member->getExpr(), node));
    else if (const auto *opaque = as_stmt<OpaqueValueExpr>(node))
        children.push_back(cursor_of(opaque->getSourceExpr(), node));
    else if (const auto *statement = as_stmt(node))
        for (const Stmt *child : statement->children())
            children.push_back(cursor_of(child, node));
    return children;
}

Cursors node_children(CXCursor node) {
    const auto found = children_of(node);
    return {found.empty() ? nullptr : ArrayRef(found).copy(context_of(node).getAllocator()).data(),
            static_cast<unsigned>(found.size())};
}

CXCursor node_child(CXCursor node, unsigned index) {
    const auto found = children_of(node);
    return index < found.size() ? found[index] : clang_getNullCursor();
}

CXCursor node_declaration(CXCursor node) {
    const Decl *declaration = nullptr;
    if (const auto *name = as_stmt<DeclRefExpr>(node))
        declaration = name->getDecl();
    else if (const auto *member = as_stmt<MemberExpr>(node))
        declaration = member->getMemberDecl();
    else if (const auto *argument = as_stmt<SubstNonTypeTemplateParmExpr>(node))
        declaration = argument->getParameter();
    else if (const auto *label = as_stmt<LabelStmt>(node))
        declaration = label->getDecl();
    else if (const auto *jump = as_stmt<GotoStmt>(node))
        declaration = jump->getLabel();
    else if (const auto *exit = as_stmt<ReturnStmt>(node))
        declaration = exit->getNRVOCandidate();
    return cursor_of(declaration, node);
}

// Where a token is in the macro or the file that has it, before other macros passed it on.
static SourceLocation before_arguments(const SourceManager &sources, SourceLocation place) {
    while (sources.isMacroArgExpansion(place))
        place = sources.getImmediateSpellingLoc(place);
    return place;
}

unsigned node_expansion(CXCursor node) {
    const auto *expression = as_stmt<Expr>(node);
    if (!expression || !expression->getBeginLoc().isMacroID() ||
        expression->IgnoreImplicit() != expression)
        return 0;
    const SourceManager &sources = context_of(node).getSourceManager();
    const SourceLocation begin = before_arguments(sources, expression->getBeginLoc()),
                         end = before_arguments(sources, expression->getEndLoc());
    const auto [body, offset] = sources.getDecomposedLoc(end);
    const bool is_whole = end.isMacroID() && begin == sources.getComposedLoc(body, 0) &&
                          offset + Lexer::MeasureTokenLength(sources.getSpellingLoc(end), sources,
                                                             context_of(node).getLangOpts()) ==
                              sources.getFileIDSize(body);
    return is_whole ? body.getHashValue() : 0;
}

int node_argument_offset(CXCursor node, unsigned expansion) {
    const SourceManager &sources = context_of(node).getSourceManager();
    const auto offset_of = [&](SourceLocation place) {
        for (SourceLocation parameter; sources.isMacroArgExpansion(place, &parameter);
             place = sources.getImmediateSpellingLoc(place))
            if (sources.getFileID(parameter).getHashValue() == expansion)
                return int(sources.getFileOffset(parameter));
        return -1;
    };
    const auto *expression = as_stmt<Expr>(node);
    const int offset = expression && expression->IgnoreImplicit() == expression
                           ? offset_of(expression->getBeginLoc())
                           : -1;
    return offset >= 0 && offset == offset_of(expression->getEndLoc()) ? offset : -1;
}

Control node_control(CXCursor statement) {
    const CXCursor none = clang_getNullCursor();
    Control parts = {none, none, none, none, none, none, none, none, none, false};
    const auto wrap = [&](const auto *part) { return cursor_of(part, statement); };
    const auto take = [&](const Stmt *start, const Decl *variable, const Expr *condition,
                          const Stmt *body) {
        parts.start = wrap(start);
        parts.variable = wrap(variable);
        parts.condition = wrap(condition);
        parts.body = wrap(body);
    };
    if (const auto *test = as_stmt<IfStmt>(statement)) {
        take(test->getInit(), test->getConditionVariable(), test->getCond(), test->getThen());
        parts.otherwise = wrap(test->getElse());
        parts.is_constexpr = test->isConstexpr();
    } else if (const auto *pick = as_stmt<SwitchStmt>(statement)) {
        take(pick->getInit(), pick->getConditionVariable(), pick->getCond(), pick->getBody());
    } else if (const auto *loop = as_stmt<ForStmt>(statement)) {
        take(loop->getInit(), loop->getConditionVariable(), loop->getCond(), loop->getBody());
        parts.step = wrap(loop->getInc());
    } else if (const auto *as_long = as_stmt<WhileStmt>(statement)) {
        take(nullptr, as_long->getConditionVariable(), as_long->getCond(), as_long->getBody());
    } else if (const auto *repeat = as_stmt<DoStmt>(statement)) {
        take(nullptr, nullptr, repeat->getCond(), repeat->getBody());
    } else if (const auto *each = as_stmt<CXXForRangeStmt>(statement)) {
        take(each->getInit(), each->getLoopVariable(), each->getCond(), each->getBody());
        parts.step = wrap(each->getInc());
        parts.range = wrap(each->getRangeStmt()->getSingleDecl());
        parts.begin = wrap(each->getBeginStmt()->getSingleDecl());
        parts.end = wrap(each->getEndStmt()->getSingleDecl());
    }
    return parts;
}

int node_unroll(CXCursor statement) {
    for (const Attr *attribute : as_stmt<AttributedStmt>(statement)->getAttrs()) {
        const auto *hint = dyn_cast<LoopHintAttr>(attribute);
        if (!hint || (hint->getOption() != LoopHintAttr::Unroll &&
                      hint->getOption() != LoopHintAttr::UnrollCount))
            continue;
        if (hint->getValue())
            return count_of(hint->getValue(), statement);
        return hint->getState() == LoopHintAttr::Disable ? 1 : -1;
    }
    return 0;
}

char *node_assembly_text(CXCursor statement) {
    return strdup(as_stmt<GCCAsmStmt>(statement)->getAsmString().c_str());
}

bool node_is_glvalue(CXCursor node) { return as_stmt<Expr>(node)->isGLValue(); }

bool node_is_cast(CXCursor node) {
    return as_stmt<CastExpr>(node) && !as_stmt<CXXDynamicCastExpr>(node);
}

bool node_is_bit_field(CXCursor node) { return as_stmt<Expr>(node)->refersToBitField(); }

bool node_promotes_to_int(CXCursor node) {
    const ASTContext &context = context_of(node);
    auto *expression = const_cast<Expr *>(as_stmt<Expr>(node));
    QualType type = context.isPromotableBitField(expression);
    if (type.isNull())
        type = expression->getType();
    if (context.isPromotableIntegerType(type))
        type = context.getPromotedIntegerType(type);
    return context.hasSameUnqualifiedType(type, context.IntTy);
}

int node_operation(CXCursor node) {
    if (const auto *cast = as_stmt<CastExpr>(node))
        return cast->getCastKind();
    if (const auto *unary = as_stmt<UnaryOperator>(node))
        return unary->getOpcode();
    return as_stmt<BinaryOperator>(node)->getOpcode();
}

CXType node_cast_step(CXCursor cast, unsigned index) {
    const auto *node = as_stmt<CastExpr>(cast);
    return type_of(index < node->path_size() ? node->path_begin()[index]->getType() : QualType(),
                   cast);
}

int node_swizzled_lane(CXCursor swizzle, unsigned index) {
    SmallVector<uint32_t> lanes;
    as_stmt<ExtVectorElementExpr>(swizzle)->getEncodedElementAccess(lanes);
    return index < lanes.size() ? int(lanes[index]) : -1;
}

CXType node_sizeof_subject(CXCursor node) {
    const auto *size = as_stmt<UnaryExprOrTypeTraitExpr>(node);
    return type_of(size->getKind() == UETT_SizeOf ? size->getTypeOfArgument() : QualType(), node);
}

CXCursor node_qualifier(CXCursor name) {
    const NestedNameSpecifier scope = as_stmt<DeclRefExpr>(name)->getQualifier();
    const bool is_type = scope.getKind() == NestedNameSpecifier::Kind::Type;
    const auto *alias = is_type ? dyn_cast<TypedefType>(scope.getAsType()) : nullptr;
    const bool is_global = alias && alias->getDecl()->getDeclContext()->isFileContext();
    return cursor_of(is_global ? alias->getDecl() : nullptr, name);
}

const char *node_string(CXCursor literal, unsigned *length) {
    const StringRef bytes = as_stmt<StringLiteral>(literal)->getBytes();
    *length = bytes.size();
    return bytes.data();
}

bool node_is_extended(CXCursor temporary) {
    return as_stmt<MaterializeTemporaryExpr>(temporary)->getStorageDuration() != SD_FullExpression;
}

static void describe_call(const CallExpr *call, CXCursor node, CallFacts &facts) {
    const auto *method = dyn_cast_or_null<CXXMethodDecl>(call->getDirectCallee());
    const auto *member = dyn_cast<MemberExpr>(call->getCallee()->IgnoreParenImpCasts());
    const auto *symbol = dyn_cast<CXXOperatorCallExpr>(call);
    const Expr *object = method && member ? member->getBase() : nullptr;
    if (const auto *on_object = dyn_cast<CXXMemberCallExpr>(call))
        object = on_object->getImplicitObjectArgument();
    else if (symbol && method)
        object = call->getArg(0);
    facts.function = cursor_of(call->getDirectCallee(), node);
    facts.callee = cursor_of(call->getCallee(), node);
    facts.object = cursor_of(object, node);
    facts.argument_count = call->getNumArgs() - (symbol && method);
    facts.is_virtual =
        method && method->isVirtual() && !(member && member->hasQualifier()) &&
        (method->getDevirtualizedMethod(object, false) != method ||
         method->getCorrespondingMethodInClass(object->getBestDynamicClassType()) != method);
    facts.is_assignment = symbol && symbol->isAssignmentOp();
}

CallFacts node_call(CXCursor node) {
    const CXCursor none = clang_getNullCursor();
    CallFacts facts = {none, none, none, 0, false, false, false, false};
    if (const auto *call = as_stmt<CallExpr>(node)) {
        describe_call(call, node, facts);
    } else if (const auto *construction = as_stmt<CXXConstructExpr>(node)) {
        facts.function = cursor_of(construction->getConstructor(), node);
        facts.argument_count = construction->getNumArgs();
        facts.is_elidable = construction->isElidable();
        facts.zeroes = construction->requiresZeroInitialization();
    } else if (const auto *inherited = as_stmt<CXXInheritedCtorInitExpr>(node)) {
        facts.function = cursor_of(inherited->getConstructor(), node);
    }
    return facts;
}

ListFacts node_list(CXCursor node) {
    if (const auto *list = as_stmt<InitListExpr>(node))
        return {cursor_of(list->getArrayFiller(), node),
                cursor_of(list->getInitializedFieldInUnion(), node),
                list->isTransparent() || list->isStringLiteralInit()};
    const auto *list = as_stmt<CXXParenListInitExpr>(node);
    return {cursor_of(list ? list->getArrayFiller() : nullptr, node),
            cursor_of(list ? list->getInitializedFieldInUnion() : nullptr, node), false};
}

HeapFacts node_heap(CXCursor node) {
    const auto *release = as_stmt<CXXDeleteExpr>(node);
    const auto *creation = as_stmt<CXXNewExpr>(node);
    return {cursor_of(release ? release->getOperatorDelete() : creation->getOperatorNew(), node),
            cursor_of(release ? nullptr : creation->getArraySize().value_or(nullptr), node),
            cursor_of(release ? nullptr : creation->getInitializer(), node),
            release ? 0 : creation->getNumPlacementArgs(),
            release ? release->isArrayForm() : creation->isArray(),
            release ? release->isGlobalDelete() : creation->isGlobalNew(),
            creation && creation->getOperatorNew()->isReservedGlobalPlacementOperator(),
            creation && creation->passAlignment(),
            release ? release->doesUsualArrayDeleteWantSize()
                    : creation->doesUsualArrayDeleteWantSize()};
}

static double as_double(llvm::APFloat real) {
    bool is_rounded = false;
    real.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &is_rounded);
    return real.convertToDouble();
}

static Folded describe_value(const APValue *value, CXCursor source) {
    Folded folded = {FOLDED_NONE, 0, 0, 0, 0, clang_getNullCursor(), source, value};
    if (!value)
        return folded;
    if (!value->hasValue()) {
        folded.kind = FOLDED_UNSET;
    } else if (value->isInt()) {
        folded.kind = FOLDED_INTEGER;
        folded.integer = value->getInt().extOrTrunc(64).getZExtValue();
    } else if (value->isFloat()) {
        folded.kind = FOLDED_REAL;
        folded.real = as_double(value->getFloat());
    } else if (value->isComplexFloat()) {
        folded.kind = FOLDED_COMPLEX;
        folded.real = as_double(value->getComplexFloatReal());
        folded.imaginary = as_double(value->getComplexFloatImag());
    } else if (value->isLValue()) {
        const auto base = value->getLValueBase();
        const auto *declaration = base.dyn_cast<const ValueDecl *>();
        const auto *string = dyn_cast_or_null<StringLiteral>(base.dyn_cast<const Expr *>());
        folded.kind = !base || declaration || string ? FOLDED_ADDRESS : FOLDED_NONE;
        folded.base = string ? cursor_of(string, source) : cursor_of(declaration, source);
        folded.integer = value->getLValueOffset().getQuantity();
    } else if (value->isMemberPointer()) {
        folded.kind = FOLDED_MEMBER;
        const ValueDecl *member = value->getMemberPointerDecl();
        folded.base = cursor_of(member, source);
        if (member && !isa<CXXMethodDecl>(member))
            folded.integer =
                context_of(source).getFieldOffset(member) / 8 +
                context_of(source).getMemberPointerPathAdjustment(*value).getQuantity();
    } else if (value->isArray()) {
        folded.kind = FOLDED_ARRAY;
        folded.count = value->getArrayInitializedElts();
    } else if (value->isStruct()) {
        folded.kind = FOLDED_STRUCT;
        folded.count = value->getStructNumBases();
    } else if (value->isUnion()) {
        folded.kind = FOLDED_UNION;
        folded.base = cursor_of(value->getUnionField(), source);
    }
    return folded;
}

static Folded keep_value(APValue &&value, CXCursor source) {
    ASTContext &context = context_of(source);
    auto *kept = new (context) APValue(std::move(value));
    if (kept->needsCleanup())
        context.addDestruction(kept);
    return describe_value(kept, source);
}

Folded folded_value(CXCursor cursor) {
    if (const auto *object = as_decl<TemplateParamObjectDecl>(cursor))
        return describe_value(&object->getValue(), cursor);
    if (const auto *enumerator = as_decl<EnumConstantDecl>(cursor))
        return keep_value(APValue(enumerator->getInitVal()), cursor);
    if (const auto *variable = as_decl<VarDecl>(cursor)) {
        const Expr *initializer = variable->getAnyInitializer(variable);
        const bool is_constant = initializer && !initializer->isValueDependent() &&
                                 (variable->isConstexpr() || variable->hasConstantInitialization());
        return describe_value(is_constant ? variable->evaluateValue() : nullptr, cursor);
    }
    const auto *expression = as_stmt<Expr>(cursor);
    Expr::EvalResult result;
    if (!expression || expression->isValueDependent() ||
        !expression->EvaluateAsRValue(result, context_of(cursor)) || result.HasSideEffects)
        return describe_value(nullptr, cursor);
    return keep_value(std::move(result.Val), cursor);
}

Folded folded_source_location(CXCursor node, CXCursor use) {
    return keep_value(
        as_stmt<SourceLocExpr>(node)->EvaluateInContext(context_of(node), as_stmt<Expr>(use)),
        node);
}

Folded folded_part(const Folded *whole, unsigned index) {
    const auto *value = static_cast<const APValue *>(whole->value);
    const bool is_early = index < whole->count;
    if (value->isArray())
        value = is_early ? &value->getArrayInitializedElt(index) : &value->getArrayFiller();
    else if (value->isStruct())
        value =
            is_early ? &value->getStructBase(index) : &value->getStructField(index - whole->count);
    else
        value = &value->getUnionValue();
    return describe_value(value, whole->source);
}

CXType node_type(CXCursor cursor) {
    if (const auto *expression = as_stmt<Expr>(cursor))
        return type_of(expression->getType(), cursor);
    return type_of(as_decl<ValueDecl>(cursor)->getType(), cursor);
}

CXType type_inner(CXType pointer_reference_or_array) {
    const QualType type = as_type(pointer_reference_or_array);
    const ArrayType *array = type->getAsArrayTypeUnsafe();
    return type_of(array ? array->getElementType() : type->getPointeeType(),
                   pointer_reference_or_array.data[1]);
}

CXCursor type_typedef(CXType type) {
    const CXCursor near = {CXCursor_TypeRef, 0, {nullptr, nullptr, type.data[1]}};
    const auto *alias = as_type(type)->getAs<TypedefType>();
    return cursor_of(alias ? alias->getDecl() : nullptr, near);
}

CXType type_desugared(CXType type) {
    return type_of(as_type(type)->getAs<TypedefType>()->desugar(), type.data[1]);
}

bool type_is_char8(CXType type) { return as_type(type)->isChar8Type(); }

bool type_has_mutable_part(CXType type) {
    const CXXRecordDecl *record = as_type(type)->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return record && record->hasDefinition() && record->hasMutableFields();
}

bool type_is_local(CXType type) { return as_type(type).getAddressSpace() == LangAS::opencl_local; }

CXType function_result_type(CXCursor function) {
    return type_of(as_decl<FunctionDecl>(function)->getReturnType(), function);
}

CXCursor decl_named(CXCursor scope, const char *name) {
    const auto found =
        cast<DeclContext>(as_decl(scope))->lookup(&context_of(scope).Idents.get(name));
    return cursor_of(found.empty() ? nullptr : found.front(), scope);
}

bool decl_is_implicit(CXCursor declaration) {
    return as_decl(declaration) && as_decl(declaration)->isImplicit();
}

bool decl_is_variable(CXCursor declaration) { return as_decl<VarDecl>(declaration); }

bool decl_is_deduced(CXCursor declaration) {
    const auto *value = as_decl<ValueDecl>(declaration);
    return value && value->getType()->getContainedDeducedType();
}

bool decl_is_constexpr(CXCursor variable) { return as_decl<VarDecl>(variable)->isConstexpr(); }

bool decl_needs_address(CXCursor variable) { return as_decl<VarDecl>(variable)->isUsed(false); }

bool decl_is_named_result(CXCursor variable) {
    return as_decl<VarDecl>(variable)->isNRVOVariable();
}

CXCursor decl_initializer(CXCursor declaration) {
    if (const auto *binding = as_decl<BindingDecl>(declaration))
        return cursor_of(binding->getBinding(), declaration);
    const auto *variable = as_decl<VarDecl>(declaration);
    return cursor_of(variable ? variable->getAnyInitializer() : nullptr, declaration);
}

CXCursor decl_holder(CXCursor variable, unsigned index) {
    const auto *whole = as_decl<DecompositionDecl>(variable);
    const bool has_it = whole && index < whole->bindings().size();
    return cursor_of(has_it ? whole->bindings()[index]->getHoldingVar() : nullptr, variable);
}

CXCursor decl_array_bound(CXCursor declaration, unsigned depth) {
    const TypeSourceInfo *written = as_decl<DeclaratorDecl>(declaration)->getTypeSourceInfo();
    const auto as_array = [](TypeLoc type) {
        return type.getUnqualifiedLoc().getAsAdjusted<ArrayTypeLoc>();
    };
    ArrayTypeLoc array = written ? as_array(written->getTypeLoc()) : ArrayTypeLoc();
    for (; array && depth > 0; depth--)
        array = as_array(array.getElementLoc());
    return cursor_of(array ? array.getSizeExpr() : nullptr, declaration);
}

int64_t decl_alignment(CXCursor declaration) { return as_decl(declaration)->getMaxAlignment() / 8; }

bool decl_has_annotation(CXCursor declaration, const char *text) {
    return as_decl(declaration) &&
           llvm::any_of(as_decl(declaration)->specific_attrs<AnnotateAttr>(),
                        [&](const AnnotateAttr *note) { return note->getAnnotation() == text; });
}

char *decl_mangled_name(CXCursor declaration) {
    const auto *named = as_decl<NamedDecl>(declaration);
    if (!named || named->isTemplated() || named->isInvalidDecl())
        return strdup("");
    ASTContext &context = context_of(declaration);
    const auto *variable = dyn_cast<VarDecl>(named);
    if (isa<FunctionDecl>(named) || (variable && variable->hasGlobalStorage()))
        return strdup(ASTNameGenerator(context).getName(named).c_str());
    if (!isa<TagDecl>(named))
        return decl_mangled_name(cursor_of(cast<Decl>(named->getDeclContext()), declaration));
    std::string text;
    llvm::raw_string_ostream stream(text);
    std::unique_ptr<MangleContext>(context.createMangleContext())
        ->mangleCanonicalTypeName(context.getCanonicalTagType(cast<TagDecl>(named)), stream);
    return strdup(text.c_str());
}

unsigned field_index(CXCursor field) { return as_decl<FieldDecl>(field)->getFieldIndex(); }

bool field_takes_no_room(CXCursor field) {
    return as_decl<FieldDecl>(field)->isZeroSize(context_of(field));
}

CXCursor field_captured(CXCursor field) {
    const auto *closure = cast<CXXRecordDecl>(as_decl<FieldDecl>(field)->getParent());
    const LambdaCapture *capture = closure->getCapture(field_index(field));
    return cursor_of(capture->capturesVariable() ? capture->getCapturedVar() : nullptr, field);
}

ClassFacts class_facts(CXCursor definition) {
    const auto *record = as_decl<CXXRecordDecl>(definition);
    if (!record) // A struct of C.
        return {clang_getNullCursor(), INT64_MAX, false, true, false, false, false, false};
    return {cursor_of(record->getDestructor(), definition),
            context_of(definition).getASTRecordLayout(record).getDataSize().getQuantity(),
            record->isLambda(),
            record->isAggregate(),
            record->isEmpty(),
            record->isPolymorphic(),
            record->hasNonTrivialDestructor(),
            !record->canPassInRegisters() || record->hasNonTrivialDestructor()};
}

static const FunctionDecl *invoked_by(const CXXMethodDecl *invoker) {
    if (!invoker || !invoker->isLambdaStaticInvoker())
        return nullptr;
    const CXXMethodDecl *call = invoker->getParent()->getLambdaCallOperator();
    FunctionTemplateDecl *generic = call->getDescribedFunctionTemplate();
    void *place = nullptr;
    return generic ? generic->findSpecialization(
                         invoker->getTemplateSpecializationArgs()->asArray(), place)
                   : call;
}

FunctionFacts function_facts(CXCursor function) {
    const auto *declaration = as_decl<FunctionDecl>(function);
    const auto *destructor = as_decl<CXXDestructorDecl>(function);
    const auto *bounds = declaration->getAttr<CUDALaunchBoundsAttr>();
    return {cursor_of(declaration->getBody(), function),
            cursor_of(invoked_by(as_decl<CXXMethodDecl>(function)), function),
            cursor_of(destructor ? destructor->getOperatorDelete() : nullptr, function),
            bounds ? count_of(bounds->getMaxThreads(), function) : 0,
            bounds ? count_of(bounds->getMinBlocks(), function) : 0,
            declaration->isTrivial(),
            declaration->hasAttr<AlwaysInlineAttr>(),
            declaration->hasAttr<NoInlineAttr>(),
            declaration->isNoReturn()};
}

char *decl_template_arguments(CXCursor declaration) {
    const auto *function = as_decl<FunctionDecl>(declaration);
    const auto *variable = as_decl<VarTemplateSpecializationDecl>(declaration);
    const TemplateDecl *pattern = function ? function->getPrimaryTemplate() : nullptr;
    pattern = variable ? variable->getSpecializedTemplate() : pattern;
    const PrintingPolicy &policy = context_of(declaration).getPrintingPolicy();
    std::string text;
    llvm::raw_string_ostream stream(text);
    for (unsigned i = 0; pattern && i < pattern->getTemplateParameters()->size(); i++)
        (variable ? variable->getTemplateArgs() : *function->getTemplateSpecializationArgs())[i]
            .print(policy, stream << (i ? ", " : "<"),
                   TemplateParameterList::shouldIncludeTypeForArgument(
                       policy, pattern->getTemplateParameters(), i));
    return strdup((text.empty() ? text : text + ">").c_str());
}

char *decl_template_bindings(CXCursor declaration) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    for (auto *scope = dyn_cast_or_null<DeclContext>(as_decl<Decl>(declaration)); scope;
         scope = scope->getParent()) {
        const auto *function = dyn_cast<FunctionDecl>(scope);
        const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(scope);
        const TemplateDecl *pattern = function ? function->getPrimaryTemplate() : nullptr;
        pattern = record ? record->getSpecializedTemplate() : pattern;
        for (unsigned i = 0; pattern && i < pattern->getTemplateParameters()->size(); i++) {
            const TemplateArgument &argument =
                (record ? &record->getTemplateArgs() : function->getTemplateSpecializationArgs())
                    ->get(i);
            stream << pattern->getTemplateParameters()->getParam(i)->getName();
            if (argument.getKind() == TemplateArgument::Pack)
                stream << "_count\n" << argument.pack_size();
            else
                argument.print(context_of(declaration).getPrintingPolicy(), stream << "\n", false);
            stream << "\n";
        }
    }
    return strdup(text.c_str());
}

Initializer constructor_initializer(CXCursor constructor, unsigned index) {
    const auto *declaration = as_decl<CXXConstructorDecl>(constructor);
    if (index >= declaration->getNumCtorInitializers())
        return {clang_getNullCursor(), clang_getNullCursor(), type_of(QualType(), constructor)};
    const CXXCtorInitializer *step = declaration->init_begin()[index];
    const TypeSourceInfo *written = step->getTypeSourceInfo();
    return {cursor_of(step->getInit(), constructor), cursor_of(step->getAnyMember(), constructor),
            type_of(written ? written->getType() : QualType(), constructor)};
}
