// The type rules and effects of builtins and intrinsics.
//
// A rule may assume that the call returns, so it need not cover arguments that make it throw.
// It promises EFFECT_NO_THROW only for arguments that it has checked.
#include "compiler/infer.h"
#include "object/symbol.h"
#include "runtime/errors.h"

enum { CALL_COST = 12, ALLOCATION_COST = 6 };

static outcome_t total(lattice_t result)
{
    return (outcome_t){result, EFFECT_TOTAL};
}

static outcome_t may_throw(lattice_t result, uint32_t cost)
{
    return (outcome_t){result, EFFECT_FOLDABLE, .cost = cost};
}

// A call of the builtin's C function, with the effects that its table row allows.
static outcome_t opaque(builtin_id_t id, void *type)
{
    static const uint8_t effects[] = {[EFFECTS_PURE] = EFFECT_FOLDABLE,
                                      [EFFECTS_THROWS] = EFFECT_FOLDABLE,
                                      [EFFECTS_READS] = EFFECT_READ_ONLY,
                                      [EFFECTS_MEMORY] = EFFECT_TERMINATES,
                                      [EFFECTS_CALLS] = 0};
    return (outcome_t){lattice_of_type(type), effects[builtin_info[id].effects], .cost = CALL_COST};
}

// The same for a builtin that compiled code does inline.
static outcome_t cheap(builtin_id_t id, void *type, bool never_throws)
{
    outcome_t outcome = opaque(id, type);
    outcome.effects |= never_throws ? EFFECT_NO_THROW : 0;
    outcome.cost = 1;
    return outcome;
}

static bool is_all_bytes(const jl_value_t *value, uint8_t byte)
{
    for (uint32_t i = 0; i < type_of(value)->size; i++) {
        if (((const uint8_t *)value)[i] != byte)
            return false;
    }
    return true;
}

// Dead code may hold constants that an unchecked builtin must never see.
static bool is_safe_to_run(builtin_id_t id, jl_value_t **values)
{
    switch (id) {
    case BUILTIN_throw:
    case BUILTIN_memoryrefnew:
    case BUILTIN_memoryrefoffset: return false;
    case BUILTIN_typevar:
    case BUILTIN_objectid: return true;
    case BUILTIN_stringbyte:
        return is_string(values[0]) && is_int(values[1]) &&
               (size_t)unbox_int64(values[1]) - 1 < ((string_t *)values[0])->length;
    case INTRINSIC_sdiv_int:
    case INTRINSIC_udiv_int:
    case INTRINSIC_srem_int:
    case INTRINSIC_urem_int: return !is_all_bytes(values[1], 0) && !is_all_bytes(values[1], 0xff);
    default: return builtin_info[id].effects <= EFFECTS_THROWS;
    }
}

// The result of a builtin that runs no Julia code, or NULL if it throws.
static jl_value_t *try_builtin(builtin_id_t id, jl_value_t **values, uint32_t count)
{
    jl_value_t *volatile result = NULL;
    JL_TRY
    {
        result = builtin_call(jl_current_task, id, values, count);
    }
    JL_CATCH
    {
        // The throw is left for run time.
    }
    return result;
}

static lattice_t fold(builtin_id_t id, const lattice_t *arguments, uint32_t count)
{
    jl_value_t *values[count + 1];
    for (uint32_t i = 0; i < count; i++) {
        if (!(values[i] = arguments[i]->constant))
            return NULL;
    }
    if (!is_safe_to_run(id, values))
        return NULL;
    jl_value_t *result = try_builtin(id, values, count);
    return result ? lattice_constant(result) : lattice_bottom;
}

// Intrinsics.

static jl_value_t *element_parameter(jl_value_t *type, size_t i, jl_typename_t *const *families)
{
    if (is_union(type)) {
        return type_union2(element_parameter(((union_t *)type)->a, i, families),
                           element_parameter(((union_t *)type)->b, i, families));
    }
    jl_value_t *body = type_unwrap(type);
    while (*families && !type_is_named(body, *families))
        families++;
    jl_value_t *element = *families ? type_parameter(body, i) : VALUE(jl_any_type);
    while (is_typevar(element))
        element = ((typevar_t *)element)->ub;
    return is_type(element) ? type_rewrap(element, type) : VALUE(jl_any_type);
}

static outcome_t infer_intrinsic(builtin_id_t id, const lattice_t *arguments, uint32_t count)
{
    const builtin_info_t *info = &builtin_info[id];
    jl_value_t *first = arguments[0]->type, *type = first;
    if (info->result == RESULT_BOOL) {
        type = VALUE(jl_bool_type);
    } else if (info->result == RESULT_CHECKED) {
        type =
            type_tuple((jl_value_t *[]){lattice_stored_type(arguments[0]), VALUE(jl_bool_type)}, 2);
    } else if (info->result == RESULT_CAST) {
        first = type = lattice_instance_type(arguments[0]);
    } else if (id == INTRINSIC_pointerref) {
        type = element_parameter(first, 0, (jl_typename_t *[]){jl_pointer_typename, NULL});
    } else if (id == INTRINSIC_atomic_fence) {
        type = VALUE(jl_nothing_type);
    }
    bool is_primitive = type_has_flags(first, TYPE_IS_PRIMITIVE | TYPE_IS_CONCRETE);
    bool has_same_sizes = is_primitive;
    for (uint32_t i = 1; i < count && info->effects != EFFECTS_MEMORY; i++) {
        const jl_datatype_t *other = (jl_datatype_t *)arguments[i]->type;
        is_primitive &= type_has_flags(other, TYPE_IS_PRIMITIVE | TYPE_IS_CONCRETE);
        has_same_sizes &= is_primitive && other->size == ((jl_datatype_t *)first)->size;
    }
    bool sizes_may_differ = (info->result == RESULT_CAST && id != INTRINSIC_bitcast) ||
                            id == INTRINSIC_shl_int || id == INTRINSIC_lshr_int ||
                            id == INTRINSIC_ashr_int;
    if (!is_primitive && id != INTRINSIC_atomic_fence) {
        outcome_t outcome = opaque(id, type);
        outcome.has_dynamic = true;
        return outcome;
    }
    outcome_t outcome =
        cheap(id, type, info->effects == EFFECTS_PURE && (has_same_sizes || sizes_may_differ));
    outcome.cost = info->effects == EFFECTS_THROWS ? 5 : id == INTRINSIC_bitcast ? 0 : 1;
    if (id == INTRINSIC_pointerref)
        outcome.effects = EFFECT_READ_ONLY;
    if (first != VALUE(jl_bool_type) || arguments[count - 1]->type != first)
        return outcome;
    lattice_t absorbing = id == INTRINSIC_and_int ? lattice_false : lattice_true;
    if (id == INTRINSIC_not_int)
        outcome.result = lattice_condition(0, lattice_false, lattice_true);
    else if ((id == INTRINSIC_and_int || id == INTRINSIC_or_int) &&
             (arguments[0] == absorbing || arguments[1] == absorbing))
        outcome = total(absorbing);
    return outcome;
}

// Fields.

static bool is_vararg_tuple(const jl_datatype_t *type)
{
    size_t count = type_parameter_count(type);
    return type->name == jl_tuple_typename && count && is_vararg(type_parameter(type, count - 1));
}

// The struct or tuple type beneath any UnionAll, or NULL.
static jl_datatype_t *shape_of(lattice_t object)
{
    jl_value_t *body =
        object->constant ? VALUE(type_of(object->constant)) : type_unwrap(object->type);
    if (!is_datatype(body))
        return NULL;
    jl_datatype_t *type = (jl_datatype_t *)body;
    if (type->name == jl_namedtuple_typename)
        return is_tuple(type_parameter(type, 0)) ? type : NULL;
    return type->name == jl_tuple_typename || !type->name->is_abstract ? type : NULL;
}

static int field_count_of(const jl_datatype_t *type)
{
    if (type->name == jl_tuple_typename)
        return is_vararg_tuple(type) ? -1 : (int)type_parameter_count(type);
    if (type->name == jl_namedtuple_typename)
        return (int)object_field_count(type_parameter(type, 0));
    return type->name->names ? (int)type->name->names->length : 0;
}

int infer_field_count(lattice_t object)
{
    const jl_datatype_t *type = shape_of(object);
    return type ? field_count_of(type) : -1;
}

int infer_field_position(const jl_datatype_t *type, const jl_value_t *field)
{
    if (is_symbol(field))
        return type->name == jl_tuple_typename ? -1
                                               : (int)object_field_index(type, (jl_sym_t *)field);
    int64_t position = is_int(field) ? unbox_int64(field) - 1 : -1;
    int64_t count = field_count_of(type) < 0 ? INT32_MAX : field_count_of(type);
    return position >= 0 && position < count ? (int)position : -1;
}

static lattice_t declared_field(lattice_t object, jl_datatype_t *type, uint32_t i)
{
    if (type_is_concrete(type))
        return lattice_of_type(type->types->items[i]);
    if (type->name == jl_namedtuple_typename) {
        jl_value_t *tuple = type_parameter(type, 1);
        tuple = type_unwrap(is_typevar(tuple) ? ((typevar_t *)tuple)->ub : tuple);
        if (!type_is_named(tuple, jl_tuple_typename) || !type_parameter_count(tuple))
            return lattice_any;
        type = (jl_datatype_t *)tuple;
    }
    jl_svec_t *types = type->name == jl_tuple_typename ? type->parameters : type_field_types(type);
    if (!types || types->length == 0)
        return lattice_any;
    jl_value_t *field = types->items[i < types->length ? i : types->length - 1];
    field = is_vararg(field) ? ((vararg_t *)field)->T : field;
    while (field && is_typevar(field))
        field = ((typevar_t *)field)->ub;
    return field && is_type(field) ? lattice_of_type(type_rewrap(field, object->type))
                                   : lattice_any;
}

// Whether a field keeps the value that it has once it is defined.
static bool is_fixed_field(const jl_datatype_t *type, uint32_t i)
{
    if (type == jl_datatype_type)
        return i <= offsetof(jl_datatype_t, parameters) / sizeof(void *) ||
               i == offsetof(jl_datatype_t, instance) / sizeof(void *);
    if (type == jl_typename_type)
        return i <= offsetof(jl_typename_t, wrapper) / sizeof(void *);
    if (type->flags & TYPE_IS_MEMORY)
        return i == 0;
    return !type->name->is_mutable || type->flags & TYPE_IS_KIND || type == jl_tvar_type ||
           field_has_flags(type, i, FIELD_IS_CONST);
}

lattice_t infer_field(lattice_t object, uint32_t i, bool *is_defined)
{
    *is_defined = true;
    if (object->kind == LATTICE_PARTIAL)
        return object->parts[i];
    jl_datatype_t *type = shape_of(object);
    if (object->constant && is_fixed_field(type, i) && object_field_is_defined(object->constant, i))
        return lattice_constant(object_get_field(object->constant, i));
    int count = field_count_of(type);
    *is_defined = (int)i < count - type->name->uninitialized_count;
    if (type_is_concrete(type)) {
        const field_layout_t *layout = &type->layout->fields[i];
        *is_defined |=
            layout->kind == FIELD_UNION || (layout->kind == FIELD_INLINE && layout->witness < 0);
    }
    return declared_field(object, type, i);
}

static outcome_t infer_getfield(lattice_t object, lattice_t field)
{
    if (is_union(object->type)) {
        outcome_t a = infer_getfield(lattice_of_type(((union_t *)object->type)->a), field);
        outcome_t b = infer_getfield(lattice_of_type(((union_t *)object->type)->b), field);
        return (outcome_t){lattice_join(a.result, b.result), a.effects & b.effects, .cost = 4};
    }
    jl_datatype_t *type = shape_of(object);
    if (!type || type == jl_module_type)
        return (outcome_t){lattice_any, EFFECT_READ_ONLY, true, true, CALL_COST};
    outcome_t outcome = {lattice_bottom, EFFECT_FOLDABLE};
    bool is_defined;
    if (field->constant) {
        int i = infer_field_position(type, field->constant);
        if (i < 0)
            return outcome;
        outcome.result = infer_field(object, (uint32_t)i, &is_defined);
        outcome.effects = (is_fixed_field(type, (uint32_t)i) ? EFFECT_FOLDABLE : EFFECT_READ_ONLY) |
                          (is_defined ? EFFECT_NO_THROW : 0);
        outcome.cost = type->name->is_mutable && !outcome.result->constant;
        return outcome;
    }
    int count = is_vararg_tuple(type) ? (int)type_parameter_count(type) : field_count_of(type);
    for (int i = 0; i < count; i++) {
        lattice_t each =
            object->kind == LATTICE_PARTIAL || (object->constant && is_tuple(object->constant))
                ? infer_field(object, (uint32_t)i, &is_defined)
                : declared_field(object, type, (uint32_t)i);
        outcome.result = lattice_join(outcome.result, each);
    }
    outcome.effects = type->name->is_mutable ? EFFECT_READ_ONLY : EFFECT_FOLDABLE;
    outcome.cost = 2;
    return outcome;
}

static outcome_t infer_isdefined(lattice_t object, lattice_t field)
{
    jl_datatype_t *type = shape_of(object);
    if (!type || type == jl_module_type || !field->constant || is_vararg_tuple(type) ||
        !(is_int(field->constant) || is_symbol(field->constant)))
        return opaque(BUILTIN_isdefined, jl_bool_type);
    int i = infer_field_position(type, field->constant);
    bool is_defined = false;
    if (i >= 0)
        infer_field(object, (uint32_t)i, &is_defined);
    if (i < 0 || is_defined ||
        (object->constant && is_fixed_field(type, (uint32_t)i) &&
         (!type->name->is_mutable || type == jl_datatype_type)))
        return total(lattice_of_bool(is_defined));
    return cheap(BUILTIN_isdefined, jl_bool_type, true);
}

static outcome_t infer_setfield(const lattice_t *arguments, uint32_t count)
{
    jl_datatype_t *type = shape_of(arguments[0]);
    outcome_t outcome = {arguments[2], EFFECT_TERMINATES, .cost = 2};
    int i =
        type && arguments[1]->constant ? infer_field_position(type, arguments[1]->constant) : -1;
    if (i >= 0 && count == 3 && type_is_concrete(type) && type != jl_module_type &&
        !is_fixed_field(type, (uint32_t)i) &&
        !field_has_flags(type, (uint32_t)i, FIELD_IS_ATOMIC) &&
        lattice_isa(arguments[2], type->types->items[i]))
        outcome.effects |= EFFECT_NO_THROW;
    outcome.has_dynamic = !type;
    return outcome;
}

static lattice_t declared_or_any(lattice_t object, lattice_t field)
{
    return infer_getfield(object->widened, field).result->widened;
}

// Covers Pair{T,T} or NamedTuple{(:old, :success),Tuple{T,Bool}} for the field's declared T.
static jl_value_t *atomic_result(builtin_id_t id, const lattice_t *arguments)
{
    jl_datatype_t *type = shape_of(arguments[0]);
    jl_value_t *field = arguments[1]->constant;
    int i = type && field && type_is_concrete(type) ? infer_field_position(type, field) : -1;
    if (i < 0)
        return VALUE(jl_any_type);
    jl_value_t *declared = type->types->items[i];
    if (id == BUILTIN_modifyfield)
        return type_apply(module_get(jl_core_module, "Pair"), (jl_value_t *[]){declared, declared},
                          2);
    jl_value_t *parameters[] = {
        tuple_new((jl_value_t *[]){VALUE(SYMBOL("old")), VALUE(SYMBOL("success"))}, 2),
        type_tuple((jl_value_t *[]){declared, VALUE(jl_bool_type)}, 2)};
    return type_apply(jl_namedtuple_type, parameters, 2);
}

static outcome_t infer_fieldtype(lattice_t owner, lattice_t field)
{
    outcome_t outcome = opaque(BUILTIN_fieldtype, jl_type_type);
    jl_datatype_t *type = (jl_datatype_t *)owner->constant;
    if (!type || !type_is_concrete(type) || field->constant)
        return outcome;
    lattice_t all = lattice_bottom;
    for (size_t i = 0; i < type->types->length; i++)
        all = lattice_join(all, lattice_constant(type->types->items[i]));
    outcome.result = all;
    outcome.has_abstract = true;
    return outcome;
}

static outcome_t infer_new(lattice_t of, const lattice_t *fields, uint32_t count)
{
    jl_datatype_t *type = (jl_datatype_t *)of->constant;
    if (!type || !type_is_concrete(type) || count > type->types->length) {
        outcome_t outcome = opaque(BUILTIN_new, lattice_instance_type(of));
        outcome.has_dynamic = true;
        return outcome;
    }
    lattice_t fitted[count + 1];
    bool all_fit = true;
    for (uint32_t i = 0; i < count; i++) {
        all_fit &= lattice_isa(fields[i], type->types->items[i]);
        fitted[i] = lattice_meet(fields[i], lattice_of_type(type->types->items[i]));
        if (fitted[i] == lattice_bottom)
            return may_throw(lattice_bottom, 0);
    }
    outcome_t outcome = {lattice_of_type(type), EFFECT_READ_ONLY | (all_fit ? EFFECT_NO_THROW : 0)};
    if (type->name->is_mutable) {
        outcome.cost = ALLOCATION_COST;
    } else if (count == type->types->length) {
        outcome.result = lattice_struct(type, fitted, count);
        outcome.effects |= EFFECT_CONSISTENT;
    }
    return outcome;
}

static outcome_t infer_splatnew(lattice_t of, lattice_t tuple)
{
    int count = type_is_named(tuple->type, jl_tuple_typename) ? infer_field_count(tuple) : -1;
    if (count < 0 || !of->constant || !type_is_concrete(of->constant) ||
        (size_t)count != ((jl_datatype_t *)of->constant)->types->length)
        return opaque(BUILTIN_splatnew, lattice_instance_type(of));
    lattice_t fields[count + 1];
    bool is_defined;
    for (int i = 0; i < count; i++)
        fields[i] = infer_field(tuple, (uint32_t)i, &is_defined);
    return infer_new(of, fields, (uint32_t)count);
}

// Types and tests.

static outcome_t infer_is(const lattice_t *arguments)
{
    outcome_t outcome = {lattice_bool, EFFECT_TOTAL, .cost = 1};
    if (lattice_meet(arguments[0]->widened, arguments[1]->widened) == lattice_bottom)
        return total(lattice_false);
    for (uint32_t i = 0; i < 2; i++) {
        lattice_t subject = arguments[i], other = arguments[1 - i];
        if (!other->constant || (type_is_concrete(subject->type) && subject != lattice_bool))
            continue;
        lattice_t otherwise = subject;
        if (subject == lattice_bool)
            otherwise = lattice_of_bool(other == lattice_false);
        else if (type_of(other->constant)->instance)
            otherwise = lattice_exclude(subject, VALUE(type_of(other->constant)));
        outcome.result = lattice_condition(i, lattice_meet(subject, other), otherwise);
    }
    return outcome;
}

static outcome_t infer_isa(lattice_t subject, lattice_t tested)
{
    jl_value_t *type = tested->constant;
    if (!type || !is_type(type) || type_has_free_vars(type)) {
        lattice_t possible = lattice_meet(subject, lattice_of_type(lattice_instance_type(tested)));
        outcome_t outcome = opaque(BUILTIN_isa, jl_bool_type);
        outcome.result = lattice_condition(0, possible, subject);
        outcome.has_abstract = true;
        return outcome;
    }
    if (lattice_isa(subject, type))
        return total(lattice_true);
    lattice_t result = lattice_condition(0, lattice_meet(subject, lattice_of_type(type)),
                                         lattice_exclude(subject, type));
    return (outcome_t){result, EFFECT_TOTAL, .cost = !result->constant};
}

static outcome_t infer_typeassert(lattice_t subject, lattice_t asserted)
{
    if (asserted->constant && is_type(asserted->constant) &&
        lattice_isa(subject, asserted->constant))
        return total(subject);
    return may_throw(lattice_meet(subject, lattice_of_type(lattice_instance_type(asserted))), 2);
}

static lattice_t infer_typeof(jl_value_t *type)
{
    if (is_union(type))
        return lattice_join(infer_typeof(((union_t *)type)->a), infer_typeof(((union_t *)type)->b));
    if (type_is_concrete(type))
        return lattice_constant(type);
    return lattice_of_type(jl_datatype_type);
}

// A struct type with some parameters unknown is still one of its family.
static outcome_t infer_apply_type(const lattice_t *arguments, uint32_t count)
{
    jl_value_t *head = arguments[0]->constant;
    outcome_t outcome =
        opaque(BUILTIN_apply_type, head && is_type(head) ? jl_type_type : VALUE(jl_any_type));
    outcome.has_abstract = outcome.has_dynamic = true;
    if (!head || !is_unionall(head) || !is_datatype(type_unwrap(head)) ||
        ((jl_datatype_t *)type_unwrap(head))->name->wrapper != head || head == jl_type_type)
        return outcome;
    jl_value_t *values[count], *rest = head;
    values[0] = head;
    for (uint32_t i = 1; i < count; i++, rest = ((unionall_t *)rest)->body) {
        // A type with free variables is only ever built on its way into a `where`.
        if (!is_unionall(rest) || arguments[i]->type == VALUE(jl_tvar_type))
            return outcome;
        typevar_t *variable = ((unionall_t *)rest)->var;
        jl_value_t *bound = type_has_free_vars(variable->ub) ? VALUE(jl_any_type) : variable->ub;
        values[i] = arguments[i]->constant
                        ? arguments[i]->constant
                        : VALUE(typevar_new(variable->name, jl_bottom_type, bound));
    }
    jl_value_t *applied = try_builtin(BUILTIN_apply_type, values, count);
    if (!applied)
        return outcome;
    applied = VALUE(type_singleton(applied));
    for (uint32_t i = count - 1; i > 0; i--) {
        if (!arguments[i]->constant)
            applied = type_unionall((typevar_t *)values[i], applied);
    }
    outcome.result = lattice_of_type(applied);
    return outcome;
}

static outcome_t infer_sizeof(lattice_t object)
{
    const jl_datatype_t *type = (jl_datatype_t *)object->type;
    if (type_is_concrete(type) && !(type->flags & (TYPE_IS_KIND | TYPE_IS_MEMORY)) &&
        type != jl_string_type && type != jl_symbol_type && type != jl_simplevector_type)
        return total(lattice_constant(box_int64(type->size)));
    return cheap(BUILTIN_size_of, jl_int64_type, type == jl_string_type);
}

// Arrays.

static jl_value_t *element_type(lattice_t container)
{
    return element_parameter(
        container->type, 0,
        (jl_typename_t *[]){jl_array_typename, jl_memory_typename, jl_memoryref_typename, NULL});
}

static bool is_container(lattice_t container)
{
    jl_value_t *type = container->type;
    return type_is_concrete(type) &&
           (type_is_named(type, jl_array_typename) || type_is_named(type, jl_memory_typename) ||
            type_is_named(type, jl_memoryref_typename));
}

static outcome_t infer_array_access(builtin_id_t id, const lattice_t *arguments, uint32_t count)
{
    bool is_known = is_container(arguments[0]) && arguments[count - 1]->widened == lattice_int;
    jl_value_t *element = element_type(arguments[0]), *result = arguments[0]->type;
    bool is_plain = false;
    if (is_known) {
        const field_layout_t *layout = &((jl_datatype_t *)arguments[0]->type)->layout->element;
        is_plain =
            layout->kind == FIELD_UNION || (layout->kind == FIELD_INLINE && layout->witness < 0);
    }
    bool never_throws = is_known;
    if (id == BUILTIN_arrayref) {
        result = element;
        never_throws = is_plain;
    } else if (id == BUILTIN_arrayisassigned) {
        if (is_plain)
            return total(lattice_true);
        result = VALUE(jl_bool_type);
    } else if (id == BUILTIN_memoryrefnew) {
        result = is_known ? type_apply(jl_memoryref_type, &element, 1) : jl_memoryref_type;
    } else if (id == BUILTIN_arrayset) {
        never_throws &= lattice_isa(arguments[1], element);
    }
    outcome_t outcome = is_known ? cheap(id, result, never_throws) : opaque(id, result);
    outcome.effects &= ~EFFECT_CONSISTENT;
    outcome.has_dynamic = !is_known;
    return outcome;
}

static outcome_t infer_foreigncall(const lattice_t *arguments)
{
    jl_value_t *type = arguments[1]->constant;
    if (type && type_is_named(type, jl_ref_typename))
        type = type_parameter(type, 0);
    return opaque(BUILTIN_foreigncall, type ? type : VALUE(jl_any_type));
}

// A splat of unknown length.
static outcome_t infer_apply_iterate(const lattice_t *arguments, uint32_t count)
{
    outcome_t outcome = opaque(BUILTIN_apply_iterate, jl_any_type);
    outcome.has_abstract = outcome.has_dynamic = true;
    if (arguments[1]->constant != builtin_value(BUILTIN_tuple))
        return outcome;
    lattice_t item = lattice_bottom;
    for (uint32_t i = 2; i < count; i++) {
        item = lattice_join(item, lattice_isa(arguments[i], VALUE(jl_anytuple_type))
                                      ? infer_getfield(arguments[i], lattice_int).result
                                      : lattice_of_type(element_type(arguments[i])));
    }
    jl_value_t *items =
        item == lattice_bottom ? NULL : type_vararg(lattice_stored_type(item), NULL);
    outcome.result = lattice_of_type(type_tuple(&items, items != NULL));
    return outcome;
}

// An order, as opposed to a flag for bounds checks, may be invalid and may synchronize.
static outcome_t with_options(outcome_t outcome, const lattice_t *arguments, uint32_t count)
{
    if (count > 3 || (count == 3 && arguments[2]->widened != lattice_bool))
        outcome.effects = EFFECT_TERMINATES;
    return outcome;
}

outcome_t infer_builtin(builtin_id_t id, const lattice_t *arguments, uint32_t count)
{
    lattice_t folded = fold(id, arguments, count);
    if (folded)
        return folded == lattice_bottom ? may_throw(folded, 0) : total(folded);
    if (id >= FIRST_INTRINSIC)
        return infer_intrinsic(id, arguments, count);

    switch (id) {
    case BUILTIN_is: return infer_is(arguments);
    case BUILTIN_isa: return infer_isa(arguments[0], arguments[1]);
    case BUILTIN_typeassert: return infer_typeassert(arguments[0], arguments[1]);
    case BUILTIN_type_of: return total(infer_typeof(lattice_stored_type(arguments[0])));
    case BUILTIN_throw: return may_throw(lattice_bottom, 0);
    case BUILTIN_rethrow: return (outcome_t){lattice_bottom};
    case BUILTIN_tuple: return total(lattice_tuple(arguments, count));
    case BUILTIN_ifelse:
        if (arguments[0] == lattice_true || arguments[0] == lattice_false)
            return total(arguments[arguments[0] == lattice_true ? 1 : 2]);
        return (outcome_t){lattice_join(arguments[1], arguments[2]),
                           arguments[0] == lattice_bool ? EFFECT_TOTAL : EFFECT_FOLDABLE,
                           .cost = 1};
    case BUILTIN_size_of: return infer_sizeof(arguments[0]);
    case BUILTIN_nfields:
        return infer_field_count(arguments[0]) < 0
                   ? cheap(id, jl_int64_type, true)
                   : total(lattice_constant(box_int64(infer_field_count(arguments[0]))));
    case BUILTIN_getfield:
        return with_options(infer_getfield(arguments[0], arguments[1]), arguments, count);
    case BUILTIN_isdefined:
        return with_options(infer_isdefined(arguments[0], arguments[1]), arguments, count);
    case BUILTIN_setfield: return infer_setfield(arguments, count);
    case BUILTIN_swapfield: return opaque(id, declared_or_any(arguments[0], arguments[1])->type);
    case BUILTIN_modifyfield:
    case BUILTIN_replacefield: return opaque(id, atomic_result(id, arguments));
    case BUILTIN_fieldtype: return infer_fieldtype(arguments[0], arguments[1]);
    case BUILTIN_new: return infer_new(arguments[0], arguments + 1, count - 1);
    case BUILTIN_splatnew: return infer_splatnew(arguments[0], arguments[1]);
    case BUILTIN_apply_type: return infer_apply_type(arguments, count);
    case BUILTIN_apply_iterate: return infer_apply_iterate(arguments, count);
    case BUILTIN_foreigncall: return infer_foreigncall(arguments);

    case BUILTIN_arrayref:
    case BUILTIN_arrayset:
    case BUILTIN_arrayisassigned:
    case BUILTIN_arrayunset:
    case BUILTIN_memoryrefnew: return infer_array_access(id, arguments, count);
    case BUILTIN_memorynew: return opaque(id, lattice_instance_type(arguments[0]));
    case BUILTIN_arraycopy: return opaque(id, arguments[0]->type);
    case BUILTIN_memoryrefoffset: return cheap(id, jl_int64_type, is_container(arguments[0]));
    case BUILTIN_stringnew: return opaque(id, jl_string_type);
    case BUILTIN_stringdata:
        return cheap(id, jl_uint8pointer_type, arguments[0]->type == VALUE(jl_string_type));
    case BUILTIN_stringbyte: return cheap(id, jl_uint8_type, false);
    case BUILTIN_objectaddress: return cheap(id, jl_voidpointer_type, true);
    case BUILTIN_current_task: return cheap(id, jl_task_type, true);
    case BUILTIN_keepalive: return (outcome_t){lattice_nothing, EFFECT_TOTAL};
    case BUILTIN_compilerbarrier:
        return opaque(id, arguments[0]->constant == VALUE(SYMBOL("type")) ? VALUE(jl_any_type)
                                                                          : arguments[1]->type);
    case BUILTIN_cglobal:
        if (count == 2 && arguments[1]->constant && is_type(arguments[1]->constant))
            return opaque(id,
                          type_apply(jl_pointer_type, &(jl_value_t *){arguments[1]->constant}, 1));
        return opaque(id, count == 1 ? VALUE(jl_voidpointer_type) : jl_pointer_type);

    case BUILTIN_issubtype:
    case BUILTIN_typeflag:
    case BUILTIN_setfieldonce:
    case BUILTIN_isdefinedglobal:
    case BUILTIN_applicable: return opaque(id, jl_bool_type);
    case BUILTIN_fieldindex:
    case BUILTIN_svec_len:
    case BUILTIN_elementsize:
    case BUILTIN_exception_depth: return opaque(id, jl_int64_type);
    case BUILTIN_svec:
    case BUILTIN_fieldtypes: return opaque(id, jl_simplevector_type);
    case BUILTIN_typejoin:
    case BUILTIN_typeintersect:
    case BUILTIN_return_type:
    case BUILTIN_get_binding_type: return opaque(id, jl_type_type);
    case BUILTIN_donotdelete:
    case BUILTIN_pop_exceptions: return opaque(id, jl_nothing_type);
    case BUILTIN_objectid: return opaque(id, jl_uint64_type);
    case BUILTIN_expr: return opaque(id, jl_expr_type);
    case BUILTIN_copy_ast: return opaque(id, arguments[0]->type);
    case BUILTIN_typevar: return opaque(id, jl_tvar_type);
    case BUILTIN_setglobal: return opaque(id, arguments[2]->type);
    default: return opaque(id, jl_any_type);
    }
}
