// Interned names. A symbol is never collected, and interning needs only jl_symbol_type to be set.
#pragma once
#include "object/object.h"

jl_sym_t *jl_symbol(const char *name);
jl_sym_t *jl_symbol_n(const char *name, size_t length);
jl_sym_t *symbol_from_string(const string_t *name);
jl_sym_t *symbol_format(const char *format, ...) PRINTF_LIKE(1);
jl_sym_t *jl_gensym(void);
jl_sym_t *jl_tagged_gensym(const char *tag, size_t length);

// The symbol for a literal, interned once for each place that it is written.
#define SYMBOL(literal)                                                  \
    (__extension__({                                                     \
        static jl_sym_t *interned_symbol;                                \
        if (UNLIKELY(!interned_symbol))                                  \
            interned_symbol = jl_symbol_n(literal, sizeof(literal) - 1); \
        interned_symbol;                                                 \
    }))

// Sets `image_symbols` to a table of every symbol, or of those that pass `keeps` if that is given.
// Call it just before writing an image.
void symbol_snapshot(bool (*keeps)(const void *symbol, void *context), void *context);
