# `make run` plays and `make test` tests; docs/development.md describes every target.

CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory
Q := $(if $(V),,@)

# Sources

find = $(sort $(shell find $1 2>/dev/null))
MAIN := server/app/main.c
SERVER := $(filter-out $(MAIN),$(call find,server -name '*.c'))
UNIT_TESTS := $(wildcard tests/unit/*_test.c)
BENCHES := $(wildcard tests/bench/*_bench.c)
FUZZERS := $(wildcard tests/fuzz/*_fuzz.c)
SUITE := $(wildcard tests/games/*.c)
SIMULATION := $(wildcard tests/simulation/*.c)
# What has no main() of its own is there for any test program to use.
TEST_HELPERS := $(filter-out $(UNIT_TESTS) $(BENCHES) $(FUZZERS) $(SIMULATION) tests/games/suite%, \
	$(call find,tests -name '*.c'))
C_FILES := $(call find,server tests -name '*.[ch]')

# Flags

# Games and rooms get by on these alone, and the suite and the simulation are linked to prove it.
PURE_PACKAGES := jansson libsodium libutf8proc
PACKAGES := $(PURE_PACKAGES) libwebsockets libuv sqlite3 inih zlib ncursesw
libs = $(shell $(PKG_CONFIG) --libs $1) -lm -pthread
includes = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags-only-I $1))

# Without contraction, floating point gives the same bits as the client's prediction.
LANGUAGE := -std=c17 -D_GNU_SOURCE -ffp-contract=off -pthread -Iserver -Itests \
	$(call includes,$(PACKAGES)) $(call includes,cmocka)
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wvla $(if $(WERROR),-Werror)
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# Each variant is a whole tree of objects and programs under build/.
VARIANTS := opt san
opt_CC = $(CC)
opt_FLAGS = -fstack-protector-strong $(CFLAGS)
san_CC = $(CC)
san_FLAGS = -O1 -g $(SANITIZE)

# Building

.PHONY: all clean
all: build/nolpan

build/nolpan: build/opt/nolpan
	$(Q)ln -f $< $@

clean:
	rm -rf build

objects = $(patsubst %.c,build/$1/%.o,$2)

# $(call link,VARIANT,PACKAGES)
define link
@echo "  LINK  $@"
$(Q)$($1_CC) $($1_FLAGS) $(LDFLAGS) -o $@ $^ $(call libs,$2) $(LDLIBS)
endef

define variant
build/$1/%.o: %.c
	@echo "  CC    $$@"
	@mkdir -p $$(@D)
	$(Q)$$($1_CC) $$(LANGUAGE) $$(WARNINGS) $$(CPPFLAGS) $$($1_FLAGS) \
		-fdebug-prefix-map="$$(CURDIR)"=. -MMD -MP -c -o $$@ $$<

# Folders are prerequisites, so that the object of a deleted file leaves its archive.
build/$1/libnolpan.a: $(call objects,$1,$(SERVER)) build/embedded_data.o $(sort $(dir $(SERVER)))
build/$1/libtests.a: $(call objects,$1,$(TEST_HELPERS)) $(sort $(dir $(TEST_HELPERS)))
$1_ARCHIVES := build/$1/libtests.a build/$1/libnolpan.a

build/$1/nolpan: $(call objects,$1,$(MAIN)) build/$1/libnolpan.a
	$$(call link,$1,$(PACKAGES))
build/$1/tests/%_test: build/$1/tests/%_test.o $$($1_ARCHIVES)
	$$(call link,$1,$(PACKAGES) cmocka)
build/$1/tests/%_bench: build/$1/tests/%_bench.o $$($1_ARCHIVES)
	$$(call link,$1,$(PACKAGES) cmocka)
build/$1/tests/games/suite: $(call objects,$1,$(SUITE)) $$($1_ARCHIVES)
	$$(call link,$1,$(PURE_PACKAGES) cmocka)
build/$1/tests/simulation/simulation: $(call objects,$1,$(SIMULATION)) $$($1_ARCHIVES)
	$$(call link,$1,$(PURE_PACKAGES) cmocka)
endef
$(foreach name,$(VARIANTS),$(eval $(call variant,$(name))))

build/%.a:
	@mkdir -p $(@D)
	$(Q)rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

build/embedded_data.c: scripts/embed.js package-lock.json $(call find,web-client) \
		$(wildcard schema.sql server/api/openapi.json)
	@echo "  EMBED $@"
	@mkdir -p $(@D)
	$(Q)node scripts/embed.js $@

build/embedded_data.o: build/embedded_data.c server/base/embedded.h
	$(Q)$(CC) -Iserver -c -o $@ $<

-include $(call find,build -name '*.d')

# Testing

TESTS ?= $(UNIT_TESTS) $(if $(SUITE),tests/games) $(if $(SIMULATION),tests/simulation) \
	$(wildcard tests/client/*.test.js tests/api/*.test.js tests/browser/*.test.js)
C_TESTS = $(patsubst %.c,build/san/%,$(filter %.c,$(TESTS))) \
	$(if $(filter tests/games,$(TESTS)),build/san/tests/games/suite) \
	$(if $(filter tests/simulation,$(TESTS)),build/san/tests/simulation/simulation)
JS_TESTS = $(filter %.js,$(TESTS))

.PHONY: test bench
test: $(C_TESTS) $(if $(filter-out tests/client/%,$(JS_TESTS)),build/san/nolpan)
	$(Q)for program in $(C_TESTS); do $$program || exit; done
	$(if $(JS_TESTS),node --test --test-concurrency=1 $(JS_TESTS))

bench: $(BENCHES:%.c=build/opt/%)
	$(Q)for program in $^; do echo "== $$program"; $$program || exit; done

# Style. FILES narrows both targets.

FILES ?= $(C_FILES) .
OTHER_FILES = $(filter-out %.c %.h,$(FILES))

.PHONY: lint format
lint:
	$(if $(filter %.c %.h,$(FILES)),$(Q)clang-format --dry-run --Werror $(filter %.c %.h,$(FILES)))
	$(if $(filter %.c,$(FILES)),$(Q)clang-tidy --quiet $(filter %.c,$(FILES)) -- $(LANGUAGE) $(WARNINGS))
	$(if $(OTHER_FILES),node_modules/.bin/biome check --error-on-warnings $(OTHER_FILES))
	$(if $(OTHER_FILES),node_modules/.bin/tsc)

format:
	$(if $(filter %.c %.h,$(FILES)),$(Q)clang-format -i $(filter %.c %.h,$(FILES)))
	$(if $(OTHER_FILES),node_modules/.bin/biome check --write $(OTHER_FILES))
