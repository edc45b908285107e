// Scalar replacement: reading fields from where they were written, so that the objects die.
//
// Immutables that are made and read in a straight line already fall to folding. What is left for
// here is those that pass through phis, and mutable objects that nothing else can see.
#include "compiler/infer.h"
#include "compiler/optimize.h"

enum { WEB_LIMIT = 32 }; // Phis that one read or test is lifted through.

// A field read or a type test on a phi becomes a phi of reads or tests.
typedef struct {
    ir_function_t *function;
    ir_value_t *use;
    int field;            // Or -1 for a test.
    jl_value_t *expected; // The object's type, where it is used.
    ir_value_t *web[WEB_LIMIT], *lifted[WEB_LIMIT];
    uint32_t count;
} lifter_t;

static int web_position(const lifter_t *lifter, const ir_value_t *phi)
{
    for (uint32_t i = 0; i < lifter->count; i++) {
        if (lifter->web[i] == phi)
            return (int)i;
    }
    return -1;
}

// What a value that is no wide phi contributes, or NULL if that would take a run-time operation.
static ir_value_t *lift_leaf(const lifter_t *lifter, ir_value_t *leaf)
{
    ir_function_t *function = lifter->function;
    if (leaf->op == IR_UNDEF)
        return leaf;
    int fits = optimize_decide_isa(leaf, lifter->expected);
    if (lifter->field < 0)
        return fits < 0 ? NULL : optimize_constant(function, lattice_of_bool(fits));
    if (fits == 0)
        return ir_undef(function);
    leaf = ir_skip_pis(leaf);
    if (optimize_is_aggregate(leaf) && (uint32_t)lifter->field < leaf->operand_count)
        return ir_operand(leaf, (uint32_t)lifter->field);
    if (leaf->op != IR_CONSTANT || lifter->field >= infer_field_count(optimize_known(leaf)))
        return NULL;
    bool is_defined;
    lattice_t field = infer_field(optimize_known(leaf), (uint32_t)lifter->field, &is_defined);
    return field->constant && is_defined ? optimize_constant(function, field) : NULL;
}

// Whether the field can simply be read from a value on its way into the web.
static bool is_readable(const lifter_t *lifter, const ir_value_t *leaf)
{
    return lifter->field >= 0 && type_is_named(leaf->type, jl_tuple_typename) &&
           lifter->field < infer_field_count(optimize_known(leaf));
}

static ir_value_t *read_on_edge(const lifter_t *lifter, ir_value_t *tuple, ir_block_t *from)
{
    ir_value_t *read = ir_value_new(lifter->function, IR_BUILTIN, VALUE(jl_any_type), 2);
    read->index = BUILTIN_getfield;
    read->operands[0] = tuple;
    read->operands[1] =
        optimize_constant(lifter->function, lattice_constant(box_int64(lifter->field + 1)));
    ir_insert_before(from->last, read);
    ir_value_t *simpler = optimize_fold(lifter->function, read);
    return simpler ? simpler : read;
}

static bool gather_web(lifter_t *lifter, ir_value_t *start)
{
    lifter->web[lifter->count++] = start;
    for (uint32_t at = 0; at < lifter->count; at++) {
        ir_value_t *phi = lifter->web[at];
        for (uint32_t i = 0; i < phi->operand_count; i++) {
            ir_value_t *incoming = ir_operand(phi, i), *source = ir_skip_pis(incoming);
            if (web_position(lifter, source) >= 0 || lift_leaf(lifter, incoming))
                continue;
            if (source->op != IR_PHI && is_readable(lifter, incoming))
                continue;
            if (source->op != IR_PHI || lifter->count == WEB_LIMIT)
                return false;
            lifter->web[lifter->count++] = source;
        }
    }
    return true;
}

static ir_value_t *lift(lifter_t *lifter, ir_value_t *start)
{
    if (!gather_web(lifter, start))
        return NULL;
    // Objects of other types may pass through too, so the phis start wide and narrow later.
    jl_value_t *type = VALUE(lifter->field < 0 ? jl_bool_type : jl_any_type);
    for (uint32_t at = 0; at < lifter->count; at++)
        lifter->lifted[at] = ir_phi_new(lifter->function, lifter->web[at]->block, type);
    for (uint32_t at = 0; at < lifter->count; at++) {
        ir_value_t *phi = lifter->web[at];
        for (uint32_t i = 0; i < phi->operand_count; i++) {
            int position = web_position(lifter, ir_skip_pis(phi->operands[i]));
            ir_value_t *part =
                position >= 0 ? lifter->lifted[position] : lift_leaf(lifter, phi->operands[i]);
            part =
                part ? part : read_on_edge(lifter, phi->operands[i], phi->block->predecessors[i]);
            ir_phi_add(lifter->function, lifter->lifted[at], part);
        }
    }
    return ir_insert_before(
        lifter->use, ir_unary_new(lifter->function, IR_PI, lifter->use->type, lifter->lifted[0]));
}

static bool is_pair(const jl_value_t *type)
{
    return type_is_named(type, jl_tuple_typename) && type_parameter_count(type) == 2;
}

bool optimize_lift_through_phis(ir_function_t *function)
{
    bool changed = false;
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, use) {
            int field = optimize_field_read(use);
            if (field < 0 && use->op != IR_ISA)
                continue;
            // The code generator itself keeps a concrete immutable in registers, but the item
            // and state of an iteration are often one value, which only shows once they part.
            ir_value_t *object = ir_operand(use, 0), *phi = ir_skip_pis(object);
            if (phi->op != IR_PHI || (type_is_concrete(phi->type) && !is_pair(phi->type)))
                continue;
            lifter_t lifter = {function, use, field, field < 0 ? use->object : object->type};
            ir_value_t *lifted = lift(&lifter, phi);
            if (lifted) {
                ir_replace(use, lifted);
                changed = true;
            }
        }
    }
    return changed;
}

// Mutable objects. Field i of one has the variables 2i, its value, and 2i + 1, whether it is
// defined, counted from the object's first.

static int tested_field(ir_value_t *value)
{
    if (value->op != IR_BUILTIN || value->index != BUILTIN_isdefined || value->operand_count != 2 ||
        !optimize_is_mutable_new(ir_operand(value, 0)) || !ir_constant_of(ir_operand(value, 1)))
        return -1;
    return infer_field_position((jl_datatype_t *)value->operands[0]->type,
                                value->operands[1]->object);
}

bool optimize_is_local_access(ir_value_t *user, const ir_value_t *object)
{
    // A handler would see the value that the field had when its region was entered.
    if (user->op == IR_SET_FIELD)
        return user->block->handler_depth == 0 || user->block == object->block;
    if (user->op == IR_GET_FIELD)
        return (uint32_t)user->index < object->operand_count ||
               (user->flags & IR_NO_THROW && object->type == VALUE(jl_box_type));
    return tested_field(user) >= 0;
}

// By value id: the first variable of each object that does not escape, plus 1; else 0.
static uint32_t *find_local_objects(ir_function_t *function, bool *any)
{
    uint32_t *firsts = ARENA_ARRAY(function->arena, uint32_t, function->value_count);
    bool *escapes = ARENA_ARRAY(function->arena, bool, function->value_count);
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, user) {
            for (uint32_t i = 0; i < user->operand_count; i++) {
                const ir_value_t *object = ir_operand(user, i);
                if (optimize_is_mutable_new(object) &&
                    (i > 0 || !optimize_is_local_access(user, object)))
                    escapes[object->id] = true;
            }
        }
    }
    uint32_t next = 1;
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, object) {
            if (optimize_is_mutable_new(object) && !escapes[object->id]) {
                firsts[object->id] = next;
                next += 2 * (uint32_t)((jl_datatype_t *)object->type)->types->length;
                *any = true;
            }
        }
    }
    return firsts;
}

static void define_field(ir_variables_t *variables, uint32_t variable, ir_block_t *block,
                         ir_value_t *value)
{
    ir_function_t *function = variables->function;
    ir_variable_define(variables, variable, block, value ? value : ir_undef(function));
    ir_variable_define(variables, variable + 1, block,
                       optimize_constant(function, lattice_of_bool(value)));
}

static void replace_read(ir_function_t *function, ir_value_t *read, ir_value_t *value)
{
    ir_replace(read, ir_insert_before(read, ir_unary_new(function, IR_PI, read->type, value)));
}

bool optimize_replace_mutables(ir_function_t *function)
{
    bool any = false;
    uint32_t count = function->value_count, *firsts = find_local_objects(function, &any);
    if (!any)
        return false;
    ir_variables_t variables = ir_variables_new(function);
    VECTOR(struct field_read {
        ir_value_t *read;
        uint32_t variable;
        jl_value_t *type;
    })
    later = {0};
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, value) {
            ir_value_t *object =
                value->operand_count && value->op != IR_NEW ? value->operands[0] : value;
            if (object->id >= count || !firsts[object->id])
                continue;
            jl_svec_t *types = ((jl_datatype_t *)object->type)->types;
            uint32_t first = firsts[object->id];
            if (value == object) {
                for (uint32_t i = 0; i < types->length; i++)
                    define_field(&variables, first + 2 * i, block,
                                 i < value->operand_count ? value->operands[i] : NULL);
            } else if (value->op == IR_SET_FIELD) {
                define_field(&variables, first + 2 * (uint32_t)value->index, block,
                             value->operands[1]);
                ir_remove(value);
            } else {
                bool is_test = value->op != IR_GET_FIELD;
                uint32_t field = (uint32_t)(is_test ? tested_field(value) : value->index);
                struct field_read read = {value, first + 2 * field + is_test,
                                          is_test ? VALUE(jl_bool_type) : types->items[field]};
                ir_value_t *known =
                    ir_map_get(&variables.at_end, ir_pair_key(read.variable, block->id));
                if (known)
                    replace_read(function, value, known);
                else
                    VECTOR_PUSH(function->arena, &later, read);
            }
        }
    }
    for (struct field_read *read = later.items; read != later.items + later.count; read++) {
        replace_read(
            function, read->read,
            ir_variable_at_start(&variables, read->variable, read->type, read->read->block));
    }
    return true;
}

// Objects in the frame. One that passes through no phi is dead when it is made again, and its
// address is good only while it is kept alive, so one place serves every turn of a loop.

static bool fits_frame(const ir_value_t *object)
{
    enum { LARGEST = 4096 };
    const jl_datatype_t *type = (jl_datatype_t *)object->type;
    return optimize_is_mutable_new(object) && type->layout->pointer_count == 0 &&
           type->size <= LARGEST && type->alignment <= 16;
}

static bool only_borrows(ir_value_t *user, uint32_t i)
{
    if (user->op == IR_GET_FIELD || user->op == IR_SET_FIELD)
        return i == 0;
    if (user->op != IR_BUILTIN)
        return false;
    if (user->index != BUILTIN_foreigncall)
        return user->index == BUILTIN_objectaddress || user->index == BUILTIN_keepalive;
    // After its arguments come the objects that they point into.
    jl_value_t *types = ir_constant_of(user->operands[2]);
    return types && is_datatype(types) && i >= 4 + type_parameter_count(types);
}

void optimize_place_on_stack(ir_function_t *function)
{
    IR_FOR_EACH_BLOCK (function, block) {
        if (block->last->op == IR_ENTER)
            return; // LLVM might keep its fields in registers, which a handler cannot trust.
    }
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, object)
            object->flags |= fits_frame(object) ? IR_ON_STACK : 0;
    }
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, user) {
            for (uint32_t i = 0; i < user->operand_count; i++) {
                if (ir_operand(user, i)->flags & IR_ON_STACK && !only_borrows(user, i))
                    user->operands[i]->flags &= (uint16_t)~IR_ON_STACK;
            }
        }
    }
}

// Forwarding, for places of abstract type only: there it spares an unboxing and a guard, while
// the code generator can do the others itself.

typedef struct place {
    const void *owner; // A binding, or the value that is the object.
    int32_t field;     // -1 for a binding.
    ir_value_t *value;
    const struct place *next;
} place_t;

enum { PLACE_LIMIT = 32 };

static const place_t *find_place(const place_t *places, const void *owner, int32_t field)
{
    for (int i = 0; places && i < PLACE_LIMIT; i++, places = places->next) {
        if (places->owner == owner && places->field == field)
            return places;
    }
    return NULL;
}

static const place_t *add_place(arena_t *arena, const place_t *places, place_t place)
{
    place.next = places;
    return arena_copy(arena, &place, sizeof place);
}

// Two objects may be one, if their types are.
static const place_t *without_aliases(arena_t *arena, const place_t *places, place_t written)
{
    const place_t *kept = NULL;
    for (int i = 0; places && i < PLACE_LIMIT; i++, places = places->next) {
        bool may_alias = places->field == written.field &&
                         (places->owner == written.owner ||
                          (written.field >= 0 && ((const ir_value_t *)places->owner)->type ==
                                                     ((const ir_value_t *)written.owner)->type));
        kept = may_alias ? kept : add_place(arena, kept, *places);
    }
    return kept;
}

static const place_t *places_at_start(arena_t *arena, const ir_block_t *block,
                                      const place_t **at_end)
{
    if (block->predecessor_count == 0 || block->flags & IR_BLOCK_LOOP_HEADER ||
        block->predecessors[0]->last->op == IR_ENTER)
        return NULL;
    const place_t *places = at_end[block->predecessors[0]->id];
    for (uint32_t i = 1; i < block->predecessor_count; i++) {
        const place_t *others = at_end[block->predecessors[i]->id], *shared = NULL;
        if (others == places)
            continue;
        for (; places; places = places->next) {
            const place_t *twin = find_place(others, places->owner, places->field);
            if (twin && twin->value == places->value)
                shared = add_place(arena, shared, *places);
        }
        places = shared;
    }
    return places;
}

static bool spares_fields(const ir_value_t *value)
{
    return value->flags & IR_EFFECT_FREE || optimize_is_removable(value) ||
           ir_is_terminator(value) || value->op == IR_STORE_SLOT ||
           value->op == IR_STORE_REGISTER ||
           (value->op == IR_BUILTIN && value->index == BUILTIN_arrayset);
}

bool optimize_forward_loads(ir_function_t *function)
{
    arena_t *arena = function->arena;
    const place_t **at_end = ARENA_ARRAY(arena, const place_t *, function->block_count);
    bool changed = false;
    IR_FOR_EACH_BLOCK (function, block) {
        const place_t *places = places_at_start(arena, block, at_end);
        IR_FOR_EACH_VALUE (block, value) {
            bool is_field = value->op == IR_GET_FIELD || value->op == IR_SET_FIELD;
            if (!is_field && value->op != IR_GET_GLOBAL && value->op != IR_SET_GLOBAL) {
                places = spares_fields(value) ? places : NULL;
                continue;
            }
            place_t place = {is_field ? (void *)ir_operand(value, 0) : value->object,
                             is_field ? value->index : -1, value};
            if (value->op == IR_SET_FIELD || value->op == IR_SET_GLOBAL) {
                place.value = ir_operand(value, value->operand_count - 1);
                places = add_place(arena, without_aliases(arena, places, place), place);
            } else if (!type_is_concrete(value->type)) {
                const place_t *known = find_place(places, place.owner, place.field);
                if (known)
                    replace_read(function, value, known->value);
                else
                    places = add_place(arena, places, place);
                changed |= known != NULL;
            }
        }
        at_end[block->id] = places;
    }
    return changed;
}
