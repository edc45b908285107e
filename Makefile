# `make` fills $(BUILD) in the shape of an installation. See README.md for the other targets.
include Make.inc
.DEFAULT_GOAL := all

JOULE := $(BUILD)/bin/joule
RUNTIME := $(BUILD)/lib/libjoule.so
IMAGE := $(BUILD)/lib/joule/sys.img
BARE_IMAGE := $(BUILD)/obj/bare.img
CODEGEN := $(BUILD)/lib/joule/libjoule-codegen.so

RUNTIME_SOURCES := $(wildcard src/*/*.c)
RUNTIME_OBJECTS := $(RUNTIME_SOURCES:%.c=$(BUILD)/obj/%.o)
UI_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard ui/*.c))
HEADERS := $(patsubst src/api/include/%,$(BUILD)/include/joule/%,$(wildcard src/api/include/*.h src/api/include/*/*.h))
BASE_SOURCES := $(shell find base -name '*.jl')

include deps/deps.mk
include src/codegen/codegen.mk
include src/api/api.mk
include ui/install.mk
include test/fuzz/fuzz.mk

.PHONY: all engine debug run test test-all bench lint clean
all: $(HEADERS) $(IMAGE) $(CODEGEN) $(BUILD)/share/joule/base
engine: $(JOULE)

debug:
	$(MAKE) DEBUG=1

# These three install missing system packages first; a plain `make` only names them.
BUILD_WITH_DEPS = $(MAKE) install-deps && $(MAKE) -j$$(nproc) all
TEST = JOULE=$(abspath $(JOULE)) test/run
OTHER_TIERS := $(addprefix --tier ,interpreted compiled stress-tiers stress-gc)

run:
	@$(BUILD_WITH_DEPS)
	$(JOULE) examples/tour.jl

test:
	@$(BUILD_WITH_DEPS) && deps/deps.sh install-test
	$(TEST) test/cases $(OTHER_TIERS) test/cases/language

test-all:
	@$(BUILD_WITH_DEPS) && deps/deps.sh install-test
	$(TEST) --tier default $(OTHER_TIERS) test/cases

# Races Joule against the Julia that JULIA names, and against C. It needs Python 3.
JULIA ?= julia
bench: all
	@for group in peak dynamic latency alloc parallel; do echo "== $$group"; \
		test/bench/race --exe $(JOULE) --julia $(JULIA) test/bench/$$group || exit; done
	@echo "== growth"; $(JOULE) test/bench/growth.jl

C_FILES = $(shell find src ui test examples -name '*.[ch]' -not -path 'test/bench/*')
lint:
	@clang-format-14 --dry-run --Werror $(C_FILES)
	@printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -n 4 -P $$(nproc) sh -c 'clang-tidy-14 --quiet "$$@" -- \
		-std=gnu11 -march=x86-64-v3 -Isrc -Isrc/api/include -D_GNU_SOURCE -DJOULE_VERSION=\"\" \
		-isystem $(shell $(LLVM_CONFIG) --includedir) 2> /dev/null' tidy
	@shellcheck .ci/run test/run test/fuzz/run test/layers $(shell find deps src ui -name '*.sh')
	@shellcheck --shell=bash --severity=warning $(shell find test -name '*.sh')
	test/layers

$(BUILD)/obj/%.o: %.c Make.inc | check-deps
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# For `@edit`, the debugger and gdb, which show Base's source.
$(BUILD)/share/joule/base:
	@mkdir -p $(@D)
	@ln -sfnr base $@

$(BUILD)/include/joule/%.h: src/api/include/%.h
	@install -D -m 644 $< $@

$(RUNTIME): $(RUNTIME_OBJECTS) $(SYMBOL_TABLES) $(EXPORTS)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(LDFLAGS) -shared -Wl,-soname,libjoule.so,--build-id,-Bsymbolic-functions,-z,$(UNDEFINED_SYMBOLS) \
		-Wl,-z,nodelete $(EXPORT_FLAGS) $(filter %.o,$^) $(RUNTIME_LIBRARIES) -o $@

$(JOULE): $(UI_OBJECTS) $(RUNTIME)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(LDFLAGS) $(UI_OBJECTS) -L$(BUILD)/lib -ljoule -Wl,-rpath,'$$ORIGIN/../lib' -o $@

# Loading Base takes a second or two, and gives an image that runs everything.
$(BARE_IMAGE): $(JOULE) $(BASE_SOURCES)
	@echo "BOOTSTRAP $@"
	@$(JOULE) --compile=min --bootstrap=base $(BOOTSTRAP_FLAGS) --output-sysimage=$@

# Then a workload adds machine code, through an object cache so that an edit recompiles little.
ifeq ($(NATIVE_IMAGE),1)
$(IMAGE): $(BARE_IMAGE) $(CODEGEN)
	@echo "PRECOMPILE $@"
	@JOULE_OPTIONS= JOULE_DEPOT_PATH=$(abspath $(BUILD))/obj/depot \
		$(JOULE) --compile=min -J $< --output-sysimage=$@ base/image/workload.jl
else
$(IMAGE): $(BARE_IMAGE)
	@mkdir -p $(@D)
	@ln -f $< $@ && touch $@
endif

clean:
	rm -rf build build-debug build-fuzz

-include $(RUNTIME_OBJECTS:.o=.d) $(UI_OBJECTS:.o=.d)
