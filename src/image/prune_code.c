// What a method does with its constants. Testing a value against a type makes no instance of it,
// and calling a function needs only the methods that take so many arguments.
//
// One pass follows constants through temporaries, which lowering writes just before it reads them.
// Whatever goes anywhere else is used.
#include "image/prune_internal.h"
#include "object/symbol.h"
#include "runtime/builtins.h"

// The constants that a value is, or that a type was built from.
typedef struct {
    value_list_t parts;
    bool is_built, was_read;
} origin_t;

typedef struct {
    pruner_t *pruner;
    const bytecode_t *code;
    arena_t arena;
    origin_t *registers;
    bool is_programs;
} scanner_t;

// The libraries' symbols are field names and tags, unless they are put into an expression.
static void use(const scanner_t *scanner, const origin_t *origin, bool is_quoted)
{
    for (uint32_t i = 0; i < origin->parts.count; i++) {
        const jl_value_t *part = origin->parts.items[i];
        if (!is_symbol(part) || is_quoted || scanner->is_programs)
            prune_mark(scanner->pruner, part, USED);
    }
}

static origin_t origin_of_constant(scanner_t *scanner, jl_value_t *constant)
{
    origin_t origin = {0};
    VECTOR_PUSH(&scanner->arena, &origin.parts, constant);
    return origin;
}

static origin_t read_operand(scanner_t *scanner, int32_t word)
{
    if (word < 0)
        return origin_of_constant(scanner, scanner->code->constants->items[~word]);
    scanner->registers[word].was_read = true;
    return scanner->registers[word];
}

static void write_register(const scanner_t *scanner, int32_t index, origin_t origin)
{
    origin_t *place = &scanner->registers[index];
    if (!place->was_read)
        use(scanner, place, false); // Another branch reads it.
    *place = origin;
    place->was_read = false;
    if ((size_t)index < scanner->code->register_names->length)
        use(scanner, place, false);
}

static jl_value_t *value_of(const origin_t *origin)
{
    return origin->parts.count == 1 && !origin->is_built ? origin->parts.items[0] : NULL;
}

static origin_t read_global(scanner_t *scanner, binding_t *binding)
{
    resolution_t resolution = binding_resolve(binding, world_latest());
    if (resolution.kind == BINDING_CONSTANT)
        return origin_of_constant(scanner, resolution.restriction);
    prune_mark(scanner->pruner, binding, USED);
    return (origin_t){0};
}

static void note_call(const scanner_t *scanner, const origin_t *callee, uint32_t count)
{
    const jl_value_t *function = value_of(callee);
    if (!function || !type_of(function)->instance || type_of(function)->super != jl_function_type) {
        use(scanner, callee, false);
        return;
    }
    pruner_t *pruner = scanner->pruner;
    uintptr_t *bits =
        (uintptr_t *)map_slot(&pruner->arena, &pruner->arities, type_of(function)->name);
    *bits |= (uintptr_t)1 << (count < MOST_ARITY ? count : MOST_ARITY);
}

static bool only_tests(builtin_id_t id, uint32_t position)
{
    return id == BUILTIN_is || id == BUILTIN_issubtype ||
           ((id == BUILTIN_isa || id == BUILTIN_typeassert) && position == 2);
}

static bool builds_type(builtin_id_t id)
{
    return id == BUILTIN_apply_type || id == BUILTIN_typevar || id == BUILTIN_unionall;
}

static bool reads_global(builtin_id_t id)
{
    return id == BUILTIN_getglobal || id == BUILTIN_isdefinedglobal || id == BUILTIN_getfield ||
           id == BUILTIN_isdefined;
}

// Any global of a module may be the one that it asks for by a computed name. Base is too
// large for that, so it names the few that it treats so elsewhere too.
static void use_globals(const scanner_t *scanner, const jl_module_t *module)
{
    if (module == jl_base_module || module == jl_core_module)
        return;
    const jl_svec_t *slots = module->bindings.slots;
    for (size_t i = 0; i < slots->length; i++)
        prune_mark(scanner->pruner, slots->items[i], USED);
}

static origin_t scan_call(scanner_t *scanner, const int32_t *words, uint32_t count)
{
    origin_t callee = read_operand(scanner, words[0]), result = {.is_built = true};
    const jl_value_t *function = value_of(&callee);
    builtin_id_t id = function ? builtin_id_of(function) : 0;
    bool is_quoted = id == BUILTIN_expr || function == VALUE(jl_expr_type) ||
                     function == VALUE(jl_globalref_type);
    note_call(scanner, &callee, count);
    jl_value_t *previous = NULL;
    for (uint32_t i = 1; i < count; i++) {
        origin_t argument = read_operand(scanner, words[i]);
        jl_value_t *value = value_of(&argument);
        if (previous && value && is_module(previous) && is_symbol(value))
            prune_mark(scanner->pruner,
                       module_find_binding((jl_module_t *)previous, (jl_sym_t *)value), USED);
        if (previous && !value && is_module(previous) && i == 2 && reads_global(id))
            use_globals(scanner, (jl_module_t *)previous);
        previous = value;
        for (uint32_t j = 0; builds_type(id) && j < argument.parts.count; j++)
            VECTOR_PUSH(&scanner->arena, &result.parts, argument.parts.items[j]);
        if (!builds_type(id) && !only_tests(id, i))
            use(scanner, &argument, is_quoted);
    }
    return result;
}

static origin_t scan_operands(scanner_t *scanner, const int32_t *instruction)
{
    opcode_t opcode = instruction[0] & OPCODE_MASK;
    origin_t result = {0};
    const int32_t *word = instruction + 1;
    for (const char *kind = opcode_operands[opcode]; *kind; kind++, word++) {
        if (*kind == '*')
            return scan_call(scanner, word + 1, (uint32_t)*word);
        if (*kind == 'v') {
            origin_t operand = read_operand(scanner, *word);
            use(scanner, &operand, false);
        } else if (*kind == 'k' && opcode == OP_GET_GLOBAL) {
            result = read_global(scanner, (binding_t *)scanner->code->constants->items[*word]);
        } else if (*kind == 'k' && opcode == OP_SET_GLOBAL) {
            prune_mark(scanner->pruner, scanner->code->constants->items[*word], USED);
        }
    }
    return result;
}

void prune_mark_code(pruner_t *pruner, const bytecode_t *code, jl_value_t *self)
{
    if (!code->words)
        return;
    scanner_t scanner = {pruner, code, .is_programs = reach_is_programs(code->module)};
    scanner.registers = ARENA_ARRAY(&scanner.arena, origin_t, code->register_count);
    if (self) { // A method that fills in defaults calls its function through this register.
        scanner.registers[0] = origin_of_constant(&scanner, self);
        scanner.registers[0].was_read = true;
    }
    const int32_t *end = bytecode_words(code) + bytecode_length(code);
    for (const int32_t *next = bytecode_words(code); next < end; next += instruction_length(next)) {
        origin_t result = scan_operands(&scanner, next);
        if (opcode_operands[next[0] & OPCODE_MASK][0] == 'd')
            write_register(&scanner, next[1], result);
    }
    for (uint32_t i = 0; i < code->register_count; i++)
        write_register(&scanner, (int32_t)i, (origin_t){0});
    arena_free(&scanner.arena);
}
