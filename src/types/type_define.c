// Defining new families of types.
//
// Between `type_define` and `type_define_fields` the program runs, and may make types that mention
// the unfinished one. Those wait on its name, and are finished along with it.
#include "gc/reclaim.h"
#include "types/types_internal.h"

enum { LARGEST_PRIMITIVE_BITS = 1 << 23 };

jl_datatype_t *type_define(const type_definition_t *definition)
{
    const char *name = definition->name->name;
    const jl_svec_t *parameters = definition->parameters, *fields = definition->field_names;
    for (size_t i = 0; parameters && i < parameters->length; i++) {
        if (!is_typevar(parameters->items[i]))
            throw_type_error_in(name, "type parameter", VALUE(jl_tvar_type), parameters->items[i]);
    }
    for (size_t i = 0; fields && i < fields->length; i++) {
        for (size_t j = 0; j < i; j++) {
            if (fields->items[i] == fields->items[j])
                jl_errorf("duplicate field name: \"%s\" is not unique",
                          ((jl_sym_t *)fields->items[i])->name);
        }
    }
    if (definition->primitive_bits % 8 != 0 || definition->primitive_bits >= LARGEST_PRIMITIVE_BITS)
        jl_errorf("invalid number of bits in primitive type %s", name);
    jl_datatype_t *type = datatype_allocate();
    datatype_initialize(type, definition);
    reclaim_hold(type->name); // Caches and profiles hold types without rooting them.
    reclaim_count_definition();
    return type;
}

// Why `super` cannot have `type` declared beneath it, or NULL.
static const char *supertype_objection(const jl_datatype_t *type, jl_value_t *super)
{
    if (!is_datatype(super))
        return "can only subtype data types";
    const jl_typename_t *name = as_datatype(super)->name;
    if (name == type->name)
        return "a type cannot subtype itself";
    if (name == jl_tuple_typename)
        return "cannot subtype a tuple type";
    if (name == jl_namedtuple_typename)
        return "cannot subtype a named tuple type";
    if (name == jl_type_typename)
        return "cannot add subtypes to Type";
    if (!name->is_abstract)
        return "can only subtype abstract types";
    return NULL;
}

static jl_svec_t *next_waiting(const jl_svec_t *link)
{
    return (jl_svec_t *)link->items[1];
}

void type_define_super(jl_datatype_t *type, jl_value_t *super)
{
    const char *objection = supertype_objection(type, super);
    if (objection)
        jl_errorf("invalid subtyping in definition of %s: %s.", type->name->name->name, objection);
    batch_t batch;
    batch_begin(&batch);
    GC_STORE(type, super, as_datatype(super));
    for (const jl_svec_t *link = type->name->waiting; link; link = next_waiting(link)) {
        jl_datatype_t *instance = as_datatype(link->items[0]);
        if (instance->name != type->name)
            continue;
        jl_value_t *inherited = type_substitute_parameters(super, instance);
        if (is_datatype(inherited))
            GC_STORE(instance, super, as_datatype(inherited));
    }
    batch_end(&batch);
}

void type_define_fields(jl_datatype_t *type, jl_svec_t *field_types)
{
    jl_typename_t *name = type->name;
    if (!field_types)
        field_types = jl_emptysvec;
    if (name->is_defined || field_types->length != name->names->length)
        jl_errorf("invalid definition of the fields of %s", name->name->name);
    for (size_t i = 0; i < field_types->length; i++) {
        if (!is_type_or_typevar(field_types->items[i]))
            throw_type_error_in(name->name->name, "type definition", jl_type_type,
                                field_types->items[i]);
    }
    batch_t batch;
    batch_begin(&batch);
    for (size_t i = 0; i < field_types->length && !name->is_boxed; i++)
        name->is_boxed = layout_embeds(field_types->items[i], name);
    GC_STORE(type, types, field_types);
    name->is_defined = true;
    batch_add(type);
    for (const jl_svec_t *link = name->waiting; link; link = next_waiting(link))
        batch_add(as_datatype(link->items[0]));
    name->waiting = NULL;
    batch_end(&batch);
}

// The variables that are paired while two definitions are compared.
typedef struct pairing {
    const typevar_t *old, *fresh;
    const struct pairing *outer;
} pairing_t;

typedef struct {
    const jl_typename_t *old, *fresh;
} redefinition_t;

// Whether two types are written alike, taking the new family for the old.
static bool written_alike(const redefinition_t *names, jl_value_t *old, jl_value_t *fresh,
                          const pairing_t *pairing)
{
    if (old == fresh)
        return true;
    if (!old || !fresh || type_of(old) != type_of(fresh))
        return false;
    check_stack(jl_current_task);
    if (is_datatype(old)) {
        const jl_typename_t *name = as_datatype(fresh)->name;
        if (as_datatype(old)->name != (name == names->fresh ? names->old : name) ||
            type_parameter_count(old) != type_parameter_count(fresh))
            return false;
        for (size_t i = 0; i < type_parameter_count(old); i++) {
            if (!written_alike(names, type_parameter(old, i), type_parameter(fresh, i), pairing))
                return false;
        }
        return true;
    }
    if (is_typevar(old)) {
        while (pairing && VALUE(pairing->old) != old)
            pairing = pairing->outer;
        return pairing && VALUE(pairing->fresh) == fresh;
    }
    if (is_unionall(old)) {
        const typevar_t *a = as_unionall(old)->var, *b = as_unionall(fresh)->var;
        return written_alike(names, a->lb, b->lb, pairing) &&
               written_alike(names, a->ub, b->ub, pairing) &&
               written_alike(names, as_unionall(old)->body, as_unionall(fresh)->body,
                             &(pairing_t){a, b, pairing});
    }
    if (is_union(old)) {
        // The order of members depends on their layouts, which an unfinished type lacked.
        size_t count = type_union_count(old), found = 0;
        for (size_t i = 0; i < count && count == type_union_count(fresh); i++) {
            size_t j = 0;
            while (j < count && !written_alike(names, type_union_member(old, i),
                                               type_union_member(fresh, j), pairing))
                j++;
            found += j < count;
        }
        return found == count;
    }
    if (is_vararg(old))
        return written_alike(names, ((vararg_t *)old)->T, ((vararg_t *)fresh)->T, pairing) &&
               written_alike(names, ((vararg_t *)old)->N, ((vararg_t *)fresh)->N, pairing);
    return jl_egal(old, fresh);
}

static bool same_body(const redefinition_t *names, jl_value_t *old, jl_value_t *fresh,
                      const pairing_t *pairing)
{
    if (is_unionall(old))
        return same_body(names, as_unionall(old)->body, as_unionall(fresh)->body,
                         &(pairing_t){as_unionall(old)->var, as_unionall(fresh)->var, pairing});
    const jl_datatype_t *a = as_datatype(old), *b = as_datatype(fresh);
    if ((a->flags ^ b->flags) & TYPE_IS_PRIMITIVE ||
        (a->flags & TYPE_IS_PRIMITIVE && a->size != b->size))
        return false;
    for (size_t i = 0; i < a->name->names->length; i++) {
        if (!written_alike(names, a->types->items[i], b->types->items[i], pairing))
            return false;
    }
    return written_alike(names, VALUE(a->super), VALUE(b->super), pairing);
}

static bool same_flags(const string_t *a, const string_t *b)
{
    return a && b ? !memcmp(a->bytes, b->bytes, a->length) : a == b;
}

bool type_same_definition(jl_value_t *old, jl_value_t *fresh)
{
    if (!is_datatype(type_unwrap(old)))
        return false;
    const jl_typename_t *a = as_datatype(type_unwrap(old))->name;
    const jl_typename_t *b = as_datatype(type_unwrap(fresh))->name;
    redefinition_t names = {a, b};
    return a->wrapper == old && a->is_defined && a->name == b->name && a->module == b->module &&
           a->is_abstract == b->is_abstract && a->is_mutable == b->is_mutable &&
           a->uninitialized_count == b->uninitialized_count &&
           a->names->length == b->names->length &&
           !memcmp(a->names->items, b->names->items, a->names->length * sizeof(jl_value_t *)) &&
           same_flags(a->field_flags, b->field_flags) && written_alike(&names, old, fresh, NULL) &&
           same_body(&names, old, fresh, NULL);
}
