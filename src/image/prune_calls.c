// Following the program's calls by their inferred types, which keeps far less than following names.
//
// What inference resolves is known from its edges. Each remaining call is an open *site*: its
// methods are those that can take the types that are made, and they are inferred in turn: for each
// such type if there are few, or else for the site's own.
// Where a library only builds the message of an exception, open sites are left unfollowed, since
// printing a value of any type reaches nearly everything; but not if any handler looks at what it
// catches.
#include "compiler/compiler.h"
#include "dispatch/dispatch_internal.h"
#include "image/prune_internal.h"
#include "object/symbol.h"
#include "runtime/builtins.h"
#include "support/symbols.h"
#include "types/types.h"

enum { MOST_BODIES = 2000, MOST_CALLS_PER_SITE = 32, MOST_BLOCKS = 64 };

typedef enum { NOT_REACHED, FOR_MESSAGE, NEEDED } need_t;

typedef struct {
    arena_t *arena;
    jl_value_t *signature;
    VECTOR(method_t *) methods; // Those that it may call, and that have not been followed.
} site_t;

typedef struct {
    pruner_t *pruner;
    arena_t *arena;
    map_t needs, known_sites;
    map_t results; // From a dynamic call to its type, where that is better than inference's.
    specialization_list_t pending;
    value_list_t made, vaguely_made; // Concrete types, and the others.
    VECTOR(site_t) sites;
    VECTOR(code_instance_t *) instances;
    bool follows_messages, has_failed;
} follower_t;

static bool is_listed(const jl_array_t *functions, jl_value_t *signature)
{
    jl_value_t *callee = type_parameter(type_unwrap(signature), 0);
    for (size_t i = 0; i < list_length(functions); i++) {
        if (type_identical(callee, type_for_dispatch(list_items(functions)[i])))
            return true;
    }
    return false;
}

static bool is_report(const follower_t *follower, jl_value_t *signature)
{
    return is_listed(follower->pruner->roots->reports, signature);
}

static void add_body(follower_t *follower, specialization_t *specialization, need_t need)
{
    uintptr_t *known = (uintptr_t *)map_slot(follower->arena, &follower->needs, specialization);
    if (*known >= need)
        return;
    *known = need;
    prune_mark(follower->pruner, specialization, KEPT);
    VECTOR_PUSH(follower->arena, &follower->pending, specialization);
}

static bool add_candidate(method_t *method, void *context)
{
    site_t *site = context;
    if (method->last_world == WORLD_MAX)
        VECTOR_PUSH(site->arena, &site->methods, method);
    return true;
}

// Whether a builtin can call a function or read a global that only its arguments' values tell.
static bool reaches_by_value(builtin_id_t id)
{
    return id == BUILTIN_getglobal || id == BUILTIN_isdefinedglobal || id == BUILTIN_applicable ||
           id == BUILTIN_invoke || id == BUILTIN_invokelatest || id == BUILTIN_invoke_in_world ||
           id == BUILTIN_apply_iterate || id == BUILTIN_modifyfield || id == BUILTIN_eval ||
           id == BUILTIN_include;
}

static builtin_id_t builtin_of_type(const jl_value_t *type)
{
    const jl_value_t *function = is_datatype(type) ? ((jl_datatype_t *)type)->instance : NULL;
    return function ? builtin_id_of(function) : 0;
}

// Returns the specialization that it runs, if there is just one.
static specialization_t *add_site(follower_t *follower, jl_value_t *signature, need_t need)
{
    if (signature == jl_bottom_type || is_report(follower, signature))
        return NULL;
    follower->has_failed |=
        need == NEEDED && reaches_by_value(builtin_of_type(type_parameter(signature, 0)));
    if (type_has_flags(signature, TYPE_IS_DISPATCH_TUPLE)) {
        method_t *method = dispatch_which(signature, world_latest());
        specialization_t *only = method ? method_specialize(method, signature, NULL) : NULL;
        if (only)
            add_body(follower, only, need);
        return only;
    }
    if (need == NEEDED && !map_get(&follower->known_sites, signature)) {
        map_put(follower->arena, &follower->known_sites, signature, signature);
        site_t site = {follower->arena, signature};
        filter_t filter = filter_of(signature);
        visit_candidates(callee_of(signature), &filter, add_candidate, &site);
        VECTOR_PUSH(follower->arena, &follower->sites, site);
    }
    return NULL;
}

static jl_value_t *type_at(const follower_t *follower, const ir_value_t *value)
{
    jl_value_t *better = map_get(&follower->results, value);
    return better ? better : ir_constant_of(value) ? type_for_dispatch(value->object) : value->type;
}

// The call of operand `first` with those after it.
static jl_value_t *signature_from(const follower_t *follower, const ir_value_t *call,
                                  uint32_t first)
{
    jl_svec_t *types = svec_allocate(call->operand_count - first);
    for (size_t i = 0; i < types->length; i++)
        types->items[i] = type_at(follower, call->operands[first + i]);
    return type_tuple(types->items, types->length);
}

#define SIGNATURE(...) \
    type_tuple((jl_value_t *[]){__VA_ARGS__}, COUNT_OF(((jl_value_t *[]){__VA_ARGS__})))

static void add_any_call(follower_t *follower, jl_value_t *callee, need_t need)
{
    add_site(follower, SIGNATURE(callee, type_vararg(VALUE(jl_any_type), NULL)), need);
}

static void add_made(follower_t *follower, jl_value_t *type, need_t need)
{
    if (need == NEEDED && !type_has_flags(type, TYPE_IS_CONCRETE))
        VECTOR_PUSH(follower->arena, &follower->vaguely_made, type);
}

static void follow_splat(follower_t *follower, const ir_value_t *call, need_t need)
{
    jl_value_t *iterate = type_at(follower, call->operands[0]);
    jl_value_t *callee = type_at(follower, call->operands[1]);
    add_any_call(follower, callee, need);
    if (builtin_of_type(callee) == BUILTIN_tuple)
        add_made(follower, call->type, need);
    for (uint32_t i = 2; i < call->operand_count; i++) {
        jl_value_t *type = call->operands[i]->type;
        if (!jl_subtype(type, VALUE(jl_anytuple_type)))
            add_site(follower, SIGNATURE(iterate, type, type_vararg(VALUE(jl_any_type), NULL)),
                     need);
    }
}

// Of the field that operand `first` and the next name.
static jl_value_t *field_type_at(const follower_t *follower, const ir_value_t *call, uint32_t first)
{
    jl_datatype_t *owner = (jl_datatype_t *)type_at(follower, call->operands[first]);
    const jl_value_t *name = ir_constant_of(call->operands[first + 1]);
    ptrdiff_t field = type_has_flags(owner, TYPE_IS_CONCRETE) && name && is_symbol(name)
                          ? object_field_index(owner, (jl_sym_t *)name)
                          : -1;
    return field < 0 ? VALUE(jl_any_type) : owner->types->items[field];
}

static void follow_modification(follower_t *follower, const ir_value_t *call, need_t need)
{
    add_site(follower,
             SIGNATURE(type_at(follower, call->operands[2]), field_type_at(follower, call, 0),
                       type_at(follower, call->operands[3])),
             need);
}

// A task, finalizer or exit hook is called by the engine, with nothing, its object or a status.
static void follow_listed(follower_t *follower, const specialization_t *specialization)
{
    jl_value_t *tuple = specialization->signature;
    follower->has_failed |= is_listed(follower->pruner->roots->reflections, tuple);
    if (!is_listed(follower->pruner->roots->registrars, tuple))
        return;
    if (!is_datatype(tuple) || tuple_shape(tuple).rest) {
        follower->has_failed = true;
        return;
    }
    jl_value_t *argument =
        type_parameter_count(tuple) > 2 ? type_parameter(tuple, 2) : VALUE(jl_int32_type);
    add_site(follower, SIGNATURE(type_parameter(tuple, 1)), NEEDED);
    add_site(follower, SIGNATURE(type_parameter(tuple, 1), argument), NEEDED);
}

static bool runs_unknown_code(const jl_value_t *c_function)
{
    const char *name = c_function && is_symbol(c_function) ? ((jl_sym_t *)c_function)->name : "";
    return strcmp(name, "foreign_callback") == 0 || strstr(name, "toplevel_eval") ||
           strstr(name, "macroexpand");
}

static void follow_builtin(follower_t *follower, const ir_value_t *call, need_t need)
{
    switch (call->index) {
    case BUILTIN_applicable:
    case BUILTIN_invokelatest: add_site(follower, signature_from(follower, call, 0), need); break;
    case BUILTIN_invoke_in_world:
        add_site(follower, signature_from(follower, call, 1), need);
        break;
    case BUILTIN_apply_iterate: follow_splat(follower, call, need); break;
    case BUILTIN_modifyfield: follow_modification(follower, call, need); break;
    case BUILTIN_foreigncall:
        follower->has_failed |= runs_unknown_code(ir_constant_of(call->operands[0]));
        break;
    case BUILTIN_new:
    case BUILTIN_splatnew:
    case BUILTIN_tuple:
    case BUILTIN_memorynew: add_made(follower, call->type, need); break;
    case BUILTIN_getfield:
    case BUILTIN_isdefined:
        follower->has_failed |= need == NEEDED && call->operand_count > 1 &&
                                call->operands[0]->type == VALUE(jl_module_type) &&
                                !ir_constant_of(call->operands[1]);
        break;
    case BUILTIN_getglobal:
    case BUILTIN_isdefinedglobal:
        follower->has_failed |= need == NEEDED && (!ir_constant_of(call->operands[0]) ||
                                                   !ir_constant_of(call->operands[1]));
        break;
    case BUILTIN_eval:
    case BUILTIN_include:
    case BUILTIN_invoke: follower->has_failed |= need == NEEDED; break;
    default: break;
    }
}

static void follow_assignment(follower_t *follower, const ir_value_t *call, need_t need)
{
    jl_value_t *binding = ir_constant_of(call->operands[0]);
    jl_value_t *type = binding_resolve((binding_t *)binding, world_latest()).restriction;
    if (type && is_type(type) && !jl_subtype(call->operands[1]->type, type))
        add_site(follower,
                 SIGNATURE(VALUE(type_of(module_get(jl_base_module, "convert"))),
                           VALUE(type_singleton(type)), call->operands[1]->type),
                 need);
}

static jl_value_t *result_of(const follower_t *follower, const ir_value_t *call,
                             specialization_t *callee)
{
    const method_t *method = callee->def;
    bool reads_field = method->name == SYMBOL("getproperty") && method->module == jl_base_module &&
                       call->operand_count == 3 &&
                       type_parameter(type_unwrap(method->sig), 1) == VALUE(jl_any_type);
    return reads_field ? field_type_at(follower, call, 1)
                       : compiler_result_type(callee, world_latest());
}

static void follow_value(follower_t *follower, const ir_value_t *value, need_t need)
{
    if (value->op == IR_INVOKE) {
        specialization_t *callee = (specialization_t *)value->object;
        if (is_listed(follower->pruner->roots->writers, callee->signature) &&
            type_has_flags(signature_from(follower, value, 0), TYPE_IS_DISPATCH_TUPLE))
            add_site(follower, signature_from(follower, value, 0), need); // Not its shared body.
        else if (!is_report(follower, callee->signature))
            add_body(follower, callee, need);
    } else if (value->op == IR_CALL) {
        specialization_t *only = add_site(follower, signature_from(follower, value, 0), need);
        if (only)
            map_put(follower->arena, &follower->results, value, result_of(follower, value, only));
    } else if (value->op == IR_BUILTIN) {
        follow_builtin(follower, value, need);
    } else if (value->op == IR_HELPER && value->index == IR_HELPER_SET_GLOBAL) {
        follow_assignment(follower, value, need);
    } else if (value->op == IR_GET_GLOBAL) {
        prune_mark(follower->pruner, value->object, USED);
    }
}

static const method_t *method_of(const ir_function_t *body, const ir_value_t *value)
{
    const ir_location_t *location = value->location;
    return (location && location->specialization ? location->specialization : body->specialization)
        ->def;
}

// Every value that an instruction is given may end up anywhere, but for what it calls.
static void use_operands(const follower_t *follower, const ir_value_t *value, bool is_programs)
{
    bool is_call = value->op == IR_INVOKE || value->op == IR_CALL;
    if (value->op == IR_BUILTIN && value->index == BUILTIN_is)
        return;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const ir_value_t *operand = value->operands[i];
        const jl_value_t *constant = ir_constant_of(operand);
        if (!constant)
            prune_mark_made(follower->pruner, operand->type);
        else if ((is_programs || !is_symbol(constant)) && (i > 0 || !is_call))
            prune_mark(follower->pruner, constant, USED);
    }
}

static bool is_writer(const follower_t *follower, jl_value_t *signature)
{
    if (signature == jl_bottom_type)
        return false;
    jl_value_t *callee = type_parameter(type_unwrap(signature), 0);
    if (type_is_named(callee, jl_type_typename) && !type_has_free_vars(callee))
        return jl_subtype(type_parameter(callee, 0), module_get(jl_core_module, "Exception"));
    return is_listed(follower->pruner->roots->writers, signature);
}

static bool calls_writer(const follower_t *follower, const ir_value_t *value)
{
    return (value->op == IR_CALL || value->op == IR_INVOKE) &&
           is_writer(follower, signature_from(follower, value, 0));
}

// Whether a later instruction of its block takes it.
static bool is_taken(const ir_value_t *value)
{
    for (const ir_value_t *user = value->next; user; user = user->next) {
        for (uint32_t i = 0; i < user->operand_count; i++) {
            if (user->operands[i] == value)
                return true;
        }
    }
    return false;
}

static bool is_inside(const ir_location_t *location, const specialization_t *frame)
{
    while (location && location->specialization != frame)
        location = location->inlined_at;
    return location;
}

// Whether every path from here throws before it leaves `frame`. A block is also cold if it leads to
// `exit`, or to a throw of some caller's.
static bool ends_in_throw(const follower_t *follower, const ir_value_t *value,
                          const specialization_t *frame, int *blocks_left)
{
    const ir_block_t *block = value->block;
    if (--*blocks_left < 0 || !(block->flags & IR_BLOCK_COLD))
        return false;
    for (; value != block->last; value = value->next) {
        if (value->location && !is_inside(value->location, frame))
            return false;
    }
    for (uint32_t i = 0; i < block->successor_count; i++) {
        if (!ends_in_throw(follower, block->successors[i]->first, frame, blocks_left))
            return false;
    }
    const ir_value_t *end = block->last->previous;
    return block->successor_count > 0 || !end || end->op == IR_HELPER ||
           (end->op == IR_BUILTIN && end->index == BUILTIN_throw) || calls_writer(follower, end);
}

// Whether a library does this only to describe a failure, rather than, say, to clean up before it.
static bool is_for_message(const follower_t *follower, const ir_value_t *value)
{
    if (follower->follows_messages || !(value->block->flags & IR_BLOCK_COLD))
        return false;
    bool describes = calls_writer(follower, value) || (value->op != IR_INVOKE && is_taken(value));
    for (const ir_location_t *at = value->location; at && at->specialization; at = at->inlined_at) {
        const specialization_t *frame = at->specialization;
        if (reach_is_programs(frame->def->module))
            return false;
        bool is_writing = is_listed(follower->pruner->roots->writers, frame->signature);
        if (describes && !is_writing && ends_in_throw(follower, value, frame, &(int){MOST_BLOCKS}))
            return true;
        describes = is_writing;
    }
    return false;
}

// The handler around the whole program does not count, as it only reports.
static bool reads_exception(const follower_t *follower, const ir_function_t *body,
                            const ir_value_t *value)
{
    if (value->op != IR_BUILTIN || value->index != BUILTIN_current_exception)
        return false;
    jl_value_t *outermost = list_items(follower->pruner->roots->signatures)[0];
    return method_of(body, value) != dispatch_which(outermost, world_latest());
}

// Goes over what has been scanned again, since any message may now be seen. Without --trim, names
// keep all that messages need.
static void follow_messages(follower_t *follower)
{
    if (follower->follows_messages || !follower->pruner->roots->is_closed)
        return;
    follower->follows_messages = true;
    for (uint32_t i = 0; i < follower->instances.count; i++)
        VECTOR_PUSH(follower->arena, &follower->pending, follower->instances.items[i]->def);
}

static void scan(follower_t *follower, specialization_t *specialization)
{
    need_t need = (need_t)(uintptr_t)map_get(&follower->needs, specialization);
    bool can_expand = !specialization->def->generator ||
                      type_has_flags(specialization->signature, TYPE_IS_DISPATCH_TUPLE);
    const ir_function_t *body =
        can_expand ? compiler_optimize(specialization, world_latest()) : NULL;
    if (!body) {
        follower->has_failed |= need == NEEDED;
        return;
    }
    VECTOR_PUSH(follower->arena, &follower->instances, body->instance);
    prune_mark_made(follower->pruner, body->result_type);
    if (need == NEEDED)
        follow_listed(follower, specialization);
    if (body->has_rest)
        add_made(follower, body->arguments[body->argument_count - 1]->type, need);
    IR_FOR_EACH_BLOCK (body, block) {
        IR_FOR_EACH_VALUE (block, value) {
            bool is_programs = reach_is_programs(method_of(body, value)->module);
            use_operands(follower, value, is_programs);
            if (need == NEEDED && reads_exception(follower, body, value))
                follow_messages(follower);
            for (const ir_location_t *at = value->location; need == NEEDED && at && at->inlined_at;
                 at = at->inlined_at)
                follow_listed(follower, at->specialization);
            follow_value(follower, value, is_for_message(follower, value) ? FOR_MESSAGE : need);
        }
    }
}

// Widening sites.

// The made types that an argument of this type can have. False if some are not concrete.
static bool find_inhabitants(const follower_t *follower, jl_value_t *type, value_list_t *found)
{
    if (type_has_flags(type, TYPE_IS_CONCRETE) && !type_has_flags(type, TYPE_IS_KIND)) {
        VECTOR_PUSH(follower->arena, found, type);
        return true;
    }
    if (type_is_named(type, jl_type_typename) && !type_has_free_vars(type)) {
        VECTOR_PUSH(follower->arena, found, type);
        return true;
    }
    if (!is_type(type) || type_intersect(type, jl_type_type) != jl_bottom_type)
        return false;
    for (uint32_t i = 0; i < follower->vaguely_made.count; i++) {
        if (type_intersect(follower->vaguely_made.items[i], type) != jl_bottom_type)
            return false;
    }
    for (uint32_t i = 0; i < follower->made.count; i++) {
        if (jl_subtype(follower->made.items[i], type))
            VECTOR_PUSH(follower->arena, found, follower->made.items[i]);
    }
    return true;
}

// Adds each call of made types that the signature stands for, unless they are many or unknown.
static bool add_each_call(follower_t *follower, jl_value_t *signature)
{
    jl_value_t *tuple = type_unwrap(signature);
    if (!is_datatype(tuple) || tuple_shape(tuple).rest)
        return false;
    size_t count = type_parameter_count(tuple), calls = 1;
    value_list_t *choices = ARENA_ARRAY(follower->arena, value_list_t, count);
    for (size_t i = 0; i < count; i++) {
        if (!find_inhabitants(follower, type_rewrap(type_parameter(tuple, i), signature),
                              &choices[i]))
            return false;
        calls *= calls <= MOST_CALLS_PER_SITE ? choices[i].count : choices[i].count > 0;
    }
    jl_svec_t *types = svec_allocate(count);
    for (size_t call = 0; call < calls && calls <= MOST_CALLS_PER_SITE; call++) {
        for (size_t i = 0, rest = call; i < count; rest /= choices[i++].count)
            types->items[i] = choices[i].items[rest % choices[i].count];
        add_site(follower, type_tuple(types->items, count), NEEDED);
    }
    return calls <= MOST_CALLS_PER_SITE;
}

// Returns whether the method needs no more attention, whatever types are made later.
static bool follow_method(follower_t *follower, method_t *method, jl_value_t *call)
{
    jl_value_t *shared = type_intersect(call, method->sig);
    if (shared == jl_bottom_type)
        return true;
    const method_t *covering = dispatch_which(shared, world_latest());
    if (covering && type_more_specific(covering->sig, method->sig))
        return true;
    if (add_each_call(follower, shared))
        return false;
    add_body(follower, method_specialize(method, shared, NULL), NEEDED);
    return true;
}

static void widen_site(follower_t *follower, site_t *site)
{
    jl_value_t *callee = type_parameter(site->signature, 0);
    bool is_named =
        type_has_flags(callee, TYPE_IS_CONCRETE) || type_is_named(callee, jl_type_typename);
    for (uint32_t i = site->methods.count; i-- > 0;) {
        method_t *method = site->methods.items[i];
        if (prune_can_be_called(follower->pruner, method->sig, is_named) &&
            follow_method(follower, method, site->signature))
            site->methods.items[i] = site->methods.items[--site->methods.count];
    }
}

static void widen_sites(follower_t *follower)
{
    const pruner_t *pruner = follower->pruner;
    follower->made.count = 0;
    for (uint32_t i = 0; i < pruner->marked.count; i++) {
        jl_value_t *type = pruner->marked.items[i];
        if (type_has_flags(type, TYPE_IS_CONCRETE) && level_of(pruner, type) == USED)
            VECTOR_PUSH(follower->arena, &follower->made, type);
    }
    for (uint32_t i = 0; i < follower->sites.count; i++)
        widen_site(follower, &follower->sites.items[i]);
}

static void add_engine_calls(follower_t *follower)
{
    for (const char *const *name = runtime_base_names; *name; name++) {
        jl_value_t *called = module_get(jl_base_module, *name);
        if (called && type_of(called)->instance &&
            strcmp(*name, "convert") != 0) // That one is seen at assignments.
            add_site(follower, SIGNATURE(VALUE(type_of(called)), VALUE(jl_any_type)), NEEDED);
    }
}

bool prune_follow_calls(pruner_t *pruner)
{
    follower_t follower = {pruner, &pruner->arena};
    const jl_array_t *signatures = pruner->roots->signatures;
    add_engine_calls(&follower);
    for (size_t i = 0; i < list_length(signatures); i++)
        add_site(&follower, list_items(signatures)[i], NEEDED);
    while (follower.pending.count > 0 && !follower.has_failed) {
        while (follower.pending.count > 0 && follower.instances.count < MOST_BODIES &&
               !follower.has_failed)
            scan(&follower, follower.pending.items[--follower.pending.count]);
        follower.has_failed |= follower.pending.count > 0;
        prune_mark_pending(pruner);
        widen_sites(&follower);
    }
    if (follower.has_failed)
        return false;

    // Shared code branches on types, and the rehearsal may not have taken every branch.
    for (uint32_t i = 0; i < pruner->roots->rehearsed.count; i++) {
        specialization_t *called = pruner->roots->rehearsed.items[i];
        prune_mark(pruner, called, KEPT);
        if (called->def->code->nospecialize)
            add_body(&follower, called, FOR_MESSAGE);
    }
    while (follower.pending.count > 0)
        scan(&follower, follower.pending.items[--follower.pending.count]);

    // The interpreter needs all that was inlined or folded, too.
    pruner->assumptions = assumptions_collect(&pruner->arena);
    for (uint32_t i = 0; i < follower.instances.count; i++) {
        prune_mark(pruner, follower.instances.items[i], KEPT);
        VECTOR_PUSH(&pruner->arena, &pruner->pending, VALUE(follower.instances.items[i]));
    }
    return true;
}
