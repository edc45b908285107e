// The features of x86-64 processors, as bits of one word.
#include "image/processor.h"
#include <stdio.h>
#include <sys/platform/x86.h>

// Those that LLVM may use unasked, each with the first level of the architecture that has it.
// clang-format off
#define FEATURE_TABLE(X)                                                                           \
    X(SSE3, 2) X(SSSE3, 2) X(SSE4_1, 2) X(SSE4_2, 2) X(POPCNT, 2) X(CMPXCHG16B, 2) X(AVX, 3)       \
    X(AVX2, 3) X(BMI1, 3) X(BMI2, 3) X(F16C, 3) X(FMA, 3) X(LZCNT, 3) X(MOVBE, 3) X(AVX512F, 4)    \
    X(AVX512BW, 4) X(AVX512CD, 4) X(AVX512DQ, 4) X(AVX512VL, 4) X(SSE4A, 5) X(ADX, 5) X(GFNI, 5)   \
    X(PCLMULQDQ, 5) X(VPCLMULQDQ, 5) X(AVX_VNNI, 5) X(AVX512_IFMA, 5) X(AVX512_VBMI, 5)            \
    X(AVX512_VBMI2, 5) X(AVX512_VNNI, 5) X(AVX512_BITALG, 5) X(AVX512_VPOPCNTDQ, 5)                \
    X(AVX512_BF16, 5) X(AVX512_FP16, 5)
// clang-format on

#define AS_ROW(name, level) {#name, level},
static const struct {
    char name[20];
    uint8_t level;
} features_known[] = {FEATURE_TABLE(AS_ROW)};

const char processor_names[] = "native, x86-64, x86-64-v2, x86-64-v3 or x86-64-v4";

bool processor_find(const char *name, lir_processor_t *processor)
{
    static const char *const names[] = LIR_PROCESSOR_NAMES;
    name = !name ? names[LIR_X86_64_V3] : strcmp(name, "generic") == 0 ? names[LIR_X86_64] : name;
    for (*processor = 0; *processor < LIR_PROCESSOR_COUNT; ++*processor) {
        if (strcmp(name, names[*processor]) == 0)
            return true;
    }
    return false;
}

static uint64_t host_features(void)
{
    uint64_t features = 0, bit = 1;
#define AS_TEST(name, level)                              \
    features |= x86_cpu_active(x86_cpu_##name) ? bit : 0; \
    bit <<= 1;
    FEATURE_TABLE(AS_TEST)
    return features & (bit - 1);
}

uint64_t processor_features(lir_processor_t processor)
{
    uint64_t features = 0;
    for (size_t i = 0; i < COUNT_OF(features_known); i++)
        features |= (uint64_t)(features_known[i].level <= processor) << i;
    return processor == LIR_HOST ? host_features() : features;
}

const char *processor_check(uint64_t features)
{
    uint64_t missing = features & ~host_features();
    size_t first = missing ? (size_t)__builtin_ctzll(missing) : 0;
    static char message[96];
    snprintf(message, sizeof message, "its code needs %s, which this processor lacks",
             first < COUNT_OF(features_known) ? features_known[first].name : "a newer feature");
    return missing ? message : NULL;
}
