# The fuzzers: a debug build whose readers also report their coverage to libFuzzer. `test/fuzz/run`
# builds and runs them.

FUZZERS := $(patsubst test/fuzz/%.c,$(BUILD)/bin/fuzz-%,$(wildcard test/fuzz/*.c))
FUZZED := src/syntax/% src/lower/% src/jit/loader% src/image/%
ifeq ($(FUZZ),1)
$(addprefix $(BUILD)/obj/,$(FUZZED)): CFLAGS += -fsanitize=fuzzer-no-link
override EXPORT_FLAGS := # The fuzzers call the runtime's own functions.
endif

# This one has an allocator of its own for code, so that the sanitizer sees each block's bounds.
$(BUILD)/bin/fuzz-object: $(filter $(BUILD)/obj/src/jit/loader%,$(RUNTIME_OBJECTS))

$(FUZZERS): $(BUILD)/bin/fuzz-%: $(BUILD)/obj/test/fuzz/%.o $(BUILD)/obj/ui/sanitizers.o $(RUNTIME)
	@echo "LD $@"
	@$(CC) $(LDFLAGS) -fsanitize=fuzzer -rdynamic $(filter %.o,$^) -L$(BUILD)/lib -ljoule \
		-Wl,-rpath,'$$ORIGIN/../lib' -o $@

-include $(wildcard $(BUILD)/obj/test/fuzz/*.d)
