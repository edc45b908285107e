// The plug-in's one entry point: from a prepared unit, through LLVM's passes, to an ELF object.
#include "codegen/llvm/llvm.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>

// Inlining and scalar replacement are done by the time that LLVM sees the code, so these hold
// little but what loops need.
#define COMBINE "instcombine<no-verify-fixpoint>"
#define CLEAN "sroa,early-cse<memssa>," COMBINE ",simplifycfg"
#define THREAD "jump-threading,correlated-propagation,simplifycfg"
#define LOOPS                                                                                     \
    "reassociate,constraint-elimination,loop-mssa(licm<no-allowspeculation>,loop-rotate,licm,"    \
    "simple-loop-unswitch<nontrivial>),simplifycfg," COMBINE                                      \
    ",loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),sroa,gvn,sccp," THREAD ",dse,adce," \
    "loop-mssa(licm)," COMBINE ",loop(loop-rotate)"
#define VECTORIZE                                                                        \
    "loop-vectorize,loop-load-elim," COMBINE                                             \
    ",simplifycfg<switch-to-lookup;no-keep-loops;hoist-common-insts;sink-common-insts>," \
    "slp-vectorizer,vector-combine,loop-unroll<O2>," COMBINE                             \
    ",loop-mssa(licm),loop-sink,div-rem-pairs,simplifycfg"

static const struct {
    const char *passes;
    LLVMCodeGenOptLevel effort;
} levels[] = {
    {NULL, LLVMCodeGenLevelNone},
    {"function(sroa,early-cse<memssa>,simplifycfg,instsimplify,loop-mssa(licm),adce)",
     LLVMCodeGenLevelLess},
    {"function(" CLEAN "," THREAD "," LOOPS "," VECTORIZE ")", LLVMCodeGenLevelDefault},
    {"default<O3>", LLVMCodeGenLevelAggressive},
};

enum { LEVEL_COUNT = sizeof levels / sizeof *levels };

// A target machine serves one thread at a time, and takes half a millisecond to make.
typedef struct machine {
    LLVMTargetMachineRef target;
    struct machine *next;
} machine_t;

static machine_t *idle_machines[LEVEL_COUNT][LIR_PROCESSOR_COUNT];
static pthread_mutex_t idle_lock = PTHREAD_MUTEX_INITIALIZER;

static pthread_once_t initialized = PTHREAD_ONCE_INIT;

static _Thread_local jmp_buf on_fatal_error;
static _Thread_local char *fatal_error;

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's --wrap chooses the name.
int __wrap___cxa_atexit(void (*destructor)(void *), void *object, void *library);
int __wrap___cxa_atexit(void (*destructor)(void *), void *object, void *library) // NOLINT
{
    (void)destructor, (void)object, (void)library;
    return 0;
}

// LLVM would abort on return. Leaving leaks the module, and the program runs on without it.
static void escape_fatal_error(const char *reason)
{
    fatal_error = strdup(reason);
    longjmp(on_fatal_error, 1);
}

static void initialize(void)
{
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInstallFatalErrorHandler(escape_fatal_error);

    enum { MOST_ARGUMENTS = 32 };
    const char *arguments[MOST_ARGUMENTS] = {"joule", "-x86-asm-syntax=intel",
                                             "-enable-tail-merge=0"};
    int count = 3;
    const char *extra = getenv("JOULE_LLVM_ARGS");
    char *words = strdup(extra ? extra : ""), *rest = NULL;
    for (char *word = strtok_r(words, " ", &rest); word && count < MOST_ARGUMENTS;
         word = strtok_r(NULL, " ", &rest))
        arguments[count++] = word;
    LLVMParseCommandLineOptions(count, arguments, NULL);
    free(words);
}

static machine_t *machine_new(int level, lir_processor_t processor)
{
    static const char *const names[] = LIR_PROCESSOR_NAMES;
    bool is_host = processor == LIR_HOST;
    char *host = LLVMGetHostCPUName(), *features = LLVMGetHostCPUFeatures();
    machine_t *machine = malloc(sizeof *machine);
    machine->target =
        LLVMCreateTargetMachine(LLVMGetTargetFromName("x86-64"), "x86_64-unknown-linux-gnu",
                                is_host ? host : names[processor], is_host ? features : "",
                                levels[level].effort, LLVMRelocPIC, LLVMCodeModelSmall);
    LLVMSetTargetMachineFastISel(machine->target, level <= 1);
    LLVMDisposeMessage(host);
    LLVMDisposeMessage(features);
    return machine;
}

static machine_t *machine_take(int level, lir_processor_t processor)
{
    pthread_mutex_lock(&idle_lock);
    machine_t *machine = idle_machines[level][processor];
    if (machine)
        idle_machines[level][processor] = machine->next;
    pthread_mutex_unlock(&idle_lock);
    return machine ? machine : machine_new(level, processor);
}

static void machine_give_back(machine_t *machine, int level, lir_processor_t processor)
{
    pthread_mutex_lock(&idle_lock);
    machine->next = idle_machines[level][processor];
    idle_machines[level][processor] = machine;
    pthread_mutex_unlock(&idle_lock);
}

static void run_passes(LLVMModuleRef module, const char *passes, LLVMTargetMachineRef target)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetSLPVectorization(options, true);
    LLVMErrorRef error = LLVMRunPasses(module, passes, target, options);
    LLVMDisposePassBuilderOptions(options);
    if (error)
        escape_fatal_error(LLVMGetErrorMessage(error));
}

static void dump(LLVMModuleRef module)
{
    LLVMModuleRef copy = LLVMCloneModule(module);
    LLVMStripModuleDebugInfo(copy);
    char *text = LLVMPrintModuleToString(copy);
    fputs(text, stderr);
    LLVMDisposeMessage(text);
    LLVMDisposeModule(copy);
}

static LLVMMemoryBufferRef generate(LLVMModuleRef module, LLVMTargetMachineRef target,
                                    LLVMCodeGenFileType format)
{
    LLVMMemoryBufferRef buffer = NULL;
    char *error = NULL;
    if (LLVMTargetMachineEmitToMemoryBuffer(target, module, format, &error, &buffer))
        escape_fatal_error(error);
    return buffer;
}

static void dump_assembly(LLVMModuleRef module, LLVMTargetMachineRef target)
{
    LLVMModuleRef copy = LLVMCloneModule(module); // Generating code changes the module.
    LLVMStripModuleDebugInfo(copy);
    LLVMMemoryBufferRef text = generate(copy, target, LLVMAssemblyFile);
    fwrite(LLVMGetBufferStart(text), 1, LLVMGetBufferSize(text), stderr);
    LLVMDisposeMemoryBuffer(text);
    LLVMDisposeModule(copy);
}

static void set_target(LLVMModuleRef module, LLVMTargetMachineRef target)
{
    LLVMSetTarget(module, "x86_64-unknown-linux-gnu");
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(target);
    LLVMSetModuleDataLayout(module, layout);
    LLVMDisposeTargetData(layout);
}

// Frees the module's context.
static lir_object_t finish(LLVMModuleRef module, LLVMTargetMachineRef target,
                           LLVMCodeGenFileType format)
{
    LLVMMemoryBufferRef buffer = generate(module, target, format);
    lir_object_t object = {.size = LLVMGetBufferSize(buffer)};
    object.bytes = memcpy(malloc(object.size), LLVMGetBufferStart(buffer), object.size);
    LLVMDisposeMemoryBuffer(buffer);
    LLVMContextDispose(LLVMGetModuleContext(module));
    return object;
}

static LLVMModuleRef translate(const lir_unit_t *unit, LLVMTargetMachineRef target)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiscardValueNames(context, true);
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("unit", context);
    set_target(module, target);
    llvm_translate(module, unit);
    return module;
}

static void optimize(LLVMModuleRef module, const lir_unit_t *unit, LLVMTargetMachineRef target)
{
    if (levels[unit->level].passes)
        run_passes(module, levels[unit->level].passes, target);
    if (unit->level >= 2)
        llvm_expand_conversions(module, unit->processor);
    if (llvm_place_late_polls(module, unit))
        run_passes(module, "always-inline", target);
}

static lir_object_t compile(const lir_unit_t *unit, uint32_t options, LLVMTargetMachineRef target)
{
    LLVMModuleRef module = translate(unit, target);
    if (options & LIR_DUMP_LLVM)
        dump(module);
    char *complaint = NULL;
    if ((options & LIR_VERIFY) && LLVMVerifyModule(module, LLVMReturnStatusAction, &complaint))
        escape_fatal_error(complaint);
    LLVMDisposeMessage(complaint);

    optimize(module, unit, target);
    if (options & LIR_DUMP_OPTIMIZED)
        dump(module);
    if (options & LIR_DUMP_ASSEMBLY)
        dump_assembly(module, target);

    return finish(module, target, LLVMObjectFile);
}

__attribute__((visibility("default"))) lir_object_t joule_compile_unit(const lir_unit_t *unit,
                                                                       uint32_t options);

lir_object_t joule_compile_unit(const lir_unit_t *unit, uint32_t options)
{
    pthread_once(&initialized, initialize);
    if (setjmp(on_fatal_error))
        return (lir_object_t){.error = fatal_error};
    machine_t *machine = machine_take(unit->level, unit->processor);
    lir_object_t object = compile(unit, options, machine->target);
    machine_give_back(machine, unit->level, unit->processor);
    return object;
}

__attribute__((visibility("default"))) lir_object_t joule_compile_text(const char *text);

lir_object_t joule_compile_text(const char *text)
{
    enum { LEVEL = 2 };
    pthread_once(&initialized, initialize);
    if (setjmp(on_fatal_error))
        return (lir_object_t){.error = fatal_error};
    LLVMModuleRef module = NULL;
    char *complaint = NULL;
    LLVMMemoryBufferRef source =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), "line");
    if (LLVMParseIRInContext(LLVMContextCreate(), source, &module, &complaint) ||
        LLVMVerifyModule(module, LLVMReturnStatusAction, &complaint))
        escape_fatal_error(complaint);
    LLVMDisposeMessage(complaint);
    machine_t *machine = machine_take(LEVEL, false);
    set_target(module, machine->target);
    run_passes(module, "default<O2>", machine->target);
    lir_object_t object = finish(module, machine->target, LLVMObjectFile);
    machine_give_back(machine, LEVEL, false);
    return object;
}

// A machine reads the syntax from a global option when it is made.
static machine_t *machine_for_listing(const lir_unit_t *unit, bool is_att)
{
    pthread_mutex_lock(&idle_lock);
    const char *syntax = is_att ? "-x86-asm-syntax=att" : "-x86-asm-syntax=intel";
    LLVMParseCommandLineOptions(2, (const char *[]){"joule", syntax}, NULL);
    machine_t *machine = machine_new(unit->level, unit->processor);
    pthread_mutex_unlock(&idle_lock);
    return machine;
}

static void keep_only(LLVMModuleRef module, uint32_t function)
{
    char prefix[16];
    size_t length = (size_t)snprintf(prefix, sizeof prefix, "%c%u ", LIR_FUNCTION_PREFIX, function);
    for (LLVMValueRef other = LLVMGetLastFunction(module), previous; other; other = previous) {
        previous = LLVMGetPreviousFunction(other);
        if (!LLVMGetFirstUse(other) &&
            strncmp(LLVMGetValueName2(other, &(size_t){0}), prefix, length) != 0)
            LLVMDeleteFunction(other);
    }
}

static lir_object_t finish_as_text(LLVMModuleRef module)
{
    char *text = LLVMPrintModuleToString(module);
    lir_object_t listing = {(uint8_t *)strdup(text), strlen(text)};
    LLVMDisposeMessage(text);
    LLVMContextDispose(LLVMGetModuleContext(module));
    return listing;
}

__attribute__((visibility("default"))) lir_object_t
joule_list_function(const lir_unit_t *unit, uint32_t function, uint32_t options);

lir_object_t joule_list_function(const lir_unit_t *unit, uint32_t function, uint32_t options)
{
    pthread_once(&initialized, initialize);
    if (setjmp(on_fatal_error))
        return (lir_object_t){.error = fatal_error};
    machine_t *machine = machine_for_listing(unit, options & LIR_ATT_SYNTAX);
    LLVMModuleRef module = translate(unit, machine->target);
    keep_only(module, function);
    if (!(options & LIR_DUMP_LLVM))
        optimize(module, unit, machine->target);
    lir_object_t listing = options & LIR_DUMP_ASSEMBLY
                               ? finish(module, machine->target, LLVMAssemblyFile)
                               : finish_as_text(module);
    LLVMDisposeTargetMachine(machine->target);
    free(machine);
    return listing;
}
