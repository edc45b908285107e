// Compiles LLVM IR that a program gives as text, for `llvmcall` (base/compat/llvmcall.jl).
#include "codegen/lir.h"
#include "jit/loader.h"
#include "runtime/errors.h"
#include "support/library.h"
#include <stdio.h>

static lir_object_t compile(const char *text)
{
    const char *problem = NULL;
    char *path = library_own_path(LIR_BACKEND_LIBRARY);
    lir_text_backend_t backend = library_find_symbol(path, LIR_TEXT_BACKEND_SYMBOL, &problem);
    free(path);
    return backend ? backend(text) : (lir_object_t){.error = must_strdup(problem)};
}

// Returns the address of the module's function 0.
void *jit_compile_llvm(const char *text)
{
    lir_object_t object = compile(text);
    arena_t arena = {0};
    loaded_object_t loaded;
    loader_input_t input = {object.bytes, object.size, .function_count = 1};
    const char *problem = object.error ? object.error : loader_load(&input, &arena, &loaded);
    void *entry = problem ? NULL : loaded.functions[0].start;
    char message[1024];
    snprintf(message, sizeof message, "%s", problem ? problem : "");
    arena_free(&arena);
    free(object.bytes);
    free(object.error);
    if (!entry)
        throw_argument_error("llvmcall: %s", message);
    return entry;
}
