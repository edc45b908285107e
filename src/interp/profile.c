// Profiles: what the interpreter has seen of one specialization.
#include "gc/reclaim.h"
#include "interp/interp.h"

// A profile keeps nothing alive.
static bool tidy_profile(attachment_t *attachment)
{
    const profile_t *profile = attachment->data;
    for (value_site_t *site = profile->values; site < (value_site_t *)profile->loops; site++) {
        memset(&site->cache, 0, sizeof site->cache);
        size_t kept = 0;
        for (size_t i = 0; i < OBSERVED_TYPE_LIMIT; i++) {
            jl_datatype_t *type = site->observed[i];
            site->observed[i] = NULL;
            if (type && reclaim_is_live(type))
                site->observed[kept++] = type;
        }
    }
    return true;
}

profile_t *interp_profile(specialization_t *specialization)
{
    profile_t *profile = specialization->profile;
    if (profile)
        return profile;
    const bytecode_t *code = specialization_code(specialization);
    profile = must_calloc(1, sizeof *profile + code->value_site_count * sizeof(value_site_t) +
                                 code->loop_site_count * sizeof(loop_site_t) +
                                 code->branch_site_count * sizeof(branch_site_t));
    profile->countdown = interp_hooks.hot_call ? interp_hooks.call_threshold : INT32_MAX;
    profile->values = (value_site_t *)(profile + 1);
    profile->loops = (loop_site_t *)(profile->values + code->value_site_count);
    profile->branches = (branch_site_t *)(profile->loops + code->loop_site_count);
    for (uint32_t i = 0; i < code->loop_site_count; i++)
        profile->loops[i].countdown =
            interp_hooks.hot_loop ? interp_hooks.loop_threshold : INT32_MAX;

    static const attachment_kind_t kind = {.tidy = tidy_profile, .release = free};
    profile_t *other = NULL;
    if (atomic_compare_exchange_strong(&specialization->profile, &other, profile)) {
        reclaim_attach(&kind, specialization, profile);
        return profile;
    }
    free(profile);
    return other;
}

void interp_observe(value_site_t *site, jl_datatype_t *type)
{
    const jl_datatype_t *first = site->observed[0];
    site->is_mixed |= first && first->name != type->name;
    for (size_t i = 0; i < OBSERVED_TYPE_LIMIT; i++) {
        if (!site->observed[i])
            site->observed[i] = type;
        if (site->observed[i] == type)
            return;
    }
}
