# What libjoule.so exports, and its tables of the names that it shares with Base. Each file is
# replaced only if it changes, so that an edit to Base seldom links the runtime again.

EXPORTS := $(BUILD)/obj/exports.map
SYMBOL_TABLES := $(BUILD)/obj/symbols.o
DERIVE = src/api/symbols.sh $(1) $(RUNTIME_OBJECTS) > $@.new && { cmp -s $@.new $@ || cp $@.new $@; }

# The fuzzers of a debug build call the runtime's internals.
ifneq ($(DEBUG),1)
EXPORT_FLAGS := -Wl,--version-script=$(EXPORTS)
endif

$(EXPORTS): src/api/symbols.sh src/api/include/joule.h $(RUNTIME_OBJECTS)
	@$(call DERIVE,exports)

$(BUILD)/obj/symbols.c: src/api/symbols.sh $(RUNTIME_OBJECTS) $(BASE_SOURCES)
	@$(call DERIVE,tables)

$(SYMBOL_TABLES): $(BUILD)/obj/symbols.c
	@$(CC) $(CPPFLAGS) $(CFLAGS) -fno-lto -c $< -o $@
