# `make install`, `make uninstall` and `make dist`. An installation finds its parts relative to the
# library, so it can be moved.

PREFIX ?= /usr/local
DIST_NAME := joule-$(JOULE_VERSION)-linux-x86_64
PKG_CONFIG_FILE := $(BUILD)/lib/pkgconfig/joule.pc
MANUAL_PAGE := $(BUILD)/share/man/man1/joule.1

.PHONY: install uninstall dist
all: $(PKG_CONFIG_FILE) $(MANUAL_PAGE)

$(PKG_CONFIG_FILE): ui/joule.pc.in Make.inc
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(JOULE_VERSION)/' $< > $@

$(MANUAL_PAGE): ui/joule.1.in ui/manual.awk $(JOULE)
	@mkdir -p $(@D)
	@JOULE_OPTIONS= $(JOULE) --help | awk -v version=$(JOULE_VERSION) -f ui/manual.awk - $< > $@

# The recipes take the folder from the environment, where any name is just text.
install uninstall: export TARGET = $(DESTDIR)$(PREFIX)

install: all
	@ui/install.sh $(BUILD) "$$TARGET"
	@echo "Installed $$TARGET/bin/joule"

uninstall:
	cd "$$TARGET" && rm -rf bin/joule lib/libjoule.so lib/joule lib/pkgconfig/joule.pc \
		include/joule share/joule share/doc/joule share/man/man1/joule.1

DIST_FOLDER ?= $(BUILD)
dist: all
	@stage=$$(mktemp -d) && trap 'rm -rf "$$stage"' EXIT && \
		ui/install.sh $(BUILD) "$$stage/$(DIST_NAME)" && \
		tar -C "$$stage" --owner=0 --group=0 --sort=name -czf "$$stage/archive" $(DIST_NAME) && \
		mv "$$stage/archive" "$(DIST_FOLDER)/$(DIST_NAME).tar.gz"
	@echo "Wrote $(DIST_FOLDER)/$(DIST_NAME).tar.gz"
