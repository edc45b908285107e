// Translates a prepared unit into LLVM IR, one instruction for each.
#include "codegen/llvm/llvm.h"

#include <stdlib.h>

typedef struct {
    const lir_unit_t *unit;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMDIBuilderRef debug;
    LLVMMetadataRef file;
    LLVMTypeRef pointer, i8, i32, i64;
    LLVMValueRef *imports, *functions;
    LLVMMetadataRef alias_types[LIR_ALIAS_COUNT];
    LLVMValueRef alias_tags[LIR_ALIAS_COUNT];

    // The function being translated.
    const lir_function_t *function;
    LLVMValueRef target;
    LLVMMetadataRef scope;
    LLVMValueRef *values;
    LLVMBasicBlockRef *blocks;
} translator_t;

// LLVM's `memory` attribute has two bits, read and write, for each kind of location.
enum {
    MEMORY_READ_ALL = 0x555 & (LLVM_VERSION_MAJOR >= 22   ? 0xfff
                               : LLVM_VERSION_MAJOR >= 21 ? 0xff
                                                          : 0x3f),
    MEMORY_PRIVATE_STATE = 3 << 2,
};

static LLVMTypeRef type_of(const translator_t *t, lir_type_t type)
{
    switch (type) {
    case LIR_VOID: return LLVMVoidTypeInContext(t->context);
    case LIR_F16: return LLVMHalfTypeInContext(t->context);
    case LIR_F32: return LLVMFloatTypeInContext(t->context);
    case LIR_F64: return LLVMDoubleTypeInContext(t->context);
    case LIR_PTR:
    case LIR_REF: return t->pointer;
    default: return LLVMIntTypeInContext(t->context, type);
    }
}

static LLVMTypeRef result_type_of(const translator_t *t, const uint32_t *types, uint32_t count)
{
    if (count <= 1)
        return type_of(t, count == 0 ? LIR_VOID : (lir_type_t)types[0]);
    LLVMTypeRef fields[count];
    for (uint32_t i = 0; i < count; i++)
        fields[i] = type_of(t, (lir_type_t)types[i]);
    return LLVMStructTypeInContext(t->context, fields, count, false);
}

static LLVMAttributeRef attribute(const translator_t *t, const char *name, uint64_t value)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    return LLVMCreateEnumAttribute(t->context, kind, value);
}

static void mark_function(const translator_t *t, LLVMValueRef function, const char *name)
{
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute(t, name, 0));
}

static void configure_function(const translator_t *t, LLVMValueRef function, const char *key,
                               const char *value)
{
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            LLVMCreateStringAttribute(t->context, key, (unsigned)strlen(key), value,
                                                      (unsigned)strlen(value)));
}

static void mark_call(const translator_t *t, LLVMValueRef call, const char *name, uint64_t value)
{
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, attribute(t, name, value));
}

static LLVMMetadataRef number_node(LLVMTypeRef type, uint64_t number)
{
    return LLVMValueAsMetadata(LLVMConstInt(type, number, false));
}

static LLVMMetadataRef text_node(const translator_t *t, const char *text)
{
    return LLVMMDStringInContext2(t->context, text, strlen(text));
}

static void annotate(const translator_t *t, LLVMValueRef instruction, const char *kind,
                     LLVMMetadataRef *parts, size_t count)
{
    LLVMMetadataRef node = LLVMMDNodeInContext2(t->context, parts, count);
    LLVMSetMetadata(instruction, llvm_metadata_kind(t->context, kind),
                    LLVMMetadataAsValue(t->context, node));
}

static LLVMMetadataRef alias_type(translator_t *t, uint32_t class)
{
    if (t->alias_types[class])
        return t->alias_types[class];
    char name[24];
    snprintf(name, sizeof name, "class%u", class);
    LLVMMetadataRef parts[] = {text_node(t, name), NULL, number_node(t->i64, 0)};
    if (class != LIR_ALIAS_ANY)
        parts[1] = alias_type(t, class > LIR_ALIAS_DATA ? LIR_ALIAS_DATA : LIR_ALIAS_ANY);
    return t->alias_types[class] =
               LLVMMDNodeInContext2(t->context, parts, class == LIR_ALIAS_ANY ? 1 : 3);
}

static void set_alias_class(translator_t *t, LLVMValueRef access, uint32_t class)
{
    if (class == LIR_ALIAS_ANY || t->unit->level == 0)
        return;
    if (!t->alias_tags[class]) {
        LLVMMetadataRef type = alias_type(t, class);
        LLVMMetadataRef parts[] = {type, type, number_node(t->i64, 0)};
        t->alias_tags[class] =
            LLVMMetadataAsValue(t->context, LLVMMDNodeInContext2(t->context, parts, 3));
    }
    LLVMSetMetadata(access, llvm_metadata_kind(t->context, "tbaa"), t->alias_tags[class]);
}

static LLVMValueRef import_of(translator_t *t, uint32_t index, LLVMTypeRef signature)
{
    if (t->imports[index])
        return t->imports[index];
    const lir_import_t *import = &t->unit->imports.items[index];
    char name[128];
    snprintf(name, sizeof name, "%c%u %s", LIR_IMPORT_PREFIX, index,
             t->unit->text.items + import->name);
    if (import->is_function) {
        LLVMValueRef function = LLVMGetNamedFunction(t->module, name);
        if (!signature)
            signature = LLVMFunctionType(type_of(t, LIR_VOID), NULL, 0, false);
        return t->imports[index] =
                   function ? function : LLVMAddFunction(t->module, name, signature);
    }
    LLVMValueRef global = LLVMGetNamedGlobal(t->module, name);
    if (!global) {
        global = LLVMAddGlobal(t->module, LLVMArrayType2(t->i8, import->size + 1), name);
        LLVMSetAlignment(global, import->size > 0 ? 8 : 1);
    }
    return t->imports[index] = global;
}

static LLVMValueRef constant_of(const translator_t *t, const lir_instruction_t *constant)
{
    uint64_t bits = (uint64_t)lir_constant_bits(constant);
    LLVMTypeRef type = type_of(t, constant->type);
    if (bits == 0)
        return LLVMConstNull(type);
    uint32_t width = constant->type == LIR_I1 ? 1 : 8 * lir_size_of(constant->type);
    if (width < 64)
        bits &= (UINT64_C(1) << width) - 1;
    LLVMValueRef integer = LLVMConstInt(LLVMIntTypeInContext(t->context, width), bits, width > 64);
    if (lir_is_pointer(constant->type))
        return LLVMConstIntToPtr(integer, type);
    return lir_is_float(constant->type) ? LLVMConstBitCast(integer, type) : integer;
}

static LLVMValueRef stack_area(const translator_t *t, uint32_t size)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(t->context);
    LLVMPositionBuilder(builder, t->blocks[0], LLVMGetFirstInstruction(t->blocks[0]));
    LLVMValueRef area = LLVMBuildAlloca(builder, LLVMArrayType2(t->i8, size), "");
    LLVMSetAlignment(area, size > 8 ? 16 : 8);
    LLVMDisposeBuilder(builder);
    return area;
}

// Floating values are made at their first use.
static LLVMValueRef value_of(translator_t *t, lir_value_t value)
{
    if (t->values[value])
        return t->values[value];
    const lir_instruction_t *source = lir_at(t->function, value);
    LLVMValueRef made = NULL;
    switch (source->op) {
    case LIR_CONSTANT: made = constant_of(t, source); break;
    case LIR_UNDEF: made = LLVMGetUndef(type_of(t, source->type)); break;
    case LIR_PARAMETER: made = LLVMGetParam(t->target, source->a); break;
    case LIR_IMPORT: made = import_of(t, source->a, NULL); break;
    case LIR_FUNCTION: made = t->functions[source->a]; break;
    case LIR_STACK: made = stack_area(t, source->a); break;
    default:
        fprintf(stderr, "joule: %s uses v%u before defining it\n",
                t->unit->text.items + t->function->name, value);
        abort();
    }
    return t->values[value] = made;
}

static LLVMValueRef call_intrinsic(translator_t *t, const char *name, LLVMValueRef *arguments,
                                   unsigned count)
{
    LLVMTypeRef type = LLVMTypeOf(arguments[0]);
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(t->module, id, &type, 1);
    return LLVMBuildCall2(t->builder, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
}

static LLVMValueRef with_flags(LLVMValueRef made, const lir_instruction_t *source)
{
    if (source->flags == 0 || !LLVMIsAInstruction(made))
        return made;
    if (source->flags & LIR_NO_SIGNED_WRAP)
        LLVMSetNSW(made, true);
    // Fast math never assumes values away: LLVM would turn a NaN into undefined behaviour.
    if (source->flags & LIR_FAST_MATH)
        LLVMSetFastMathFlags(made, LLVMFastMathAll & ~(LLVMFastMathNoNaNs | LLVMFastMathNoInfs));
    else if (source->flags & LIR_REASSOCIATE)
        LLVMSetFastMathFlags(made, LLVMFastMathAllowReassoc | LLVMFastMathAllowContract);
    return made;
}

static LLVMValueRef address_of(translator_t *t, const lir_instruction_t *access)
{
    LLVMValueRef base = value_of(t, access->a);
    if (access->c == 0)
        return base;
    int64_t distance = (int32_t)access->c;
    LLVMValueRef offset = LLVMConstInt(t->i64, (uint64_t)distance, true);
    if (distance < 0) // A header lies outside what LLVM takes to be the object.
        return LLVMBuildGEP2(t->builder, t->i8, base, &offset, 1, "");
    return LLVMBuildInBoundsGEP2(t->builder, t->i8, base, &offset, 1, "");
}

static LLVMAtomicOrdering ordering_of(const lir_instruction_t *access)
{
    if (access->flags & LIR_SEQUENTIAL)
        return LLVMAtomicOrderingSequentiallyConsistent;
    if (access->flags & LIR_ACQUIRE_RELEASE) {
        if (access->op == LIR_LOAD)
            return LLVMAtomicOrderingAcquire;
        return access->op == LIR_STORE ? LLVMAtomicOrderingRelease
                                       : LLVMAtomicOrderingAcquireRelease;
    }
    return access->flags & LIR_MONOTONIC ? LLVMAtomicOrderingMonotonic
                                         : LLVMAtomicOrderingNotAtomic;
}

static LLVMValueRef describe_access(translator_t *t, LLVMValueRef made,
                                    const lir_instruction_t *access, lir_type_t type)
{
    uint32_t size = lir_size_of(type);
    bool aligned = !(access->flags & LIR_UNALIGNED) && (size & (size - 1)) == 0;
    LLVMSetAlignment(made, !aligned ? 1 : size > 8 ? 8 : size);
    LLVMSetVolatile(made, (access->flags & LIR_VOLATILE) != 0);
    LLVMSetOrdering(made, ordering_of(access));
    set_alias_class(t, made, access->d);
    return made;
}

static void bound_range(const translator_t *t, LLVMValueRef load, uint64_t limit)
{
    LLVMTypeRef type = LLVMTypeOf(load);
    annotate(t, load, "range", (LLVMMetadataRef[]){number_node(type, 0), number_node(type, limit)},
             2);
}

static LLVMValueRef translate_load(translator_t *t, const lir_instruction_t *load)
{
    LLVMValueRef made = LLVMBuildLoad2(t->builder, type_of(t, load->type), address_of(t, load), "");
    describe_access(t, made, load, load->type);
    if (t->unit->level == 0)
        return made;
    if (load->flags & LIR_INVARIANT)
        annotate(t, made, "invariant.load", NULL, 0);
    if (load->flags & LIR_IS_LENGTH)
        bound_range(t, made, INT64_MAX);
    if (load->flags & LIR_NOT_NULL)
        annotate(t, made, "nonnull", NULL, 0);
    if (load->b != 0) {
        annotate(t, made,
                 load->flags & LIR_NOT_NULL ? "dereferenceable" : "dereferenceable_or_null",
                 (LLVMMetadataRef[]){number_node(t->i64, load->b)}, 1);
        annotate(t, made, "align", (LLVMMetadataRef[]){number_node(t->i64, 8)}, 1);
    }
    return made;
}

static void describe_call(translator_t *t, LLVMValueRef call, uint16_t flags)
{
    mark_call(t, call, "nounwind", 0);
    if (flags & LIR_SAFEPOINT)
        mark_call(t, call, "nomerge", 0); // A merged call has no line in a backtrace.
    if (flags & LIR_NO_RETURN) {
        mark_call(t, call, "noreturn", 0);
        mark_call(t, call, "cold", 0);
    }
    if (flags & LIR_RETURNS_TWICE)
        mark_call(t, call, "returns_twice", 0);
    if (flags & (LIR_NO_MEMORY | LIR_READS_MEMORY | LIR_KEEPS_HEAP | LIR_ALLOCATES)) {
        mark_call(t, call, "willreturn", 0);
        mark_call(t, call, "nofree", 0);
        mark_call(t, call, "memory",
                  flags & LIR_NO_MEMORY      ? 0
                  : flags & LIR_READS_MEMORY ? MEMORY_READ_ALL
                  : flags & LIR_ALLOCATES    ? MEMORY_PRIVATE_STATE
                                             : MEMORY_READ_ALL | MEMORY_PRIVATE_STATE);
    }
    // The collector reads the roots. Fast instruction selection would drop such a call if its
    // result were unused, although it may throw.
    if (flags & LIR_REPEATABLE && t->unit->level >= 2)
        mark_call(t, call, "memory", MEMORY_READ_ALL);
    if (flags & LIR_ALLOCATES)
        LLVMAddCallSiteAttribute(call, LLVMAttributeReturnIndex, attribute(t, "nonnull", 0));
    if (flags & LIR_IS_POLL) {
        mark_call(t, call, "cold", 0);
        LLVMSetInstructionCallConv(call, LLVMPreserveAllCallConv);
    }
}

static LLVMValueRef translate_call(translator_t *t, const lir_instruction_t *call)
{
    const uint32_t *operands = t->function->operands.items + call->b;
    LLVMValueRef arguments[call->c + 1];
    LLVMTypeRef types[call->c + 1];
    for (uint32_t i = 0; i < call->c; i++) {
        arguments[i] = value_of(t, operands[i]);
        types[i] = LLVMTypeOf(arguments[i]);
    }
    LLVMTypeRef signature = LLVMFunctionType(result_type_of(t, operands + call->c, call->d), types,
                                             call->c, (call->flags & LIR_VARIADIC) != 0);
    const lir_instruction_t *callee = lir_at(t->function, call->a);
    LLVMValueRef target =
        callee->op == LIR_IMPORT ? import_of(t, callee->a, signature) : value_of(t, call->a);
    if (call->flags & LIR_IS_POLL)
        LLVMSetFunctionCallConv(target, LLVMPreserveAllCallConv);
    LLVMValueRef made = LLVMBuildCall2(t->builder, signature, target, arguments, call->c, "");
    describe_call(t, made, call->flags);
    return made;
}

static LLVMValueRef translate_return(translator_t *t, const lir_instruction_t *source)
{
    if (source->c == 0)
        return LLVMBuildRetVoid(t->builder);
    LLVMValueRef results[source->c];
    for (uint32_t i = 0; i < source->c; i++)
        results[i] = value_of(t, t->function->operands.items[source->b + i]);
    return source->c == 1 ? LLVMBuildRet(t->builder, results[0])
                          : LLVMBuildAggregateRet(t->builder, results, source->c);
}

static void weigh_branch(const translator_t *t, LLVMValueRef branch, bool likely)
{
    LLVMMetadataRef often = number_node(t->i32, 2000), seldom = number_node(t->i32, 1);
    annotate(t, branch, "prof",
             (LLVMMetadataRef[]){text_node(t, "branch_weights"), likely ? often : seldom,
                                 likely ? seldom : often},
             3);
}

static LLVMValueRef translate_sink(translator_t *t, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMValueRef store = LLVMBuildStore(t->builder, value,
                                        stack_area(t, LLVMGetTypeKind(type) == LLVMIntegerTypeKind
                                                          ? LLVMGetIntTypeWidth(type) / 8 + 16
                                                          : 16));
    LLVMSetVolatile(store, true);
    return store;
}

static LLVMValueRef translate_special(translator_t *t, const lir_instruction_t *source,
                                      LLVMValueRef *in, const lir_block_t *block)
{
    LLVMBuilderRef builder = t->builder;
    switch (source->op) {
    case LIR_FNEG: return with_flags(LLVMBuildFNeg(builder, in[0], ""), source);
    case LIR_FREEZE: return LLVMBuildFreeze(builder, in[0], "");
    case LIR_COPY:
    case LIR_KEEP: return in[0];
    case LIR_SINK: return translate_sink(t, in[0]);
    case LIR_SELECT: return LLVMBuildSelect(builder, in[0], in[1], in[2], "");
    case LIR_ELEMENT: {
        LLVMTypeRef element = source->c == 1 ? t->i8 : LLVMArrayType2(t->i8, source->c);
        return source->flags & LIR_IN_BOUNDS
                   ? LLVMBuildInBoundsGEP2(builder, element, in[0], &in[1], 1, "")
                   : LLVMBuildGEP2(builder, element, in[0], &in[1], 1, "");
    }
    case LIR_PHI: return LLVMBuildPhi(builder, type_of(t, source->type), "");
    case LIR_RESULT: return LLVMBuildExtractValue(builder, in[0], source->b, "");
    case LIR_LOAD: return translate_load(t, source);
    case LIR_STORE:
        return describe_access(t, LLVMBuildStore(builder, in[1], address_of(t, source)), source,
                               lir_at(t->function, source->b)->type);
    case LIR_EXCHANGE:
    case LIR_FETCH_ADD:
        return LLVMBuildAtomicRMW(
            builder, source->op == LIR_EXCHANGE ? LLVMAtomicRMWBinOpXchg : LLVMAtomicRMWBinOpAdd,
            address_of(t, source), in[1], ordering_of(source), false);
    case LIR_COMPARE_SWAP: {
        LLVMAtomicOrdering order = LLVMAtomicOrderingSequentiallyConsistent;
        return LLVMBuildExtractValue(
            builder, LLVMBuildAtomicCmpXchg(builder, in[0], in[1], in[2], order, order, false), 0,
            "");
    }
    case LIR_FENCE: return LLVMBuildFence(builder, ordering_of(source), false, "");
    case LIR_MOVE:
    case LIR_FILL: {
        LLVMValueRef made = source->op == LIR_MOVE
                                ? LLVMBuildMemMove(builder, in[0], 1, in[1], 1, in[2])
                                : LLVMBuildMemSet(builder, in[0], in[1], in[2], 1);
        if (source->flags & LIR_VOLATILE)
            LLVMSetOperand(made, 3, LLVMConstInt(type_of(t, LIR_I1), 1, false));
        set_alias_class(t, made, source->d);
        return made;
    }
    case LIR_JUMP: return LLVMBuildBr(builder, t->blocks[block->successors[0]]);
    case LIR_BRANCH: {
        LLVMValueRef branch = LLVMBuildCondBr(builder, in[0], t->blocks[block->successors[0]],
                                              t->blocks[block->successors[1]]);
        if (source->flags != 0)
            weigh_branch(t, branch, source->flags & LIR_LIKELY);
        return branch;
    }
    case LIR_RETURN: return translate_return(t, source);
    case LIR_UNREACHABLE: return LLVMBuildUnreachable(builder);
    default: abort(); // lir_prepare leaves no other.
    }
}

typedef enum { BINARY, ICOMPARE, FCOMPARE, CAST, MATH, COUNT, OVERFLOW, SPECIAL } form_t;

typedef struct {
    form_t form;
    int code;
    const char *intrinsic;
} recipe_t;

#define RECIPE_BINARY(llvm) \
    {                       \
        BINARY, llvm, NULL  \
    }
#define RECIPE_ICOMPARE(llvm) \
    {                         \
        ICOMPARE, llvm, NULL  \
    }
#define RECIPE_FCOMPARE(llvm) \
    {                         \
        FCOMPARE, llvm, NULL  \
    }
#define RECIPE_CAST(llvm) \
    {                     \
        CAST, llvm, NULL  \
    }
#define RECIPE_MATH(llvm) \
    {                     \
        MATH, 0, llvm     \
    }
#define RECIPE_COUNT(llvm) \
    {                      \
        COUNT, 0, llvm     \
    }
#define RECIPE_OVERFLOW(llvm) \
    {                         \
        OVERFLOW, 0, llvm     \
    }
#define RECIPE_FLOATING(llvm) \
    {                         \
        SPECIAL, 0, NULL      \
    }
#define RECIPE_PURE RECIPE_FLOATING
#define RECIPE_EFFECT RECIPE_FLOATING
#define RECIPE_TERMINATOR RECIPE_FLOATING
#define AS_RECIPE(name, values, form, llvm) RECIPE_##form(llvm),
static const recipe_t recipes[] = {LIR_OP_TABLE(AS_RECIPE)};
#undef AS_RECIPE

static LLVMValueRef translate_instruction(translator_t *t, const lir_instruction_t *source,
                                          const lir_block_t *block)
{
    if (source->op == LIR_CALL)
        return translate_call(t, source);
    LLVMValueRef in[3] = {NULL};
    uint32_t count = lir_value_count(source->op);
    for (uint32_t i = 0; i < count; i++)
        in[i] = value_of(t, source->words[i]);

    const recipe_t *recipe = &recipes[source->op];
    LLVMBuilderRef builder = t->builder;
    switch (recipe->form) {
    case BINARY: return with_flags(LLVMBuildBinOp(builder, recipe->code, in[0], in[1], ""), source);
    case ICOMPARE: return LLVMBuildICmp(builder, recipe->code, in[0], in[1], "");
    case FCOMPARE:
        return with_flags(LLVMBuildFCmp(builder, recipe->code, in[0], in[1], ""), source);
    case CAST: return LLVMBuildCast(builder, recipe->code, in[0], type_of(t, source->type), "");
    case MATH: {
        // The vectorizer knows a fused reduction only in the form that allows splitting it.
        bool splits = source->op == LIR_FMA && (source->flags & LIR_REASSOCIATE);
        return with_flags(call_intrinsic(t, splits ? "llvm.fmuladd" : recipe->intrinsic, in, count),
                          source);
    }
    case COUNT:
        in[1] = LLVMConstNull(type_of(t, LIR_I1)); // Zero has a count too.
        return call_intrinsic(t, recipe->intrinsic, in, 2);
    case OVERFLOW:
        return LLVMBuildExtractValue(builder, call_intrinsic(t, recipe->intrinsic, in, 2), 1, "");
    default: return translate_special(t, source, in, block);
    }
}

static void translate_block(translator_t *t, lir_label_t label)
{
    LLVMPositionBuilderAtEnd(t->builder, t->blocks[label]);
    uint32_t location = UINT32_MAX;
    LIR_FOR_EACH_VALUE (t->function, label, value) {
        const lir_instruction_t *source = lir_at(t->function, value);
        if (source->location != location) {
            location = source->location;
            LLVMSetCurrentDebugLocation2(t->builder, LLVMDIBuilderCreateDebugLocation(
                                                         t->context, location, 0, t->scope, NULL));
        }
        t->values[value] = translate_instruction(t, source, lir_block_at(t->function, label));
    }
}

static void connect_phis(translator_t *t, lir_label_t label)
{
    LIR_FOR_EACH_VALUE (t->function, label, phi) {
        if (lir_at(t->function, phi)->op != LIR_PHI)
            return;
        LIR_FOR_EACH_EDGE (t->function, phi, edge) {
            LLVMValueRef input = value_of(t, edge->value);
            LLVMAddIncoming(t->values[phi], &input, &t->blocks[edge->from], 1);
        }
    }
}

static void translate_function(translator_t *t, uint32_t index)
{
    const lir_function_t *function = t->function = t->unit->functions.items[index];
    t->target = t->functions[index];
    t->values = calloc(function->instructions.count, sizeof(LLVMValueRef));
    t->blocks = calloc(function->blocks.count, sizeof(LLVMBasicBlockRef));
    LLVMMetadataRef type = LLVMDIBuilderCreateSubroutineType(t->debug, t->file, NULL, 0, 0);
    t->scope = LLVMDIBuilderCreateFunction(t->debug, t->file, "", 0, "", 0, t->file, 0, type, false,
                                           true, 0, LLVMDIFlagZero, true);
    LLVMSetSubprogram(t->target, t->scope);

    const lir_words_t *order = &function->order;
    for (uint32_t i = 0; i < order->count; i++)
        t->blocks[order->items[i]] = LLVMAppendBasicBlockInContext(t->context, t->target, "");
    for (uint32_t i = 0; i < order->count; i++)
        translate_block(t, order->items[i]);
    for (uint32_t i = 0; i < order->count; i++)
        connect_phis(t, order->items[i]);
    free(t->values);
    free(t->blocks);
}

static LLVMValueRef declare_function(translator_t *t, uint32_t index)
{
    const lir_function_t *function = t->unit->functions.items[index];
    LLVMTypeRef types[function->parameter_count];
    for (uint32_t i = 0; i < function->parameter_count; i++)
        types[i] = type_of(t, lir_at(function, i + 1)->type);
    LLVMTypeRef result =
        result_type_of(t, function->result_types.items, function->result_types.count);
    char name[256];
    snprintf(name, sizeof name, "%c%u %s", LIR_FUNCTION_PREFIX, index,
             t->unit->text.items + function->name);
    LLVMValueRef made = LLVMAddFunction(
        t->module, name, LLVMFunctionType(result, types, function->parameter_count, false));

    LLVMSetVisibility(made, LLVMHiddenVisibility);
    mark_function(t, made, "nounwind");
    mark_function(t, made, "noinline");
    if (function->is_plain && t->unit->level > 0)
        mark_function(t, made, "optnone");
    configure_function(t, made, "frame-pointer", "all");
    configure_function(t, made, "probe-stack", "inline-asm");
    if (function->has_late_polls)
        configure_function(t, made, LLVM_LATE_POLL_ATTRIBUTE, "");
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const lir_instruction_t *parameter = lir_at(function, i + 1);
        if (parameter->flags & LIR_NOT_NULL)
            LLVMAddAttributeAtIndex(made, i + 1, attribute(t, "nonnull", 0));
        if (parameter->d != 0) {
            LLVMAddAttributeAtIndex(made, i + 1, attribute(t, "dereferenceable", parameter->d));
            LLVMAddAttributeAtIndex(made, i + 1, attribute(t, "align", 8));
        }
    }
    return made;
}

static translator_t translator_new(LLVMModuleRef module, const lir_unit_t *unit)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    return (translator_t){
        .unit = unit,
        .context = context,
        .module = module,
        .builder = LLVMCreateBuilderInContext(context),
        .pointer = LLVMPointerTypeInContext(context, 0),
        .i8 = LLVMInt8TypeInContext(context),
        .i32 = LLVMInt32TypeInContext(context),
        .i64 = LLVMInt64TypeInContext(context),
        .imports = calloc(unit->imports.count, sizeof(LLVMValueRef)),
        .functions = calloc(unit->functions.count, sizeof(LLVMValueRef)),
    };
}

static void translator_free(translator_t *t)
{
    LLVMDisposeBuilder(t->builder);
    free(t->imports);
    free(t->functions);
}

void llvm_translate(LLVMModuleRef module, const lir_unit_t *unit)
{
    translator_t t = translator_new(module, unit);
    static const char version[] = "Debug Info Version";
    LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorWarning, version, sizeof version - 1,
                      number_node(t.i32, LLVMDebugMetadataVersion()));
    t.debug = LLVMCreateDIBuilder(module);
    t.file = LLVMDIBuilderCreateFile(t.debug, "unit", 4, "", 0);
    LLVMDIBuilderCreateCompileUnit(t.debug, LLVMDWARFSourceLanguageJulia, t.file, "", 0, true, "",
                                   0, 0, "", 0, LLVMDWARFEmissionLineTablesOnly, 0, false, false,
                                   "", 0, "", 0);
    for (uint32_t i = 0; i < unit->functions.count; i++)
        t.functions[i] = declare_function(&t, i);
    for (uint32_t i = 0; i < unit->functions.count; i++)
        translate_function(&t, i);
    LLVMDIBuilderFinalize(t.debug);
    LLVMDisposeDIBuilder(t.debug);
    translator_free(&t);
}

LLVMValueRef llvm_define_late_poll(LLVMModuleRef module, const lir_unit_t *unit)
{
    translator_t t = translator_new(module, unit);
    LLVMTypeRef signature = LLVMFunctionType(type_of(&t, LIR_VOID), &t.pointer, 1, false);
    LLVMValueRef poll = LLVMAddFunction(module, LLVM_LATE_POLL_FUNCTION, signature);
    LLVMSetLinkage(poll, LLVMInternalLinkage);
    mark_function(&t, poll, "alwaysinline");
    mark_function(&t, poll, "nounwind");
    LLVMBasicBlockRef entry = LLVMAppendBasicBlockInContext(t.context, poll, "");
    LLVMBasicBlockRef slow = LLVMAppendBasicBlockInContext(t.context, poll, "");
    LLVMBasicBlockRef done = LLVMAppendBasicBlockInContext(t.context, poll, "");

    LLVMPositionBuilderAtEnd(t.builder, entry);
    LLVMValueRef task = LLVMGetParam(poll, 0);
    LLVMValueRef offset = LLVMConstInt(t.i64, unit->thread_offset, false);
    LLVMValueRef thread = LLVMBuildLoad2(
        t.builder, t.pointer, LLVMBuildInBoundsGEP2(t.builder, t.i8, task, &offset, 1, ""), "");
    LLVMValueRef flag = LLVMBuildLoad2(t.builder, t.i32, thread, "");
    LLVMSetVolatile(flag, true);
    LLVMValueRef raised = LLVMBuildIsNotNull(t.builder, flag, "");
    weigh_branch(&t, LLVMBuildCondBr(t.builder, raised, slow, done), false);

    LLVMPositionBuilderAtEnd(t.builder, slow);
    LLVMValueRef stop = import_of(&t, LIR_IMPORT_POLL, signature);
    LLVMSetFunctionCallConv(stop, LLVMPreserveAllCallConv);
    describe_call(&t, LLVMBuildCall2(t.builder, signature, stop, &task, 1, ""),
                  LIR_IS_POLL | LIR_KEEPS_HEAP);
    LLVMBuildBr(t.builder, done);

    LLVMPositionBuilderAtEnd(t.builder, done);
    LLVMBuildRetVoid(t.builder);
    translator_free(&t);
    return poll;
}
