// Bytecode as text, one instruction on a line.
#include "lower/lower.h"
#include "object/module.h"
#include "runtime/debug_print.h"

typedef struct {
    arena_t arena;
    text_t text;
    const bytecode_t *code;
} printer_t;

#define PRINT(printer, ...) text_format(&(printer)->arena, &(printer)->text, __VA_ARGS__)

static void print_constant(printer_t *printer, int32_t index)
{
    const jl_value_t *value = printer->code->constants->items[index];
    if (type_of(value) == jl_binding_type)
        PRINT(printer, "%s.%s", ((const binding_t *)value)->module->name->name,
              ((const binding_t *)value)->name->name);
    else if (type_of(value) == jl_bytecode_type)
        PRINT(printer, "<code of %s>", ((const bytecode_t *)value)->name->name);
    else
        debug_format(&printer->arena, &printer->text, value);
}

static void print_value(printer_t *printer, int32_t operand)
{
    const jl_svec_t *names = printer->code->register_names;
    if (operand < 0)
        print_constant(printer, ~operand);
    else if ((size_t)operand < names->length)
        PRINT(printer, "%%%d:%s", operand, ((const jl_sym_t *)names->items[operand])->name);
    else
        PRINT(printer, "%%%d", operand);
}

static void print_instruction(printer_t *printer, const int32_t *instruction)
{
    static const struct {
        int32_t flag;
        const char *name;
    } flags[] = {{FLAG_INBOUNDS, "inbounds"},
                 {FLAG_INLINE, "inline"},
                 {FLAG_NOINLINE, "noinline"},
                 {FLAG_SIMD, "simd"},
                 {FLAG_IVDEP, "ivdep"}};
    const char *kinds = opcode_operands[instruction[0] & OPCODE_MASK];
    if (kinds[0] == 'd') {
        print_value(printer, instruction[1]);
        PRINT(printer, " = ");
    }
    PRINT(printer, "%s", opcode_names[instruction[0] & OPCODE_MASK]);
    for (uint32_t i = 1; i < instruction_length(instruction); i++) {
        int kind = i <= strlen(kinds) ? kinds[i - 1] : 'v';
        if (strchr("dsbl*", kind))
            continue;
        PRINT(printer, " ");
        if (kind == 'k')
            print_constant(printer, instruction[i]);
        else if (kind == 't' || kind == 'i')
            PRINT(printer, "%s%d", kind == 't' ? "-> " : "", instruction[i]);
        else
            print_value(printer, instruction[i]);
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (instruction[0] & flags[i].flag)
            PRINT(printer, " [%s]", flags[i].name);
    }
}

jl_value_t *bytecode_text(const bytecode_t *code)
{
    printer_t printer = {.code = code};
    PRINT(&printer, "%s at %s:%d: %u arguments, %u registers\n", code->name->name, code->file->name,
          code->line, code->argument_count, code->register_count);
    int32_t previous_line = -1;
    for (uint32_t pc = 0; pc < bytecode_length(code);
         pc += instruction_length(bytecode_words(code) + pc)) {
        jl_sym_t *file = NULL;
        int32_t line = 0;
        bytecode_locate(code, pc, &file, &line);
        PRINT(&printer, "%5u  ", pc);
        print_instruction(&printer, bytecode_words(code) + pc);
        if (line != previous_line)
            PRINT(&printer, "  # line %d", line);
        PRINT(&printer, "\n");
        previous_line = line;
    }
    jl_value_t *string = jl_pchar_to_string(printer.text.bytes, printer.text.length);
    arena_free(&printer.arena);
    return string;
}

void bytecode_print(FILE *file, const bytecode_t *code)
{
    (void)fprintf(file, "%s\n", ((string_t *)bytecode_text(code))->bytes);
}
