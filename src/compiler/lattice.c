// The inference lattice: interning, joins, meets and widening.
//
// Invariant: a result covers every value that its inputs allow. Too wide only costs speed; too
// narrow miscompiles.
#include "compiler/lattice.h"
#include "compiler/ir_edit.h"
#include "gc/reclaim.h"
#include "support/hash.h"

enum {
    PARTIAL_DEPTH_LIMIT = 6,
    PARTIAL_FIELD_LIMIT = 64,
    TUPLE_SIZE_LIMIT = 2000, // Nodes in the type of a tuple that is not concrete.
    NEW_TYPE_GROWTH = 4,
    PRECISE_GROWTH = 28, // Past this, widening takes the parameters from types.
    LAST_GROWTH = 40,
};

lattice_t lattice_bottom, lattice_any, lattice_bool, lattice_true, lattice_false, lattice_nothing,
    lattice_int;
arena_t compiler_arena;

static ir_map_t by_hash = {.arena = &compiler_arena};
// Shortcuts by address, for objects that are held or interned.
static map_t by_type, by_constant;

static bool same_element(lattice_t element, lattice_t key, const lattice_t *parts)
{
    if (element->kind != key->kind || element->part_count != key->part_count ||
        element->subject != key->subject)
        return false;
    if (key->kind == LATTICE_CONSTANT)
        return jl_egal(element->constant, key->constant);
    for (uint32_t i = 0; i < key->part_count; i++) {
        if (element->parts[i] != parts[i])
            return false;
    }
    return element->type == key->type || type_identical(element->type, key->type);
}

// A fresh element has no `widened` yet.
static struct lattice *intern(const struct lattice *key, const lattice_t *parts, uint64_t hash)
{
    for (uint32_t i = 0; i < key->part_count; i++)
        hash = hash_mix(hash, (uintptr_t)parts[i]);
    hash = hash_mix(hash, key->kind + 4 * key->subject) | 1;
    struct lattice *first = ir_map_get(&by_hash, hash);
    for (struct lattice *element = first; element; element = element->same_hash) {
        if (same_element(element, key, parts))
            return element;
    }
    struct lattice *element =
        arena_allocate(&compiler_arena, sizeof *key + key->part_count * sizeof(lattice_t));
    *element = *key;
    for (uint32_t i = 0; i < key->part_count; i++)
        element->parts[i] = parts[i];
    element->same_hash = first;
    ir_map_put(&by_hash, hash, element);
    return element;
}

static void keep_alive(jl_value_t *object)
{
    if (!is_datatype(object) || type_has_flags(object, TYPE_HAS_FREE_VARS))
        reclaim_hold(object);
}

lattice_t lattice_constant(void *value)
{
    struct lattice *element = map_get(&by_constant, value);
    if (element)
        return element;
    element =
        intern(&(struct lattice){LATTICE_CONSTANT, .constant = value}, NULL, jl_object_id(value));
    if (element->widened)
        return element;
    keep_alive(value);
    map_put(&compiler_arena, &by_constant, value, element);
    bool is_closed_type = is_type(value) && !type_has_free_vars(value);
    element->type = VALUE(is_closed_type ? type_singleton(value) : type_of(value));
    bool is_implied = is_closed_type || type_of(value)->instance;
    element->widened = is_implied ? element : lattice_of_type(element->type);
    return element;
}

static jl_value_t *only_instance(jl_value_t *type)
{
    if (!is_datatype(type))
        return NULL;
    if (type == VALUE(jl_typeofbottom_type))
        return jl_bottom_type;
    if (type_is_named(type, jl_type_typename) && is_type(type_parameter(type, 0)))
        return type_parameter(type, 0);
    return ((jl_datatype_t *)type)->instance;
}

lattice_t lattice_of_type(void *type)
{
    lattice_t known = map_get(&by_type, type);
    if (known)
        return known;
    if (!is_type(type) || type_has_free_vars(type))
        return lattice_any;
    jl_value_t *instance = only_instance(type);
    if (instance) {
        known = lattice_constant(instance);
    } else {
        struct lattice *element =
            intern(&(struct lattice){LATTICE_TYPE, .type = type}, NULL, type_hash(type));
        if (!element->widened)
            keep_alive(type);
        known = element->widened = element;
    }
    if (known->type == type || is_datatype(type))
        map_put(&compiler_arena, &by_type, type, (void *)known);
    return known;
}

void lattice_init(void)
{
    lattice_any = lattice_of_type(jl_any_type);
    lattice_bottom = lattice_of_type(jl_bottom_type);
    lattice_bool = lattice_of_type(jl_bool_type);
    lattice_int = lattice_of_type(jl_int64_type);
    lattice_true = lattice_constant(jl_true);
    lattice_false = lattice_constant(jl_false);
    lattice_nothing = lattice_constant(jl_nothing);
}

void lattice_forget(void)
{
    lattice_any = NULL;
    by_hash = (ir_map_t){.arena = &compiler_arena};
    by_type = by_constant = (map_t){0};
}

lattice_t lattice_condition(uint32_t subject, lattice_t if_true, lattice_t if_false)
{
    if (if_true == lattice_bottom)
        return if_false == lattice_bottom ? lattice_bottom : lattice_false;
    if (if_false == lattice_bottom)
        return lattice_true;
    if (if_true == if_false)
        return lattice_bool;
    struct lattice key = {LATTICE_CONDITION, 2, subject, .type = VALUE(jl_bool_type),
                          .widened = lattice_bool};
    return intern(&key, (lattice_t[]){if_true, if_false}, 0);
}

// `declared` are the field types that `type` alone implies.
static lattice_t partial(jl_value_t *type, jl_value_t *const *declared, const lattice_t *fields,
                         uint32_t count)
{
    lattice_t plain = lattice_of_type(type);
    if (plain->constant || count > PARTIAL_FIELD_LIMIT)
        return plain;
    lattice_t parts[PARTIAL_FIELD_LIMIT];
    jl_value_t *constants[PARTIAL_FIELD_LIMIT];
    bool all_constant = true, tells_more = false;
    uint32_t depth = 0;
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = lattice_without_condition(fields[i]);
        if (parts[i]->depth >= PARTIAL_DEPTH_LIMIT)
            parts[i] = parts[i]->widened;
        depth = parts[i]->depth > depth ? parts[i]->depth : depth;
        constants[i] = parts[i]->constant;
        all_constant &= constants[i] != NULL;
        tells_more |= parts[i] != lattice_of_type(declared[i]);
    }
    if (all_constant && type_is_concrete(type))
        return lattice_constant(object_new((jl_datatype_t *)type, constants, count));
    if (!tells_more)
        return plain;
    struct lattice key = {LATTICE_PARTIAL, count, .depth = depth + 1, .type = plain->type,
                          .widened = plain};
    return intern(&key, parts, (uintptr_t)plain);
}

lattice_t lattice_struct(jl_datatype_t *type, const lattice_t *fields, uint32_t count)
{
    return partial(VALUE(type), type->types->items, fields, count);
}

lattice_t lattice_tuple(const lattice_t *fields, uint32_t count)
{
    jl_value_t *types[count + 1];
    for (uint32_t i = 0; i < count; i++) {
        if (fields[i] == lattice_bottom)
            return lattice_bottom;
        types[i] = lattice_stored_type(fields[i]);
        if (!type_is_concrete(types[i]) &&
            lattice_type_size(types[i], TUPLE_SIZE_LIMIT) == TUPLE_SIZE_LIMIT)
            types[i] = VALUE(jl_any_type);
    }
    jl_value_t *type = type_tuple(types, count);
    // Unions of tuples, and tuples of repeated elements, may be spelled in another way.
    if (!is_datatype(type) || type_parameter_count(type) != count)
        return lattice_of_type(type);
    return partial(type, types, fields, count);
}

static jl_value_t *stored_type(jl_value_t *type)
{
    if (is_union(type)) {
        union_t *both = (union_t *)type;
        jl_value_t *a = stored_type(both->a), *b = stored_type(both->b);
        return a == both->a && b == both->b ? type : type_union2(a, b);
    }
    jl_value_t *body = type_unwrap(type);
    if (is_union(body))
        return VALUE(jl_any_type);
    if (!type_is_named(body, jl_type_typename))
        return type;
    return body == type ? VALUE(type_of(type_parameter(type, 0))) : jl_type_type;
}

jl_value_t *lattice_stored_type(lattice_t a)
{
    return a->constant ? VALUE(type_of(a->constant)) : stored_type(a->type);
}

static jl_value_t *instance_type(jl_value_t *type)
{
    if (is_union(type)) {
        union_t *both = (union_t *)type;
        return type_union2(instance_type(both->a), instance_type(both->b));
    }
    jl_value_t *body = type_unwrap(type);
    if (!type_is_named(body, jl_type_typename))
        return VALUE(jl_any_type);
    jl_value_t *inner = type_parameter(body, 0);
    while (is_typevar(inner))
        inner = ((typevar_t *)inner)->ub;
    return is_type(inner) ? type_rewrap(inner, type) : VALUE(jl_any_type);
}

jl_value_t *lattice_instance_type(lattice_t type)
{
    return instance_type(type->type);
}

static uint32_t add_size(jl_value_t *type, uint32_t size, uint32_t limit)
{
    if (!type || size >= limit)
        return size;
    size++;
    if (is_union(type))
        return add_size(((union_t *)type)->b, add_size(((union_t *)type)->a, size, limit), limit);
    if (is_unionall(type))
        return add_size(((unionall_t *)type)->body, size, limit);
    if (is_vararg(type))
        return add_size(((vararg_t *)type)->T, size, limit);
    if (is_datatype(type)) {
        for (size_t i = 0; i < type_parameter_count(type); i++)
            size = add_size(type_parameter(type, i), size, limit);
    }
    return size;
}

uint32_t lattice_type_size(jl_value_t *type, uint32_t limit)
{
    return add_size(type, 0, limit);
}

static bool is_leaf_type(jl_value_t *type)
{
    if (type_is_concrete(type))
        return !type_has_flags(type, TYPE_IS_KIND);
    return type_is_named(type, jl_type_typename);
}

bool lattice_is_leaf(lattice_t a)
{
    return is_leaf_type(a->type);
}

bool lattice_is_precise(lattice_t a)
{
    if (!is_union(a->type))
        return a == lattice_bottom || is_leaf_type(a->type);
    size_t count = type_union_count(a->type);
    for (size_t i = 0; i < count; i++) {
        if (!is_leaf_type(type_union_member(a->type, i)))
            return false;
    }
    return count <= LATTICE_UNION_LIMIT;
}

static bool is_subtype(jl_value_t *a, jl_value_t *b)
{
    if (a == b || b == VALUE(jl_any_type) || a == jl_bottom_type)
        return true;
    if (type_is_concrete(a) && type_is_concrete(b))
        return false;
    return jl_subtype(a, b);
}

bool lattice_isa(lattice_t a, jl_value_t *type)
{
    return a->constant ? value_isa(a->constant, type) : is_subtype(a->type, type);
}

static jl_typename_t *family_of(jl_value_t *type)
{
    jl_value_t *body = type_unwrap(type);
    return is_datatype(body) ? ((jl_datatype_t *)body)->name : NULL;
}

static bool is_fixed_tuple(jl_value_t *type)
{
    if (!type_is_named(type, jl_tuple_typename))
        return false;
    size_t count = type_parameter_count(type);
    return count == 0 || !is_vararg(type_parameter(type, count - 1));
}

static jl_value_t *merge_types(jl_value_t *a, jl_value_t *b);

// One type for two of the same family.
static jl_value_t *merge_relatives(jl_value_t *a, jl_value_t *b)
{
    if (!is_fixed_tuple(a) || !is_fixed_tuple(b) ||
        type_parameter_count(a) != type_parameter_count(b))
        return family_of(a) == jl_type_typename ? jl_type_type : type_join(a, b);
    size_t count = type_parameter_count(a);
    jl_value_t *elements[count + 1];
    for (size_t i = 0; i < count; i++)
        elements[i] = merge_types(type_parameter(a, i), type_parameter(b, i));
    return type_tuple(elements, count);
}

// Shrinks a union that has too many members: first within each family, then to one supertype.
// Singletons such as `nothing` stay apart, since a test for them is likely to follow.
static jl_value_t *shrink_union(jl_value_t *type)
{
    size_t total = type_union_count(type), count = 0;
    jl_value_t *members[total];
    for (size_t i = 0; i < total; i++) {
        jl_value_t *member = type_union_member(type, i);
        size_t k = 0;
        while (k < count && !(family_of(member) && family_of(members[k]) == family_of(member)))
            k++;
        members[k] = k < count ? merge_relatives(members[k], member) : member;
        count += k == count;
    }
    if (count <= LATTICE_UNION_LIMIT)
        return type_union(members, count);
    jl_value_t *common = jl_bottom_type, *apart = jl_bottom_type;
    for (size_t i = 0; i < count; i++) {
        if (members[i] == VALUE(jl_nothing_type))
            apart = members[i];
        else
            common = type_join(common, members[i]);
    }
    return type_union2(common, apart);
}

static jl_value_t *merge_types(jl_value_t *a, jl_value_t *b)
{
    if (is_subtype(b, a))
        return a;
    if (is_subtype(a, b))
        return b;
    jl_value_t *both = type_union2(a, b);
    if (type_union_count(both) <= LATTICE_UNION_LIMIT)
        return both;
    jl_value_t *shrunk = shrink_union(both);
    return jl_subtype(both, shrunk) ? shrunk : VALUE(jl_any_type);
}

// The fields of a partial struct or constant immutable; false if it has none to tell.
static bool known_fields(lattice_t a, lattice_t *fields, uint32_t count)
{
    if (a->kind == LATTICE_PARTIAL) {
        memcpy(fields, a->parts, count * sizeof *fields);
        return true;
    }
    for (uint32_t i = 0; a->constant && i < count; i++) {
        jl_value_t *field = object_get_field(a->constant, i);
        if (!field)
            return false;
        fields[i] = lattice_constant(field);
    }
    return a->constant != NULL;
}

static lattice_t join_fields(lattice_t a, lattice_t b)
{
    jl_datatype_t *type = (jl_datatype_t *)a->type;
    bool is_tuple_type = type_is_named(type, jl_tuple_typename);
    if (!is_tuple_type && (!type_is_concrete(type) || type->name->is_mutable))
        return a->widened;
    uint32_t count = (uint32_t)(is_tuple_type ? type_parameter_count(type) : type->types->length);
    lattice_t left[PARTIAL_FIELD_LIMIT], right[PARTIAL_FIELD_LIMIT];
    if (count == 0 || count > PARTIAL_FIELD_LIMIT || !known_fields(a, left, count) ||
        !known_fields(b, right, count))
        return a->widened;
    for (uint32_t i = 0; i < count; i++)
        left[i] = lattice_join(left[i], right[i]);
    return partial(a->type, (is_tuple_type ? type->parameters : type->types)->items, left, count);
}

static lattice_t join_condition(lattice_t condition, lattice_t other)
{
    lattice_t if_true = condition->parts[0], if_false = condition->parts[1];
    if (other == lattice_true)
        return lattice_condition(condition->subject, lattice_any, if_false);
    if (other == lattice_false)
        return lattice_condition(condition->subject, if_true, lattice_any);
    if (other->kind != LATTICE_CONDITION || other->subject != condition->subject)
        return lattice_join(lattice_bool, other->widened);
    return lattice_condition(condition->subject, lattice_join(if_true, other->parts[0]),
                             lattice_join(if_false, other->parts[1]));
}

lattice_t lattice_join(lattice_t a, lattice_t b)
{
    if (a == b || b == lattice_bottom || a == lattice_any)
        return a;
    if (a == lattice_bottom || b == lattice_any)
        return b;
    if (a->kind == LATTICE_CONDITION)
        return join_condition(a, b);
    if (b->kind == LATTICE_CONDITION)
        return join_condition(b, a);
    if (a->widened != b->widened)
        return lattice_of_type(merge_types(a->type, b->type));
    return a == a->widened || b == b->widened ? a->widened : join_fields(a, b);
}

static jl_value_t *without_parameters(jl_value_t *type)
{
    if (is_union(type)) {
        union_t *both = (union_t *)type;
        return type_union2(without_parameters(both->a), without_parameters(both->b));
    }
    jl_typename_t *family = family_of(type);
    if (!family)
        return VALUE(jl_any_type);
    return family == jl_tuple_typename ? VALUE(jl_anytuple_type) : family->wrapper;
}

lattice_t lattice_widen(lattice_t old, lattice_t fresh, uint8_t *growth)
{
    lattice_t joined = lattice_join(old, fresh);
    if (joined == old)
        return old;
    bool same_type = joined->widened == old->widened;
    *growth += same_type ? 1 : NEW_TYPE_GROWTH;
    if (*growth < PRECISE_GROWTH)
        return joined;
    if (same_type)
        return joined->widened;
    return *growth < LAST_GROWTH ? lattice_of_type(without_parameters(joined->type)) : lattice_any;
}

lattice_t lattice_meet(lattice_t a, lattice_t b)
{
    if (a == b || b == lattice_any)
        return a;
    if (a->constant) {
        bool differs = b->constant && !is_type(b->constant);
        return !differs && value_isa(a->constant, b->type) ? a : lattice_bottom;
    }
    if (b->constant)
        return value_isa(b->constant, a->type) ? b : lattice_bottom;
    if (is_subtype(a->type, b->type))
        return a;
    if (is_subtype(b->type, a->type))
        return b;
    if (type_is_concrete(a->type) && type_is_concrete(b->type))
        return lattice_bottom;
    return lattice_of_type(type_intersect(a->type, b->type));
}

static jl_value_t *exclude_type(jl_value_t *type, jl_value_t *excluded)
{
    if (is_subtype(type, excluded))
        return jl_bottom_type;
    if (!is_union(type))
        return type; // Types have no complement, so stay wide.
    union_t *both = (union_t *)type;
    return type_union2(exclude_type(both->a, excluded), exclude_type(both->b, excluded));
}

lattice_t lattice_exclude(lattice_t a, jl_value_t *type)
{
    if (lattice_isa(a, type))
        return lattice_bottom;
    return is_union(a->type) ? lattice_of_type(exclude_type(a->type, type)) : a;
}
