// A unit as a whole: its members, and the tables of imports and locations that they share.
#include "codegen/gen.h"

#include "runtime/errors.h"

// The maps hold positions plus 1, so that NULL is absence.
static uint32_t known_index(void *const *slot)
{
    return (uint32_t)(uintptr_t)*slot - 1;
}

static void set_index(void **slot, uint32_t index)
{
    *slot = (void *)((uintptr_t)index + 1); // NOLINT(performance-no-int-to-ptr)
}

// LLVM takes different imports to be different addresses, so each address has just one.
static uint32_t import_index(generator_t *g, const void *address, const char *name,
                             bool is_function, uint32_t size)
{
    void **slot = map_slot(g->arena, &g->import_indices, address);
    if (!*slot) {
        set_index(slot, lir_unit_add_import(g->unit->lir, name, is_function, size));
        VECTOR_PUSH(&g->unit->lir->arena, &g->unit->imports, address);
        VECTOR_PUSH(&g->unit->lir->arena, &g->unit->import_kinds, IMPORT_ADDRESS);
    }
    return known_index(slot);
}

static const char *name_of(const void *object)
{
    if (is_datatype(object))
        return ((const jl_datatype_t *)object)->name->name->name;
    if (type_of(object) == jl_binding_type)
        return ((const binding_t *)object)->name->name;
    return is_symbol(object) ? ((const jl_sym_t *)object)->name : type_of(object)->name->name->name;
}

static lir_value_t import_as(generator_t *g, import_kind_t kind, const void *address,
                             const char *name, uint32_t size)
{
    uint32_t index = import_index(g, address, name, false, size);
    g->unit->import_kinds.items[index] = kind;
    return lir_import(g->builder, index);
}

lir_value_t gen_object(generator_t *g, const void *object)
{
    return import_as(g, IMPORT_OBJECT, object, name_of(object), type_of(object)->size);
}

lir_value_t gen_call_cache(generator_t *g)
{
    return import_as(g, IMPORT_CACHE, must_calloc(1, sizeof(call_cache_t)), "cache", 0);
}

lir_value_t gen_address(generator_t *g, const void *address, const char *name)
{
    return lir_import(g->builder, import_index(g, address, name, false, 0));
}

lir_value_t gen_function_address(generator_t *g, const void *address, const char *name)
{
    return lir_import(g->builder, import_index(g, address, name, true, 0));
}

void gen_throw_if(generator_t *g, lir_value_t test, void (*thrower)(void), const char *name)
{
    lir_builder_t *b = g->builder;
    lir_label_t passed = lir_if_rarely(b, test);
    lir_call_simple(b, gen_function_address(g, thrower, name), LIR_VOID, LIR_NO_RETURN, NULL, 0);
    lir_unreachable(b);
    lir_position_at_end(b, passed);
}

bool gen_is_cold(const generator_t *g)
{
    return lir_block_at(g->builder->function, g->builder->block)->flags & LIR_BLOCK_COLD;
}

bool gen_is_terse(const generator_t *g)
{
    return gen_is_cold(g) || g->request->level == 0;
}

lir_label_t gen_block(generator_t *g)
{
    return lir_block_new(g->builder, gen_is_cold(g) ? LIR_BLOCK_COLD : 0);
}

void gen_set_location(generator_t *g, const ir_location_t *location)
{
    if (!location)
        return;
    void **slot = map_slot(g->arena, &g->location_indices, location);
    if (!*slot) {
        set_index(slot, g->unit->locations.count);
        VECTOR_PUSH(&g->unit->lir->arena, &g->unit->locations, location);
    }
    g->builder->location = known_index(slot);
}

const codegen_member_t *gen_add_member(generator_t *g, const ir_function_t *body)
{
    codegen_unit_t *unit = g->unit;
    void **slot = map_slot(g->arena, &g->member_indices, body);
    if (*slot)
        return &unit->members.items[known_index(slot)];
    set_index(slot, unit->members.count);
    codegen_member_t member = {body};
    gen_declare(g, &member);
    VECTOR_PUSH(&unit->lir->arena, &unit->members, member);
    return &unit->members.items[unit->members.count - 1];
}

// Some of LLVM's passes take time quadratic in the size of a function.
static int affordable_level(const lir_unit_t *unit)
{
    enum { MOST_BLOCKS_AT_2 = 2000, MOST_VALUES_AT_2 = 40000, MOST_VALUES_AT_1 = 100000 };
    int level = unit->level;
    for (uint32_t i = 0; i < unit->functions.count; i++) {
        const lir_function_t *function = unit->functions.items[i];
        uint32_t size = function->instructions.count;
        int most = size > MOST_VALUES_AT_1                                                ? 0
                   : size > MOST_VALUES_AT_2 || function->blocks.count > MOST_BLOCKS_AT_2 ? 1
                                                                                          : level;
        level = most < level ? most : level;
    }
    return level;
}

void codegen_generate(codegen_unit_t *unit, const codegen_request_t *request,
                      const ir_function_t *root)
{
    arena_t arena = {0};
    cleanup_t cleanup;
    cleanup_push(&cleanup, arena_free, &arena);
    lir_builder_t builder = {0};
    generator_t g = {unit, request, &arena, .builder = &builder};
    *unit = (codegen_unit_t){lir_unit_new(request->level)};
    import_index(&g, codegen_poll, "poll", true, 0);
    VECTOR_PUSH(&unit->lir->arena, &unit->locations, NULL);

    gen_add_member(&g, root);
    for (uint32_t i = 0; i < unit->members.count; i++)
        gen_define(&g, unit->members.items[i]);
    unit->lir->level = affordable_level(unit->lir);
    cleanup_pop(&cleanup);
}
