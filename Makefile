# `make` fills $(BUILD) in the shape of an installation. See README.md for the other targets.
include Make.inc
.DEFAULT_GOAL := all

JOULE := $(BUILD)/bin/joule
RUNTIME := $(BUILD)/lib/libjoule.so
IMAGE := $(BUILD)/lib/joule/sys.img
CODEGEN := $(BUILD)/lib/joule/libjoule-codegen.so

RUNTIME_SOURCES := $(wildcard src/*/*.c)
RUNTIME_OBJECTS := $(RUNTIME_SOURCES:%.c=$(BUILD)/obj/%.o)
UI_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard ui/*.c))
BASE_SOURCES := $(shell find base -name '*.jl')

-include deps/deps.mk
-include src/codegen/codegen.mk

.PHONY: all engine debug clean
all: $(IMAGE) $(if $(wildcard src/codegen/codegen.mk),$(CODEGEN))
engine: $(JOULE)

debug:
	$(MAKE) DEBUG=1

$(BUILD)/obj/%.o: %.c Make.inc
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(RUNTIME): $(RUNTIME_OBJECTS)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(LDFLAGS) -shared -Wl,-soname,libjoule.so,--build-id,-Bsymbolic-functions,-z,defs \
		$^ $(RUNTIME_LIBRARIES) -o $@

$(JOULE): $(UI_OBJECTS) $(RUNTIME)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(LDFLAGS) $(UI_OBJECTS) -L$(BUILD)/lib -ljoule -Wl,-rpath,'$$ORIGIN/../lib' -o $@

$(IMAGE): $(JOULE) $(BASE_SOURCES)
	@mkdir -p $(@D)
	@echo "BOOTSTRAP $@"
	@$(JOULE) --compile=min --bootstrap=base $(BOOTSTRAP_FLAGS) --output-sysimage=$@

clean:
	rm -rf build build-debug

-include $(RUNTIME_OBJECTS:.o=.d) $(UI_OBJECTS:.o=.d)
