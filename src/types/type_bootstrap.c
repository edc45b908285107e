// The types that exist before any Julia code runs.
//
// Each struct is described by its fields, in the order of the C struct that mirrors it, and the
// size of the resulting layout is checked against that struct.
#include "dispatch/dispatch.h"
#include "types/types_internal.h"

enum { MOST_FIELDS = 32 };

// Fields are written `name:Type`, where the type is a name from BUILTIN_TYPE_TABLE or type_called.
// A leading `!` makes one constant. Those after a lone `?` may be undefined.
typedef struct {
    jl_datatype_t **type;
    bool is_mutable;
    size_t size;
    const char *fields;
} builtin_struct_t;

static const builtin_struct_t builtin_structs[] = {
    {&jl_datatype_type, true, sizeof(jl_datatype_t),
     "!name:TypeName !super:DataType !parameters:SimpleVector ? types:SimpleVector !instance:Any "
     "layout:Any !hash:UInt64 size:UInt32 alignment:UInt16 flags:UInt16 name_bits:UInt64"},
    {&jl_uniontype_type, false, sizeof(union_t), "a:Any b:Any"},
    {&jl_unionall_type, false, sizeof(unionall_t), "var:TypeVar body:Any"},
    {&jl_typeofbottom_type, false, 0, ""},
    {&jl_tvar_type, true, sizeof(typevar_t), "!name:Symbol !lb:Any !ub:Any"},
    {&jl_vararg_type, false, sizeof(vararg_t), "? T:Any N:Any"},
    {&jl_typename_type, true, sizeof(jl_typename_t),
     "!name:Symbol !module:Module !singletonname:Symbol !names:SimpleVector ? !fieldflags:Any "
     "!wrapper:Any methods:Any constructors:Any !hash:UInt64 "
     "!n_uninitialized:Int32 !builtin:UInt16 !abstract:Bool !mutable:Bool waiting:Any "
     "defined:Bool boxed:Bool"},
    {&jl_symbol_type, true, 0, ""},
    {&jl_string_type, true, 0, ""},
    {&jl_simplevector_type, true, 0, ""},
    {&jl_nothing_type, false, 0, ""},
    {&jl_expr_type, true, sizeof(expr_t), "head:Symbol args:Vector"},
    {&jl_quotenode_type, false, sizeof(cell_t), "value:Any"},
    {&jl_linenumbernode_type, false, sizeof(line_node_t), "line:Int64 file:File"},
    {&jl_globalref_type, false, sizeof(global_ref_t), "mod:Module name:Symbol"},
    {&jl_box_type, true, sizeof(cell_t), "? contents:Any"},
    {&jl_weakref_type, true, sizeof(cell_t), "value:Any"},
    {&jl_module_type, true, sizeof(jl_module_t),
     "!name:Symbol !parent:Module ? bindings:Any bindingcount:UInt64 usings:Any users:Any "
     "docs:Any file:Any line:Int64 !hash:UInt64 counter:UInt64"},
    {&jl_binding_type, true, sizeof(binding_t),
     "!module:Module !name:Symbol ? value:Any partitions:Any importers:Any backedges:Any "
     "cached_constant:Any cached_owner:Any cached_world:UInt64 flags:UInt64"},
    {&jl_binding_partition_type, true, sizeof(binding_partition_t),
     "? restriction:Any older:Any min_world:UInt64 kind:UInt64"},
    {&jl_bytecode_type, true, sizeof(bytecode_t),
     "? words:String constants:SimpleVector lines:String slotnames:SimpleVector "
     "static_names:SimpleVector keyword_names:SimpleVector module:Module name:Symbol file:Symbol "
     "nospecialize:UInt64 line:Int32 flags:UInt32 argument_count:UInt32 register_count:UInt32 "
     "value_site_count:UInt32 branch_site_count:UInt32 loop_site_count:UInt32"},
    {&jl_method_type, true, sizeof(method_t),
     "name:Symbol module:Module file:Symbol !sig:Any code:Bytecode ? generator:Any "
     "!primary_world:UInt64 last_world:UInt64 "
     "line:Int32 !nargs:Int32 !isva:Bool"},
    {&jl_method_instance_type, true, sizeof(specialization_t),
     "? !def:Method !specTypes:Any !sparam_vals:SimpleVector code:Bytecode cache:CodeInstance "
     "backedges:Any native:CodeInstance profile:Ptr shortcut:Ptr call_count:Ptr"},
    {&jl_code_instance_type, true, sizeof(code_instance_t),
     "? !def:MethodInstance next:CodeInstance rettype:Any rettype_const:Any roots:Any "
     "assumptions:Any min_world:UInt64 max_world:UInt64 effects:UInt64 ended_in:UInt64 "
     "compiled:Ptr "
     "entry:Ptr"},
};

typedef struct {
    jl_datatype_t **type, **super;
    uint32_t bits; // 0 for an abstract type.
} builtin_atom_t;

static const builtin_atom_t builtin_atoms[] = {
    {&jl_any_type, &jl_any_type, 0},
    {&jl_function_type, &jl_any_type, 0},
    {&jl_builtin_type, &jl_function_type, 0},
    {&jl_intrinsic_type, &jl_builtin_type, 0},
    {&jl_number_type, &jl_any_type, 0},
    {&jl_real_type, &jl_number_type, 0},
    {&jl_floatingpoint_type, &jl_real_type, 0},
    {&jl_integer_type, &jl_real_type, 0},
    {&jl_signed_type, &jl_integer_type, 0},
    {&jl_unsigned_type, &jl_integer_type, 0},
    {&jl_abstractchar_type, &jl_any_type, 0},
    {&jl_abstractstring_type, &jl_any_type, 0},
    {&jl_exception_type, &jl_any_type, 0},
    {&jl_io_type, &jl_any_type, 0},
    {&jl_bool_type, &jl_integer_type, 8},
    {&jl_char_type, &jl_abstractchar_type, 32},
    {&jl_int8_type, &jl_signed_type, 8},
    {&jl_int16_type, &jl_signed_type, 16},
    {&jl_int32_type, &jl_signed_type, 32},
    {&jl_int64_type, &jl_signed_type, 64},
    {&jl_int128_type, &jl_signed_type, 128},
    {&jl_uint8_type, &jl_unsigned_type, 8},
    {&jl_uint16_type, &jl_unsigned_type, 16},
    {&jl_uint32_type, &jl_unsigned_type, 32},
    {&jl_uint64_type, &jl_unsigned_type, 64},
    {&jl_uint128_type, &jl_unsigned_type, 128},
    {&jl_float16_type, &jl_floatingpoint_type, 16},
    {&jl_float32_type, &jl_floatingpoint_type, 32},
    {&jl_float64_type, &jl_floatingpoint_type, 64},
};

static const struct {
    jl_datatype_t **type;
    const char *name;
} builtin_names[] = {
#define AS_ROW(variable, name) {&(variable), name},
    BUILTIN_TYPE_TABLE(AS_ROW)
#undef AS_ROW
};

static void initialize(jl_datatype_t *type, type_definition_t definition)
{
    size_t i = 0;
    while (*builtin_names[i].type != type)
        i++;
    definition.name = jl_symbol(builtin_names[i].name);
    datatype_initialize(type, &definition);
}

static jl_value_t *type_called(const jl_sym_t *name)
{
    if (name == SYMBOL("Ptr"))
        return VALUE(jl_voidpointer_type);
    if (name == SYMBOL("Vector"))
        return VALUE(jl_array_any_type);
    if (name == SYMBOL("File"))
        return type_union2(VALUE(jl_nothing_type), VALUE(jl_symbol_type));
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++) {
        if (!strcmp(builtin_names[i].name, name->name))
            return VALUE(*builtin_names[i].type);
    }
    fatal("no builtin type is called %s", name->name);
}

typedef struct {
    jl_value_t *names[MOST_FIELDS], *type_names[MOST_FIELDS];
    char flags[MOST_FIELDS];
    size_t count, optional_count;
    bool has_flags;
} field_list_t;

static field_list_t parse_fields(const char *text)
{
    field_list_t list = {0};
    bool optional = false;
    for (; *text; text += strspn(text, " ")) {
        if (*text == '?') {
            optional = true;
            text++;
            continue;
        }
        if (*text == '!') {
            list.flags[list.count] = FIELD_IS_CONST;
            text++;
            list.has_flags = true;
        }
        size_t length = strcspn(text, ":");
        list.names[list.count] = VALUE(jl_symbol_n(text, length));
        text += length + 1;
        length = strcspn(text, " ");
        list.type_names[list.count++] = VALUE(jl_symbol_n(text, length));
        text += length;
        list.optional_count += optional;
    }
    return list;
}

static type_definition_t struct_definition(const field_list_t *fields, bool is_mutable)
{
    return (type_definition_t){
        .field_names = svec_new(fields->names, fields->count),
        .field_flags =
            fields->has_flags ? (string_t *)jl_pchar_to_string(fields->flags, fields->count) : NULL,
        .uninitialized_count = (int32_t)fields->optional_count,
        .is_mutable = is_mutable,
    };
}

static void finish_struct(const builtin_struct_t *description)
{
    jl_datatype_t *type = *description->type;
    field_list_t fields = parse_fields(description->fields);
    jl_svec_t *types = svec_allocate(fields.count);
    for (size_t i = 0; i < fields.count; i++)
        types->items[i] = type_called((jl_sym_t *)fields.type_names[i]);
    type_define_fields(type, types);
    if (type->size != description->size)
        fatal("the fields of %s do not match its C struct", type->name->name->name);
}

static jl_value_t *variable(const char *name, jl_value_t *bound)
{
    return VALUE(typevar_new(jl_symbol(name), BOTTOM, bound));
}

static jl_datatype_t *declare(jl_value_t **wrapper, jl_typename_t **typename, const char *name,
                              jl_svec_t *parameters, type_definition_t definition)
{
    definition.name = jl_symbol(name);
    definition.parameters = parameters;
    jl_datatype_t *body = type_define(&definition);
    *typename = body->name;
    *wrapper = body->name->wrapper;
    return body;
}

#define APPLY(name, ...) \
    datatype_apply(name, (jl_value_t *[]){__VA_ARGS__}, COUNT_OF(((jl_value_t *[]){__VA_ARGS__})))

static const type_definition_t abstract_definition = {.is_abstract = true};

static void make_tuple_and_type(void)
{
    initialize(jl_anytuple_type, (type_definition_t){0});
    jl_tuple_typename = jl_anytuple_type->name;
    jl_tuple_typename->is_defined = true;
    jl_vararg_any = vararg_new(NULL, NULL);
    jl_value_t *any_elements = vararg_new(ANY, NULL);
    // The interned type takes the place of the one made to stand for the family.
    jl_anytuple_type = as_datatype(type_tuple(&any_elements, 1));
    jl_tuple_typename->wrapper = VALUE(jl_anytuple_type);
    jl_emptytuple_type = as_datatype(type_tuple(jl_emptysvec->items, 0));
    jl_emptytuple = jl_emptytuple_type->instance;

    jl_datatype_t *type = declare(&jl_type_type, &jl_type_typename, "Type",
                                  SVEC(variable("T", ANY)), abstract_definition);
    type_define_fields(type, NULL);
    jl_datatype_type->super = jl_uniontype_type->super = jl_unionall_type->super = type;
    jl_typeofbottom_type->super = type_singleton(BOTTOM);

    type = declare(&jl_namedtuple_type, &jl_namedtuple_typename, "NamedTuple",
                   SVEC(variable("names", ANY), variable("T", VALUE(jl_anytuple_type))),
                   (type_definition_t){0});
    type_define_fields(type, NULL);
}

static void make_pointers(void)
{
    type_define_fields(declare(&jl_ref_type, &jl_ref_typename, "Ref", SVEC(variable("T", ANY)),
                               abstract_definition),
                       NULL);
    jl_value_t *T = variable("T", ANY);
    jl_datatype_t *pointer = declare(&jl_pointer_type, &jl_pointer_typename, "Ptr", SVEC(T),
                                     (type_definition_t){.primitive_bits = 64});
    type_define_super(pointer, APPLY(jl_ref_typename, T));
    type_define_fields(pointer, NULL);
    jl_voidpointer_type = as_datatype(APPLY(jl_pointer_typename, VALUE(jl_nothing_type)));
    jl_uint8pointer_type = as_datatype(APPLY(jl_pointer_typename, VALUE(jl_uint8_type)));
}

static type_definition_t with_fields(const char *text, bool is_mutable)
{
    field_list_t fields = parse_fields(text);
    return struct_definition(&fields, is_mutable);
}

static void make_arrays(void)
{
    jl_datatype_t *type =
        declare(&jl_abstractarray_type, &jl_abstractarray_typename, "AbstractArray",
                SVEC(variable("T", ANY), variable("N", ANY)), abstract_definition);
    type_define_fields(type, NULL);

    jl_value_t *T = variable("T", ANY), *N = variable("N", ANY);
    type = declare(&jl_densearray_type, &jl_densearray_typename, "DenseArray", SVEC(T, N),
                   abstract_definition);
    type_define_super(type, APPLY(jl_abstractarray_typename, T, N));
    type_define_fields(type, NULL);

    T = variable("T", ANY);
    type = declare(&jl_memory_type, &jl_memory_typename, "Memory", SVEC(T),
                   with_fields("!length:Int64 !ptr:Ptr", true));
    type_define_super(type, APPLY(jl_densearray_typename, T, box_int64(1)));
    type_define_fields(type, SVEC(VALUE(jl_int64_type), VALUE(jl_voidpointer_type)));

    T = variable("T", ANY);
    type = declare(&jl_memoryref_type, &jl_memoryref_typename, "MemoryRef", SVEC(T),
                   with_fields("ptr_or_offset:Ptr mem:Memory", false));
    type_define_super(type, APPLY(jl_ref_typename, T));
    type_define_fields(type, SVEC(VALUE(jl_voidpointer_type), APPLY(jl_memory_typename, T)));

    T = variable("T", ANY);
    N = variable("N", ANY);
    type = declare(&jl_array_type, &jl_array_typename, "Array", SVEC(T, N),
                   with_fields("ref:MemoryRef size:NTuple", true));
    type_define_super(type, APPLY(jl_densearray_typename, T, N));
    type_define_fields(type, SVEC(APPLY(jl_memoryref_typename, T),
                                  APPLY(jl_tuple_typename, vararg_new(VALUE(jl_int64_type), N))));

    jl_memory_any_type = as_datatype(APPLY(jl_memory_typename, ANY));
    jl_array_any_type = as_datatype(APPLY(jl_array_typename, ANY, box_int64(1)));
}

static void initialize_task(void)
{
#define AS_TEXT(type, name, julia_type) #name ":_ "
    field_list_t fields = parse_fields(TASK_FIELD_TABLE(AS_TEXT));
#undef AS_TEXT
    for (size_t i = 0; i < fields.count; i++)
        fields.flags[i] = fields.names[i] == VALUE(SYMBOL("_state")) ? FIELD_IS_ATOMIC : 0;
    fields.has_flags = true;
    initialize(jl_task_type, struct_definition(&fields, true));
}

static void finish_task(void)
{
#define AS_TYPE(type, name, julia_type) VALUE(julia_type),
    jl_value_t *types[] = {TASK_FIELD_TABLE(AS_TYPE)};
#undef AS_TYPE
    type_define_fields(jl_task_type, svec_new(types, COUNT_OF(types)));
    assert(jl_task_type->size == offsetof(jl_task_t, roots));
}

void types_bootstrap(void)
{
    // Every type gets its address first, so that any object can be made.
    jl_datatype_type = datatype_allocate();
    *object_header(jl_datatype_type) |= (uintptr_t)jl_datatype_type;
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++) {
        if (!*builtin_names[i].type)
            *builtin_names[i].type = datatype_allocate();
    }
    jl_datatype_type->flags = jl_uniontype_type->flags = jl_unionall_type->flags =
        jl_typeofbottom_type->flags = TYPE_IS_KIND;
    jl_emptysvec = svec_allocate(0);
    jl_bottom_type = gc_allocate(jl_current_task, jl_typeofbottom_type, 0);
    jl_typeofbottom_type->instance = jl_bottom_type;
    boxes_bootstrap();

    for (const builtin_atom_t *atom = builtin_atoms; atom < builtin_atoms + COUNT_OF(builtin_atoms);
         atom++) {
        initialize(*atom->type,
                   (type_definition_t){.primitive_bits = atom->bits, .is_abstract = !atom->bits});
        (*atom->type)->super = *atom->super;
    }
    for (size_t i = 0; i < COUNT_OF(builtin_structs); i++) {
        jl_datatype_t *type = *builtin_structs[i].type;
        initialize(type, with_fields(builtin_structs[i].fields, builtin_structs[i].is_mutable));
        // The engine passes these by address, and some of them are told apart by it.
        type->name->is_boxed |= type->flags & TYPE_IS_KIND || type == jl_vararg_type;
    }
    jl_string_type->super = jl_abstractstring_type;
    initialize_task();

    for (size_t i = 0; i < COUNT_OF(builtin_atoms); i++)
        type_define_fields(*builtin_atoms[i].type, NULL);
    type_define_fields(jl_nothing_type, NULL);
    jl_nothing = jl_nothing_type->instance;
    make_tuple_and_type();
    make_pointers();
    make_arrays();
    for (size_t i = 0; i < COUNT_OF(builtin_structs); i++) {
        if (!(*builtin_structs[i].type)->name->is_defined)
            finish_struct(&builtin_structs[i]);
    }
    finish_task();
}
