// Type inference. Private to the compiler; docs/internals/compiler.md has the design.
//
// A job is one request. It holds the compiler's lock, except while it runs Julia code, and keeps
// unfinished work to itself; so jobs may nest and interleave.
#pragma once
#include "compiler/lattice.h"
#include "compiler/template.h"
#include "interp/interp.h"
#include "runtime/builtins.h"
#include "support/hash.h"

// What a call is known to be; each bit is a promise.
enum {
    EFFECT_CONSISTENT = 1 << 0, // Equal arguments give an equal result.
    EFFECT_FREE = 1 << 1,
    EFFECT_TERMINATES = 1 << 2,
    EFFECT_NO_THROW = 1 << 3,

    EFFECT_PURE = EFFECT_CONSISTENT | EFFECT_FREE,
    EFFECT_FOLDABLE = EFFECT_CONSISTENT | EFFECT_FREE | EFFECT_TERMINATES,
    EFFECT_REMOVABLE = EFFECT_FREE | EFFECT_TERMINATES | EFFECT_NO_THROW,
    EFFECT_READ_ONLY = EFFECT_FREE | EFFECT_TERMINATES,
    EFFECT_TOTAL = EFFECT_FOLDABLE | EFFECT_NO_THROW,
};

// What running something gives and costs. The subject of a condition is an argument position.
typedef struct {
    lattice_t result;
    uint8_t effects;
    bool has_abstract; // Some value in it is not precise, so constant arguments might help.
    bool has_dynamic;  // Some call in it has imprecise arguments, so a profile might help.
    uint32_t cost;     // Roughly, the machine instructions that it takes inline.
} outcome_t;

typedef struct summary summary_t;

// One method that a call may reach.
typedef struct {
    enum { CASE_SKIP, CASE_INVOKE, CASE_INLINE } action; // A skipped one is left to dispatch.
    const lattice_t *arguments;                          // What they are when it does.
    summary_t *summary;       // NULL if the call folds away, or could not be inferred.
    bool is_watched;          // The callee's own edges cover dispatch on its signature.
    specialization_t *target; // To call when it is not inlined; NULL if only dispatch can tell.
    outcome_t outcome;
} call_case_t;

enum { SPLAT_LIMIT = 64 }; // Arguments that splatting may give.

// What inference decided about a call.
typedef struct {
    enum { PLAN_DYNAMIC, PLAN_BUILTIN, PLAN_GLOBAL, PLAN_CASES } kind;
    outcome_t outcome;
    // For a splat of known length: the items in each iterable, which take the iterable's place.
    const uint32_t *splat_lengths;
    const uint32_t
        *inner_splat_lengths;   // Likewise for the call that this gives, in `f((x...)...)`.
    bool is_invoke;             // Drop `invoke` and the signature from the arguments.
    bool is_exhaustive;         // The cases that are not skipped take every call.
    const lattice_t *arguments; // After both of those; the function first.
    uint32_t argument_count;
    builtin_id_t builtin;
    binding_t *binding;
    call_case_t *cases;
    uint32_t case_count;
} plan_t;

enum { BLOCK_REACHED = 4 }; // In `exits`, beside one bit for each successor that may follow.

// A template, inferred for some knowledge of its parameters.
struct summary {
    specialization_t *specialization;
    const lattice_t *parameters;
    uint32_t parameter_count;
    const template_t *template; // NULL if there is no code to look at.
    code_instance_t *instance;  // Collects what it assumes.
    profile_t *profile;         // Set if it speculates.
    outcome_t outcome;
    bool is_recursive;
    bool needs_statics; // It reads a static parameter that its signature leaves open.

    lattice_t *types;     // By value id.
    lattice_t *operands;  // As each use sees them: see operand_starts.
    const plan_t **plans; // By value id.
    lattice_t *slots;
    uint8_t *exits; // By block id.

    // A summary in a cycle is provisional until the cycle's outermost member settles.
    enum { SUMMARY_STALE, SUMMARY_ACTIVE, SUMMARY_PROVISIONAL, SUMMARY_DONE } state;
    uint32_t cycle_depth; // Of the outermost active frame that it rests on.
    uint8_t growth;
    uint64_t hash;
    summary_t *next_in_job, *next_in_cache;

    struct unit *unit; // Its optimized IR, once asked for.
    uint8_t recompilations;
    bool is_published;
};

typedef struct frame frame_t;

typedef struct {
    jl_task_t *task;
    size_t world;
    size_t latest;          // The newest world when it began.
    specialization_t *root; // What is to be compiled, if anything.
    arena_t scratch;
    bool holds_lock;
    frame_t *frame;
    ir_map_t unfinished;
    VECTOR(summary_t *) provisional;
    map_t speculated; // From a summary to its speculative twin.
    uint32_t started; // Summaries, against the budget.
} job_t;

// A summary being inferred.
struct frame {
    job_t *job;
    frame_t *caller;
    summary_t *summary;
    arena_t *arena; // Lives as long as the summary.
    uint32_t depth;
    uint32_t signature_size;
    bool is_variant;  // Its parameters say more than its signature.
    bool is_unstable; // A result that its cycle relied on has changed since.
    map_t assumed;    // What it already has an edge to.
};

// The methods that match a signature.
typedef struct {
    jl_value_t *signature;
    size_t min_world, max_world, latest;
    bool is_known; // False if there are too many.
    bool is_ambiguous;
    uint32_t count;
    struct lookup_match {
        specialization_t *specialization;
        bool covers;
        bool is_exact; // Every call with its signature is one that the method accepts.
    } matches[];
} lookup_t;

// compiler.c: running Julia code. Between these the job holds no lock.
void job_release(job_t *job);
void job_reacquire(job_t *job);
// The profile to speculate on, or NULL.
profile_t *job_profile(const job_t *job, specialization_t *specialization);

// infer_cache.c: summaries, their cycles, and what they assume.

// The summary for a specialization's own signature, or a variant of it for better `parameters`.
// Returns NULL where a limit on recursion or effort applies.
summary_t *infer_specialization(job_t *job, specialization_t *specialization);
summary_t *infer_variant(job_t *job, const summary_t *plain, const lattice_t *parameters);
// Infers a summary again, trusting its specialization's profile. It lasts for the job.
summary_t *infer_speculating(job_t *job, const summary_t *summary, code_instance_t *instance);
// Infers a loop, with a profile or without. It lasts for the job.
summary_t *infer_loop(job_t *job, const interp_frame_t *loop, const template_t *template,
                      profile_t *profile, code_instance_t *instance);
// A method's parameters for these arguments, the varargs packed.
const lattice_t *infer_pack(const method_t *method, const lattice_t *arguments, uint32_t count,
                            arena_t *arena);
// What an argument is, given its element of the tuple inside `signature`.
lattice_t infer_signature_element(jl_value_t *element, jl_value_t *signature);
const lookup_t *infer_lookup(job_t *job, jl_value_t *signature);
void infer_assume_lookup(frame_t *frame, const lookup_t *lookup, bool needs_edge);
void infer_assume_callee(code_instance_t *instance, const summary_t *callee);
resolution_t infer_assume_binding(frame_t *frame, binding_t *binding);

void infer_forget(void); // Before `compiler_arena` is freed.

// infer.c: runs one frame to its fixed point, and returns what it found.
outcome_t infer_frame(frame_t *frame);
// Whether a block heads a cycle that can be entered other than through it.
bool infer_is_irregular(const ir_block_t *block);
// The value of a static parameter, or NULL if it is unbound or differs between calls.
jl_value_t *infer_static_value(const specialization_t *specialization, uint32_t index);

// infer_call.c. `flags` are the call's; `site` is its profile, if it may speculate.
const plan_t *infer_call(frame_t *frame, const lattice_t *arguments, uint32_t count, unsigned flags,
                         const value_site_t *site);
outcome_t infer_global(frame_t *frame, binding_t *binding);
jl_value_t *infer_return_type(job_t *job, jl_value_t *signature);

// infer_builtins.c: the rules that hold in every world. `arguments` leaves out the builtin.
outcome_t infer_builtin(builtin_id_t id, const lattice_t *arguments, uint32_t count);
// The position, from 0, that a constant names in a type of known shape; else -1.
int infer_field_position(const jl_datatype_t *type, const jl_value_t *field);
// Field `i` of something that has it. Sets `*is_defined` if that is sure.
lattice_t infer_field(lattice_t object, uint32_t i, bool *is_defined);
// The number of fields that every such value has, or -1.
int infer_field_count(lattice_t object);

static inline bool has_effects(unsigned effects, unsigned wanted)
{
    return (effects & wanted) == wanted;
}

static inline bool field_has_flags(const jl_datatype_t *type, uint32_t i, unsigned flags)
{
    return type->name->field_flags && type->name->field_flags->bytes[i] & flags;
}
