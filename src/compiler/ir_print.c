// The IR as text, for dumps and for the verifier's reports.
#include "compiler/ir.h"
#include "runtime/builtins.h"
#include "runtime/debug_print.h"

#define AS_NAME(name, text) text,
const char *const ir_op_names[IR_OP_COUNT] = {IR_OP_TABLE(AS_NAME)};
#undef AS_NAME

static void print_operand(FILE *stream, const ir_value_t *value)
{
    while (value->replacement)
        value = value->replacement;
    if (value->op == IR_CONSTANT)
        fprintf(stream, "%.60s", debug_text(value->object));
    else if (value->op == IR_UNDEF)
        fputs("undef", stream);
    else
        fprintf(stream, "%%%u", value->id);
}

static void print_subject(FILE *stream, const ir_value_t *value)
{
    switch ((ir_op_t)value->op) {
    case IR_BUILTIN:
    case IR_INTRINSIC: fprintf(stream, " %s", builtin_info[value->index].name); break;
    case IR_HELPER: fprintf(stream, " %s", ir_helpers[value->index].name); break;
    case IR_GET_GLOBAL:
    case IR_SET_GLOBAL: fprintf(stream, " %s", ((binding_t *)value->object)->name->name); break;
    case IR_ISA:
    case IR_CHECK_DEFINED: fprintf(stream, " [%s]", debug_text(value->object)); break;
    case IR_GET_FIELD:
    case IR_SET_FIELD:
    case IR_LOAD_SLOT:
    case IR_STORE_SLOT:
    case IR_STORE_REGISTER:
    case IR_LEAVE:
    case IR_STATIC:
    case IR_STATIC_DEFINED:
    case IR_EXIT: fprintf(stream, " [%d]", value->index); break;
    default: break;
    }
}

static void print_value(FILE *stream, const ir_value_t *value)
{
    fputs("    ", stream);
    if (!ir_is_terminator(value))
        fprintf(stream, "%%%u = ", value->id);
    fputs(ir_op_names[value->op], stream);
    print_subject(stream, value);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        fputs(i ? ", " : " ", stream);
        print_operand(stream, value->operands[i]);
    }
    if (ir_is_terminator(value)) {
        for (uint32_t i = 0; i < value->block->successor_count; i++)
            fprintf(stream, " b%u", value->block->successors[i]->id);
    } else {
        fprintf(stream, " :: %.200s", debug_text(value->type));
    }
    fputc('\n', stream);
}

void ir_print(FILE *stream, const ir_function_t *function)
{
    const method_t *method = function->specialization ? function->specialization->def : NULL;
    fprintf(stream, "%s %s(", function->is_loop ? "loop" : "function",
            method ? method->name->name : "");
    for (uint32_t i = 0; i < function->argument_count; i++) {
        const ir_value_t *argument = function->arguments[i];
        fprintf(stream, "%s%%%u::%.200s", i ? ", " : "", argument->id, debug_text(argument->type));
    }
    fprintf(stream, ") :: %.200s\n",
            function->result_type ? debug_text(function->result_type) : "?");
    IR_FOR_EACH_BLOCK (function, block) {
        fprintf(stream, "  b%u:", block->id);
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            fprintf(stream, "%s b%u", i ? "" : " from", block->predecessors[i]->id);
        fprintf(stream, "%s%s%s\n", block->flags & IR_BLOCK_LOOP_HEADER ? " loop" : "",
                block->flags & IR_BLOCK_SIMD ? " simd" : "",
                block->flags & IR_BLOCK_COLD ? " cold" : "");
        IR_FOR_EACH_VALUE (block, value)
            print_value(stream, value);
    }
}
