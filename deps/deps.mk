# System packages. deps/packages lists them; set LLVM_CONFIG to choose another LLVM.

ifndef LLVM_CONFIG
LLVM_CONFIG := $(shell deps/deps.sh llvm-config)
endif

.PHONY: check-deps install-deps

check-deps:
	@CC="$(CC)" LLVM_CONFIG="$(LLVM_CONFIG)" deps/deps.sh check

install-deps:
	@CC="$(CC)" LLVM_CONFIG="$(LLVM_CONFIG)" deps/deps.sh install
