// Values: the header word, and the layout of every object that C knows.
//
// A value is a 16-aligned pointer with one header word before it: its type's address, with the
// collector's bits in the low four. Each struct here mirrors a Julia type whose fields have the
// same order; a NULL reference is an undefined field.
//
// Allocation never collects (see gc/gc.h), so nothing declared in src/object needs its arguments
// or results rooted.
#pragma once
#include "support/common.h"

typedef struct jl_value_t jl_value_t;
typedef struct jl_datatype_t jl_datatype_t;
typedef struct jl_module_t jl_module_t;
typedef struct jl_task_t jl_task_t;
typedef struct binding binding_t;
typedef struct bytecode bytecode_t;
typedef struct method method_t;
typedef struct specialization specialization_t;
typedef struct code_instance code_instance_t;

#define VALUE(pointer) ((jl_value_t *)(pointer))
#define HEADER_GC_BITS ((uintptr_t)15)
#define WORLD_MAX SIZE_MAX

static inline uintptr_t *object_header(const void *value)
{
    return (uintptr_t *)value - 1;
}

static inline jl_datatype_t *type_of(const void *value)
{
    return (jl_datatype_t *)(*object_header(value) & ~HEADER_GC_BITS);
}

// Variable-sized objects. Symbols and strings end with a NUL that `length` leaves out.

typedef struct jl_sym_t {
    size_t length;
    uint64_t hash;
    char name[];
} jl_sym_t;

// Also holds the engine's raw tables (layouts, instructions), which are then 8-aligned.
typedef struct {
    size_t length;
    char bytes[];
} string_t;

typedef struct jl_svec_t {
    size_t length;
    jl_value_t *items[]; // May be NULL in the engine's own tables.
} jl_svec_t;

typedef struct {
    size_t length;
    void *data; // The collector knows who owns it.
} memory_t;

typedef struct {
    void *data;
    memory_t *memory;
} memory_ref_t;

typedef struct jl_array_t {
    void *data; // With `memory`, the field `ref`.
    memory_t *memory;
    size_t dims[];
} jl_array_t;

// A hash set of objects, embedded in its owner as two fields. See object/object_set.h.
typedef struct {
    _Atomic(jl_svec_t *) slots;
    size_t count;
} object_set_t;

// Types.

typedef enum {
    FIELD_BOXED,  // A reference.
    FIELD_INLINE, // The bytes of an immutable value, which may hold references or be empty.
    FIELD_UNION,  // `size` bytes of payload, then one byte that selects a member (0-based).
} field_kind_t;

typedef struct {
    uint32_t offset, size;
    uint32_t kind; // A field_kind_t.
    // For FIELD_INLINE, the offset within the field of a reference that is NULL while the field is
    // undefined; -1 if it holds no reference.
    int32_t witness;
} field_layout_t;

typedef struct {
    size_t byte_length; // A layout is stored as a String.
    uint32_t field_count, pointer_count;
    // For Memory{T}, MemoryRef{T} and Array{T,N}: how one element is stored. Its `offset` holds
    // the stride, which is at least 1.
    field_layout_t element;
    field_layout_t fields[]; // Followed by the byte offset of every reference, as uint32_t.
} layout_t;

static inline const uint32_t *layout_pointer_offsets(const layout_t *layout)
{
    return (const uint32_t *)(layout->fields + layout->field_count);
}

typedef struct jl_typename_t {
    jl_sym_t *name;
    jl_module_t *module;
    jl_sym_t *singleton_name; // Field `singletonname`: "f" for typeof(f), whose `name` is "#f".
    jl_svec_t *names;         // Of the fields.
    string_t *field_flags;    // A byte of FIELD_IS_* for each field, or NULL if none has any.
    jl_value_t *wrapper;
    jl_value_t *methods;          // Dispatch's table for calls of its instances, or NULL.
    jl_value_t *constructors;     // Dispatch's table for calls of its types, or NULL.
    uint64_t hash;                // From its name and module, never from an address.
    int32_t uninitialized_count;  // Field `n_uninitialized`: the most that a `new` leaves out.
    uint16_t builtin;             // A builtin_id_t, or 0.
    bool is_abstract, is_mutable; // Fields `abstract`, `mutable`.
    jl_svec_t *waiting;           // While it is being defined, a chain of types that need it.
    bool is_defined;              // Its field types are known.
    bool is_boxed;                // Its values are never stored inline.
} jl_typename_t;

enum { FIELD_IS_CONST = 1, FIELD_IS_ATOMIC = 2 };

enum {
    TYPE_HAS_FREE_VARS = 1 << 0,
    TYPE_IS_CONCRETE = 1 << 1,
    TYPE_IS_DISPATCH_TUPLE = 1 << 2,
    TYPE_IS_BITS = 1 << 3,   // Concrete, immutable and without references.
    TYPE_IS_INLINE = 1 << 4, // Stored as FIELD_INLINE; travels in registers.
    TYPE_IS_PRIMITIVE = 1 << 5,
    TYPE_IS_KIND = 1 << 6,     // Its instances are types.
    TYPE_HAS_PADDING = 1 << 7, // Or unions: equal values may differ in their bytes.
    TYPE_IS_MEMORY = 1 << 8,   // A concrete Memory{T}.
};

// Invariant: a concrete type has its `types`, `layout`, `size`, `alignment` and `instance` by the
// time that src/types returns it (unless its definition is still under way).
struct jl_datatype_t {
    jl_typename_t *name;
    jl_datatype_t *super;
    jl_svec_t *parameters;
    jl_svec_t *types;     // Of the fields. For types that are not concrete, ask type_field_types.
    jl_value_t *instance; // If it is a singleton type.
    layout_t *layout;
    uint64_t hash;
    uint32_t size; // Of an instance, without the header; the fixed part of a variable-sized one.
    uint16_t alignment;
    uint16_t flags;
    uint64_t name_bits; // Of a tuple type, for type_equality_hash; 0 until it is asked for.
};

typedef struct {
    jl_value_t *a, *b;
} union_t;

typedef struct {
    jl_sym_t *name;
    jl_value_t *lb, *ub;
} typevar_t;

typedef struct {
    typevar_t *var;
    jl_value_t *body;
} unionall_t;

typedef struct {
    jl_value_t *T, *N; // Either may be NULL.
} vararg_t;

// Syntax.

typedef struct {
    jl_sym_t *head;
    jl_array_t *args;
} expr_t;

typedef struct {
    int64_t line;
    jl_value_t *file; // A symbol or nothing.
} line_node_t;

typedef struct {
    jl_module_t *mod;
    jl_sym_t *name;
} global_ref_t;

// QuoteNode(value), Core.Box(contents) and WeakRef(value).
typedef struct {
    jl_value_t *value;
} cell_t;

// The types and values that C names. An image saves and restores exactly these roots.
//    C name                      Julia name
#define BUILTIN_TYPE_TABLE(X)                        \
    X(jl_any_type, "Any")                            \
    X(jl_datatype_type, "DataType")                  \
    X(jl_uniontype_type, "Union")                    \
    X(jl_unionall_type, "UnionAll")                  \
    X(jl_typeofbottom_type, "TypeofBottom")          \
    X(jl_tvar_type, "TypeVar")                       \
    X(jl_vararg_type, "TypeofVararg")                \
    X(jl_typename_type, "TypeName")                  \
    X(jl_symbol_type, "Symbol")                      \
    X(jl_string_type, "String")                      \
    X(jl_simplevector_type, "SimpleVector")          \
    X(jl_nothing_type, "Nothing")                    \
    X(jl_anytuple_type, "Tuple")                     \
    X(jl_function_type, "Function")                  \
    X(jl_builtin_type, "Builtin")                    \
    X(jl_intrinsic_type, "IntrinsicFunction")        \
    X(jl_number_type, "Number")                      \
    X(jl_real_type, "Real")                          \
    X(jl_floatingpoint_type, "AbstractFloat")        \
    X(jl_integer_type, "Integer")                    \
    X(jl_signed_type, "Signed")                      \
    X(jl_unsigned_type, "Unsigned")                  \
    X(jl_abstractchar_type, "AbstractChar")          \
    X(jl_abstractstring_type, "AbstractString")      \
    X(jl_exception_type, "Exception")                \
    X(jl_io_type, "IO")                              \
    X(jl_bool_type, "Bool")                          \
    X(jl_char_type, "Char")                          \
    X(jl_int8_type, "Int8")                          \
    X(jl_int16_type, "Int16")                        \
    X(jl_int32_type, "Int32")                        \
    X(jl_int64_type, "Int64")                        \
    X(jl_int128_type, "Int128")                      \
    X(jl_uint8_type, "UInt8")                        \
    X(jl_uint16_type, "UInt16")                      \
    X(jl_uint32_type, "UInt32")                      \
    X(jl_uint64_type, "UInt64")                      \
    X(jl_uint128_type, "UInt128")                    \
    X(jl_float16_type, "Float16")                    \
    X(jl_float32_type, "Float32")                    \
    X(jl_float64_type, "Float64")                    \
    X(jl_expr_type, "Expr")                          \
    X(jl_quotenode_type, "QuoteNode")                \
    X(jl_linenumbernode_type, "LineNumberNode")      \
    X(jl_globalref_type, "GlobalRef")                \
    X(jl_box_type, "Box")                            \
    X(jl_weakref_type, "WeakRef")                    \
    X(jl_task_type, "Task")                          \
    X(jl_module_type, "Module")                      \
    X(jl_binding_type, "Binding")                    \
    X(jl_binding_partition_type, "BindingPartition") \
    X(jl_bytecode_type, "Bytecode")                  \
    X(jl_method_type, "Method")                      \
    X(jl_method_instance_type, "MethodInstance")     \
    X(jl_code_instance_type, "CodeInstance")

// Parametric types: the wrapper (a UnionAll) and its name.
#define BUILTIN_WRAPPER_TABLE(X)                                         \
    X(jl_type_type, jl_type_typename, "Type")                            \
    X(jl_namedtuple_type, jl_namedtuple_typename, "NamedTuple")          \
    X(jl_ref_type, jl_ref_typename, "Ref")                               \
    X(jl_pointer_type, jl_pointer_typename, "Ptr")                       \
    X(jl_abstractarray_type, jl_abstractarray_typename, "AbstractArray") \
    X(jl_densearray_type, jl_densearray_typename, "DenseArray")          \
    X(jl_memory_type, jl_memory_typename, "Memory")                      \
    X(jl_memoryref_type, jl_memoryref_typename, "MemoryRef")             \
    X(jl_array_type, jl_array_typename, "Array")

#define BUILTIN_ROOT_TABLE(X)                                    \
    X(jl_value_t, jl_bottom_type) /* Union{} */                  \
    X(jl_value_t, jl_vararg_any)  /* The value of `Vararg` */    \
    X(jl_typename_t, jl_tuple_typename)                          \
    X(jl_datatype_t, jl_emptytuple_type)                         \
    X(jl_datatype_t, jl_voidpointer_type)                        \
    X(jl_datatype_t, jl_uint8pointer_type)                       \
    X(jl_datatype_t, jl_memory_any_type)                         \
    X(jl_datatype_t, jl_array_any_type) /* Vector{Any} */        \
    X(jl_value_t, jl_nothing)                                    \
    X(jl_value_t, jl_true)                                       \
    X(jl_value_t, jl_false)                                      \
    X(jl_value_t, jl_emptytuple)                                 \
    X(jl_svec_t, jl_emptysvec)                                   \
    X(jl_module_t, jl_core_module)                               \
    X(jl_module_t, jl_base_module)                               \
    X(jl_module_t, jl_main_module)                               \
    X(jl_svec_t, small_integers)    /* Boxes: see box_int64 */   \
    X(jl_svec_t, builtin_functions) /* By builtin_id_t */        \
    X(jl_svec_t, image_symbols)     /* See symbol_snapshot */    \
    X(jl_value_t, interned_types)   /* See types/intern_set.h */ \
    X(jl_value_t, interned_specializations)                      \
    X(jl_value_t, dispatch_root) /* Whatever dispatch keeps */

#define AS_TYPE(variable, name) extern jl_datatype_t *variable;
#define AS_WRAPPER(variable, typename, name) \
    extern jl_value_t *variable;             \
    extern jl_typename_t *typename;
#define AS_ROOT(type, variable) extern type *variable;
BUILTIN_TYPE_TABLE(AS_TYPE)
BUILTIN_WRAPPER_TABLE(AS_WRAPPER)
BUILTIN_ROOT_TABLE(AS_ROOT)
#undef AS_TYPE
#undef AS_WRAPPER
#undef AS_ROOT

// The address of each root above.
extern jl_value_t **const object_roots[];
extern const size_t object_root_count;

// Counters that an image carries along with the roots.
typedef struct {
    _Atomic size_t world;   // The newest world age.
    _Atomic size_t gensyms; // Names made up so far.
} counters_t;
extern counters_t counters;

static inline size_t world_latest(void)
{
    return atomic_load_explicit(&counters.world, memory_order_acquire);
}

// Tests.

#define DEFINE_TYPE_TEST(name, type)           \
    static inline bool name(const void *value) \
    {                                          \
        return type_of(value) == (type);       \
    }
DEFINE_TYPE_TEST(is_datatype, jl_datatype_type)
DEFINE_TYPE_TEST(is_union, jl_uniontype_type)
DEFINE_TYPE_TEST(is_unionall, jl_unionall_type)
DEFINE_TYPE_TEST(is_typevar, jl_tvar_type)
DEFINE_TYPE_TEST(is_vararg, jl_vararg_type)
DEFINE_TYPE_TEST(is_symbol, jl_symbol_type)
DEFINE_TYPE_TEST(is_string, jl_string_type)
DEFINE_TYPE_TEST(is_svec, jl_simplevector_type)
DEFINE_TYPE_TEST(is_bool, jl_bool_type)
DEFINE_TYPE_TEST(is_int, jl_int64_type)
DEFINE_TYPE_TEST(is_expr, jl_expr_type)
DEFINE_TYPE_TEST(is_quote_node, jl_quotenode_type)
DEFINE_TYPE_TEST(is_line_node, jl_linenumbernode_type)
DEFINE_TYPE_TEST(is_global_ref, jl_globalref_type)
DEFINE_TYPE_TEST(is_module, jl_module_type)
#undef DEFINE_TYPE_TEST

static inline bool is_type(const void *value)
{
    return type_of(value)->flags & TYPE_IS_KIND;
}

static inline bool is_tuple(const void *value)
{
    return type_of(value)->name == jl_tuple_typename;
}

static inline bool is_array(const void *value)
{
    return type_of(value)->name == jl_array_typename;
}

// Whether `value` is a DataType with all of `flags`.
static inline bool type_has_flags(const void *value, unsigned flags)
{
    return is_datatype(value) && (((const jl_datatype_t *)value)->flags & flags) == flags;
}

// Whether `value` is a DataType of the family `name`, such as jl_tuple_typename.
static inline bool type_is_named(const void *value, const jl_typename_t *name)
{
    return is_datatype(value) && ((const jl_datatype_t *)value)->name == name;
}

static inline jl_value_t *type_parameter(const void *datatype, size_t i)
{
    return ((const jl_datatype_t *)datatype)->parameters->items[i];
}

static inline size_t type_parameter_count(const void *datatype)
{
    return ((const jl_datatype_t *)datatype)->parameters->length;
}

// Boxes. A Bool is always jl_true or jl_false, and a singleton always its type's `instance`.

jl_value_t *box_bits(jl_datatype_t *type, const void *bytes); // Any inline type.
jl_value_t *box_int64(int64_t value);
jl_value_t *box_uint64(uint64_t value);
jl_value_t *box_float64(double value);
jl_value_t *box_pointer(jl_datatype_t *type, const void *address);
void boxes_bootstrap(void); // Makes jl_true, jl_false and small_integers.

static inline jl_value_t *box_bool(bool value)
{
    return value ? jl_true : jl_false;
}

static inline int64_t unbox_int64(const jl_value_t *value)
{
    return *(const int64_t *)value;
}

// Structs and tuples. Field indices start at 0. Nothing here checks types or bounds.

jl_value_t *object_allocate(jl_datatype_t *type); // Zeroed; the instance, for a singleton.
jl_value_t *object_new(jl_datatype_t *type, jl_value_t *const *fields, size_t count);
jl_value_t *tuple_new(jl_value_t *const *items, size_t count);
jl_value_t *object_get_field(jl_value_t *object, size_t i); // NULL if undefined.
void object_set_field(jl_value_t *object, size_t i, jl_value_t *value);
bool object_field_is_defined(jl_value_t *object, size_t i);
ptrdiff_t object_field_index(const jl_datatype_t *type, const jl_sym_t *name); // Or -1.

static inline size_t object_field_count(const void *object)
{
    return type_of(object)->layout->field_count;
}

// One field or element of declared type `type` at `address`, inside `owner`.
jl_value_t *slot_load(const field_layout_t *slot, jl_value_t *type, const void *address);
void slot_store(const field_layout_t *slot, jl_value_t *type, void *owner, void *address,
                jl_value_t *value);

bool jl_egal(const jl_value_t *a, const jl_value_t *b);
uint64_t jl_object_id(const jl_value_t *value);

// Whether the identity of its instances comes from where they were made. In an image such an object
// keeps that identity in the word before its header.
bool object_id_is_address(const jl_datatype_t *type);

static inline uint64_t *object_saved_id(const void *value)
{
    return (uint64_t *)value - 2;
}

// Strings and simple vectors.

string_t *string_allocate(size_t length);
jl_value_t *jl_pchar_to_string(const char *bytes, size_t length);
jl_value_t *jl_cstr_to_string(const char *text);
jl_svec_t *svec_allocate(size_t length); // Filled with NULL.
jl_svec_t *svec_new(jl_value_t *const *items, size_t length);
#define SVEC(...) svec_new((jl_value_t *[]){__VA_ARGS__}, COUNT_OF(((jl_value_t *[]){__VA_ARGS__})))

// Memory and arrays. The `list_` functions work on a Vector{Any}.

memory_t *memory_new(jl_datatype_t *memory_type, size_t length); // Throws if too large.
size_t array_length(const jl_array_t *array);
jl_value_t *array_get(const jl_array_t *array, size_t i);      // NULL if undefined.
jl_array_t *list_new(jl_value_t *const *items, size_t length); // Undefined if `items` is NULL.
void list_push(jl_array_t *list, void *item);
void list_set(jl_array_t *list, size_t i, void *item);

static inline size_t list_length(const jl_array_t *list)
{
    return list ? list->dims[0] : 0;
}

static inline jl_value_t **list_items(const jl_array_t *list)
{
    return list->data;
}

// Syntax trees.

jl_value_t *expr_new(jl_sym_t *head, jl_value_t *const *args, size_t count);
#define EXPR(head, ...) \
    expr_new(head, (jl_value_t *[]){__VA_ARGS__}, COUNT_OF(((jl_value_t *[]){__VA_ARGS__})))
jl_value_t *quote_node_new(jl_value_t *value);
jl_value_t *line_node_new(int64_t line, jl_value_t *file);
jl_value_t *global_ref_new(jl_module_t *module, jl_sym_t *name);

static inline bool is_expr_of(const void *value, const jl_sym_t *head)
{
    return is_expr(value) && ((const expr_t *)value)->head == head;
}

static inline size_t expr_count(const void *expr)
{
    return ((const expr_t *)expr)->args->dims[0];
}

static inline jl_value_t *expr_arg(const void *expr, size_t i)
{
    return list_items(((const expr_t *)expr)->args)[i];
}
