// `ccall` as a direct call, by the System V rules for x86-64.
//
// The rules are applied here, so that a backend sees only scalars: first those for the integer
// registers, then those for the vector registers, and then, once the integer registers have been
// used up with padding, the words that go on the stack.
#include "codegen/gen.h"

#include "runtime/errors.h"
#include "runtime/foreign_types.h"

enum { INTEGER_REGISTERS = 6, FLOAT_REGISTERS = 8, WORD = 8 };

typedef struct {
    lir_words_t integers, floats, stack;
} placement_t;

// C functions that cannot reach a safepoint, by what they do to memory.
static const struct {
    uint16_t flags;
    const char *names;
} leaf_functions[] = {
    {LIR_NO_MEMORY,
     " sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log"
     " log2 log10 log1p pow cbrt hypot fmod remainder ldexp scalbn erf erfc tgamma sinf cosf tanf"
     " asinf acosf atanf atan2f sinhf coshf tanhf asinhf acoshf atanhf expf exp2f exp10f expm1f"
     " logf log2f log10f log1pf powf cbrtf hypotf fmodf remainderf ldexpf scalbnf"
     " utf8proc_category utf8proc_charwidth utf8proc_tolower utf8proc_toupper utf8proc_totitle"
     " utf8proc_islower utf8proc_isupper "},
    {LIR_READS_MEMORY, " memcmp memchr memrchr memmem strlen strcmp strncmp hash_bytes "},
    {LIR_KEEPS_REFS, " memcpy memmove memset sincos sincosf frexp frexpf modf modff "},
    {0, " jl_pchar_to_string jl_cstr_to_string jl_symbol_n "},
};

static uint16_t call_flags(const jl_value_t *target)
{
    if (!target || !is_symbol(target) || ((const jl_sym_t *)target)->length > 30)
        return LIR_SAFEPOINT;
    char word[34];
    snprintf(word, sizeof word, " %.30s ", ((const jl_sym_t *)target)->name);
    for (size_t i = 0; i < COUNT_OF(leaf_functions); i++) {
        if (strstr(leaf_functions[i].names, word))
            return leaf_functions[i].flags;
    }
    return LIR_SAFEPOINT;
}

static void *resolve_quietly(jl_value_t *target)
{
    void *volatile address = NULL;
    JL_TRY
    {
        address = foreign_resolve(target);
    }
    JL_CATCH
    {
        // The error belongs to the moment of the call, where the C version will raise it.
    }
    return address;
}

static bool is_pointer_type(const jl_value_t *type)
{
    return type_is_named(type, jl_ref_typename) || type_is_named(type, jl_pointer_typename);
}

static bool has_union_field(const repr_t *repr)
{
    for (uint32_t i = 0; i < repr->part_count; i++) {
        if (repr->parts[i].repr->kind == REPR_UNION || has_union_field(repr->parts[i].repr))
            return true;
    }
    return false;
}

static bool can_pass(generator_t *g, jl_value_t *type)
{
    if (!foreign_is_by_value(type))
        return true;
    const repr_t *repr = repr_of(g, type);
    uint32_t size = ((jl_datatype_t *)type)->size;
    return repr->kind == REPR_FLAT && !has_union_field(repr) &&
           (repr->part_count > 0 || (size <= 16 && (size & (size - 1)) == 0));
}

// Sets a bit for each word of the value that holds something other than a float.
static unsigned integer_words(const repr_t *repr, uint32_t offset)
{
    if (repr->part_count == 0 && repr->leaf_count == 1) {
        lir_type_t type = repr->leaf_types[0];
        return lir_is_float(type) ? 0 : (type == LIR_I128 ? 3U : 1U) << offset / WORD;
    }
    unsigned words = 0;
    for (uint32_t i = 0; i < repr->part_count; i++)
        words |= integer_words(repr->parts[i].repr,
                               offset + ((jl_datatype_t *)repr->type)->layout->fields[i].offset);
    return words;
}

static uint32_t word_count(const repr_t *repr)
{
    return (((jl_datatype_t *)repr->type)->size + WORD - 1) / WORD;
}

static bool is_one_scalar(const repr_t *repr)
{
    return repr->part_count == 0 && word_count(repr) == 1;
}

static lir_place_t scratch_for(generator_t *g, const repr_t *repr)
{
    return (lir_place_t){lir_stack(g->builder, word_count(repr) * WORD), 0, LIR_ALIAS_ANY};
}

static void place_scalar(generator_t *g, placement_t *placement, lir_value_t value)
{
    bool is_float = lir_is_float(lir_type_of(g->builder, value));
    lir_words_t *registers = is_float ? &placement->floats : &placement->integers;
    if (registers->count < (is_float ? FLOAT_REGISTERS : INTEGER_REGISTERS))
        VECTOR_PUSH(g->arena, registers, value);
    else
        VECTOR_PUSH(g->arena, &placement->stack, lir_reinterpret(g->builder, LIR_I64, value));
}

static void place_by_value(generator_t *g, placement_t *placement, value_t value)
{
    lir_builder_t *b = g->builder;
    const repr_t *repr = value.repr;
    const jl_datatype_t *type = (jl_datatype_t *)repr->type;
    if (is_one_scalar(repr)) {
        lir_value_t scalar = gen_scalar(g, value);
        if (type->size < 4 && !lir_is_float(repr->leaf_types[0]))
            scalar =
                lir_cast(b, type->super == jl_signed_type ? LIR_SEXT : LIR_ZEXT, LIR_I32, scalar);
        place_scalar(g, placement, scalar);
        return;
    }
    uint32_t count = word_count(repr);
    lir_place_t scratch = scratch_for(g, repr);
    lir_zero(b, scratch, count * WORD);
    gen_store(g, repr, 0, scratch, gen_leaves(g, value, repr));
    unsigned integers = count <= 2 ? integer_words(repr, 0) : 0;
    uint32_t integer_count = (uint32_t)__builtin_popcount(integers);
    bool fits = count <= 2 && placement->integers.count + integer_count <= INTEGER_REGISTERS &&
                placement->floats.count + count - integer_count <= FLOAT_REGISTERS;
    if (!fits && type->alignment > WORD && placement->stack.count % 2 != 0)
        VECTOR_PUSH(g->arena, &placement->stack, lir_int(b, 0));
    for (uint32_t i = 0; i < count; i++) {
        lir_type_t kind = fits && !(integers >> i & 1) ? LIR_F64 : LIR_I64;
        lir_value_t word = lir_load(b, kind, lir_place_at(scratch, i * WORD));
        if (fits)
            place_scalar(g, placement, word);
        else
            VECTOR_PUSH(g->arena, &placement->stack, word);
    }
}

static void make_call(generator_t *g, placement_t *placement, lir_call_t call, lir_value_t *results)
{
    lir_words_t *all = &placement->integers;
    while (placement->stack.count > 0 && all->count < INTEGER_REGISTERS)
        VECTOR_PUSH(g->arena, all, lir_int(g->builder, 0));
    for (uint32_t i = 0; i < placement->floats.count; i++)
        VECTOR_PUSH(g->arena, all, placement->floats.items[i]);
    for (uint32_t i = 0; i < placement->stack.count; i++)
        VECTOR_PUSH(g->arena, all, placement->stack.items[i]);
    call.arguments = all->items;
    call.argument_count = all->count;
    lir_call(g->builder, &call, results);
}

static value_t call_for_value(generator_t *g, placement_t *placement, lir_call_t call,
                              const repr_t *repr, lir_place_t scratch)
{
    lir_value_t words[2] = {0};
    lir_type_t types[2] = {0};
    call.result_types = types;
    call.result_count = word_count(repr) <= 2 ? word_count(repr) : 0;
    for (uint32_t i = 0; i < call.result_count; i++)
        types[i] = integer_words(repr, 0) >> i & 1 ? LIR_I64 : LIR_F64;
    if (is_one_scalar(repr))
        types[0] = repr->leaf_types[0] == LIR_I1 ? LIR_I8 : repr->leaf_types[0];
    make_call(g, placement, call, words);
    if (is_one_scalar(repr))
        return value_scalar(g, repr->type, words[0]);
    for (uint32_t i = 0; i < call.result_count; i++)
        lir_store(g->builder, lir_place_at(scratch, i * WORD), words[i]);
    lir_value_t *leaves = leaves_new(g, repr->leaf_count);
    gen_load(g, repr, 0, scratch, false, leaves);
    return value_from_leaves(g, repr, leaves);
}

static bool arguments_fit(generator_t *g, const jl_svec_t *types, const value_t *arguments)
{
    for (size_t i = 0; i < types->length; i++) {
        jl_value_t *type = types->items[i], *given = arguments[i].type;
        bool fits = is_pointer_type(type)
                        ? is_concrete(given) && type_is_named(given, jl_pointer_typename)
                        : is_type(type) && given != jl_bottom_type && can_pass(g, type) &&
                              (jl_subtype(given, type) ||
                               (arguments[i].constant && jl_isa(arguments[i].constant, type)));
        if (!fits)
            return false;
    }
    return true;
}

static lir_value_t find_callee(generator_t *g, const builtin_call_t *call)
{
    value_t target = call->arguments[0];
    if (is_concrete(target.type) && type_is_named(target.type, jl_pointer_typename)) {
        lir_value_t address = gen_scalar(g, target);
        gen_check_defined(g, address);
        return address;
    }
    void *address = target.constant ? resolve_quietly(target.constant) : NULL;
    if (!address)
        return 0;
    return gen_function_address(
        g, address, is_symbol(target.constant) ? ((jl_sym_t *)target.constant)->name : "ccall");
}

bool gen_foreign_call(generator_t *g, builtin_call_t *call)
{
    const value_t *in = call->arguments, *arguments = in + 4;
    jl_value_t *result = in[1].constant;
    if (!result || !is_type(result) || result == jl_bottom_type || !can_pass(g, result) ||
        !in[2].constant || !is_datatype(in[2].constant))
        return false;
    const jl_svec_t *types = ((jl_datatype_t *)in[2].constant)->parameters;
    if (types->length > call->count - 4 || !arguments_fit(g, types, arguments))
        return false;
    if (in[3].constant && is_int(in[3].constant) && unbox_int64(in[3].constant) < 0)
        return false; // A GC-safe call blocks, so the builtin is fast enough for it.
    lir_call_t made = {find_callee(g, call), call_flags(in[0].constant)};
    if (!made.callee)
        return false;
    if (!in[3].constant || !is_int(in[3].constant) || unbox_int64(in[3].constant) != 0)
        made.flags |= LIR_VARIADIC;

    placement_t placement = {0};
    const repr_t *returned = foreign_is_by_value(result) ? repr_of(g, result) : NULL;
    lir_place_t scratch = returned ? scratch_for(g, returned) : (lir_place_t){0};
    if (returned && word_count(returned) > 2)
        place_scalar(g, &placement, scratch.base);
    for (size_t i = 0; i < types->length; i++) {
        if (is_pointer_type(types->items[i]))
            place_scalar(g, &placement, gen_scalar(g, arguments[i]));
        else if (foreign_is_by_value(types->items[i]))
            place_by_value(g, &placement, arguments[i]);
        else
            place_scalar(g, &placement, gen_box(g, arguments[i]));
    }

    lir_value_t box = 0;
    if (returned) {
        call->result = call_for_value(g, &placement, made, returned, scratch);
    } else {
        made.result_types = (const lir_type_t *)arena_copy(g->arena, &(lir_type_t){LIR_REF}, 2);
        made.result_count = 1;
        make_call(g, &placement, made, &box);
        call->result =
            value_boxed(g, type_is_named(result, jl_ref_typename) ? call->type : result, box);
    }
    for (uint32_t i = 4; i < call->count; i++)
        gen_keep(g, in[i]);
    gen_check_defined(g, box);
    return true;
}
