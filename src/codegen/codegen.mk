# The plug-in that holds LLVM. It is linked statically because libLLVM.so takes five times as long
# to load. Exit must not tear LLVM down under the compiler thread, so its destructors are never
# registered (see __wrap___cxa_atexit).

CODEGEN := $(BUILD)/lib/joule/libjoule-codegen.so
CODEGEN_SOURCES := $(wildcard src/codegen/llvm/*.c)
CODEGEN_OBJECTS := $(CODEGEN_SOURCES:src/codegen/llvm/%.c=$(BUILD)/plugin/%.o)

LLVM_CFLAGS = -isystem $(shell $(LLVM_CONFIG) --includedir)
LLVM_LIBS = -L$(shell $(LLVM_CONFIG) --libdir) \
	$(shell $(LLVM_CONFIG) --link-static --libs irreader passes x86codegen | sed 's/-lPolly[A-Z]*//g') \
	-l:libstdc++.a -lm -lz -lzstd

# Packed relocations make it load sooner. Before version 15, lld cannot tell glibc of them.
PACK_RELOCATIONS = $(shell $(BUILD)/plugin/ld.lld --version | grep -qE 'LLD (1[5-9]|[2-9][0-9])\.' \
	&& echo -Wl,-z,pack-relative-relocs)

$(BUILD)/plugin/%.o: src/codegen/llvm/%.c src/codegen/lir.h $(wildcard src/codegen/llvm/*.h)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(CPPFLAGS) $(filter-out -fsanitize%,$(CFLAGS)) -fPIC -Isrc $(LLVM_CFLAGS) -c $< -o $@

# The compiler driver looks for a linker by its plain name, so give it a folder that has one.
$(BUILD)/plugin/ld.lld:
	@mkdir -p $(@D)
	@ln -sf "$$(deps/deps.sh lld)" $@

$(CODEGEN): $(CODEGEN_OBJECTS) src/codegen/llvm/exports.map | $(BUILD)/plugin/ld.lld
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) -shared -B$(BUILD)/plugin -fuse-ld=lld -o $@.new $(CODEGEN_OBJECTS) \
		-Wl,--version-script=src/codegen/llvm/exports.map,--gc-sections,--as-needed,--no-undefined \
		-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=strdup \
		-Wl,--wrap=__cxa_atexit,--strip-all $(PACK_RELOCATIONS) $(LLVM_LIBS)
	@mv $@.new $@
