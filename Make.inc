# Build options. Override them on the command line or in Make.user.
JOULE_VERSION := 0.1.0

# DEBUG=1 (`make debug`) adds assertions and sanitizers, and builds in a folder of its own.
DEBUG ?= 0
ifeq ($(DEBUG),1)
BUILD ?= build-debug
COMPILER := clang
OPTIMIZE ?= -O1 -DSANITIZED -fsanitize=address,undefined -fno-sanitize-recover=undefined
# The sanitizers' own code is linked into the executable.
UNDEFINED_SYMBOLS := undefs
else
BUILD ?= build
COMPILER := gcc
OPTIMIZE ?= -O2 -DNDEBUG
UNDEFINED_SYMBOLS := defs
endif

# NATIVE_IMAGE=0 leaves machine code out of the system image: a quicker build, and slower scripts.
NATIVE_IMAGE ?= $(if $(filter 1,$(DEBUG)),0,1)

ifeq ($(origin CC),default)
CC := $(if $(shell command -v ccache),ccache )$(COMPILER)
endif
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_NOHASHDIR := 1

WARNINGS := -Wall -Wextra $(if $(filter 1,$(DEBUG)),,-Werror) -Wno-unused-parameter -Wno-missing-field-initializers
CPPFLAGS := -Isrc -D_GNU_SOURCE -DJOULE_VERSION='"$(JOULE_VERSION)"'
CFLAGS := -std=gnu11 -g $(OPTIMIZE) $(WARNINGS) -march=x86-64-v3 -fPIC -fno-plt \
	-fno-omit-frame-pointer -fno-semantic-interposition -fno-strict-aliasing -fwrapv \
	-ffp-contract=off -fno-math-errno
LDFLAGS := $(OPTIMIZE)
# Base reaches libm, libuv and utf8proc through ccall alone, so keep them linked.
RUNTIME_LIBRARIES := -Wl,--no-as-needed -lgcc_s -lunwind -lutf8proc -lffi -luv -lm

-include Make.user
