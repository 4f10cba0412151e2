# `make run` plays and `make test` tests; docs/development.md describes every target.

DEBUG_INFO ?= -g
CFLAGS ?= -O2 $(DEBUG_INFO)
PKG_CONFIG ?= pkg-config
FUZZ_CC ?= clang
PREFIX ?= /usr/local
SYSCONFDIR ?= $(if $(filter /usr /usr/local,$(PREFIX)),,$(PREFIX))/etc

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory
Q := $(if $(V),,@)
export CC PKG_CONFIG FUZZ_CC
# Where Debian keeps nginx, HAProxy and nats-server.
export PATH := $(PATH):/usr/sbin

CORES := $(shell getconf _NPROCESSORS_ONLN)
# Targets that install packages build in a second make, which can then see them.
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(CORES))

# Sources

find = $(sort $(shell find $1 2>/dev/null))
MAIN := server/app/main.c
SERVER := $(filter-out $(MAIN),$(call find,server -name '*.c'))
UNIT_TESTS := $(wildcard tests/unit/*_test.c)
BENCHES := $(wildcard tests/bench/*_bench.c)
FUZZERS := $(wildcard tests/fuzz/*_fuzz.c)
SUITE := $(wildcard tests/games/*.c)
SIMULATION := $(wildcard tests/simulation/*.c)
LOAD := $(wildcard tests/bench/load/*.c)
# What has no main() of its own is there for any test program to use.
TEST_HELPERS := $(filter-out $(UNIT_TESTS) $(FUZZERS) $(SIMULATION) tests/games/suite% tests/bench/%, \
	$(call find,tests -name node_modules -prune -o -name '*.c' -print))
C_FILES := $(call find,server tests -name node_modules -prune -o -name '*.[ch]' -print)

# Flags

# Games and rooms get by on these alone, and the suite and the simulation are linked to prove it.
PURE_PACKAGES := jansson libsodium libutf8proc lua5.4
PACKAGES := $(PURE_PACKAGES) libwebsockets libuv sqlite3 inih zlib libpng ncursesw libnats \
	$(if $(filter Linux,$(shell uname -s)),liburing)
libs = $(shell $(PKG_CONFIG) --libs $1) -lm -pthread
includes = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I $1 2>/dev/null || true))

# Without contraction, floating point gives the same bits as the client's prediction.
LANGUAGE := -std=c17 -D_GNU_SOURCE -ffp-contract=off -pthread -Iserver -Itests \
	$(call includes,$(PACKAGES)) $(call includes,cmocka)
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wvla $(if $(WERROR),-Werror)
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# Each variant is a whole tree of objects and programs under build/.
VARIANTS := opt san tsan fuzz
opt_CC = $(CC)
opt_FLAGS = -fstack-protector-strong $(CFLAGS)
san_CC = $(CC)
san_FLAGS = -O1 $(DEBUG_INFO) $(SANITIZE)
tsan_CC = $(CC)
# Its reports need only line numbers, and the rest takes a quarter of the time to compile.
tsan_FLAGS = -O1 -g1 -fsanitize=thread
fuzz_CC = $(FUZZ_CC)
fuzz_FLAGS = -O1 $(DEBUG_INFO) $(SANITIZE) -fsanitize=fuzzer

# Building

.PHONY: all run clean
all: build/nolpan

run:
	$(Q)scripts/setup.sh build
	$(Q)$(MAKE) $(PARALLEL) -s build/nolpan
	$(Q)exec build/nolpan serve $(ARGS)

# Names missing system packages before the compiler trips over them, and fetches those from npm.
build/ready: package-lock.json
	$(Q)scripts/setup.sh --check build
	@mkdir -p $(@D) && touch $@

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
build/$1/%.o: %.c | build/ready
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
build/$1/tests/%_fuzz: build/$1/tests/%_fuzz.o $$($1_ARCHIVES)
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

build/embedded_data.c: scripts/embed.js scripts/bundle.js scripts/client-files.js build/ready \
		$(call find,games scripts/pictures server/authoring/template web-client) schema.sql server/api/openapi.json $(wildcard server/games/*/picture.js)
	@echo "  EMBED $@"
	@mkdir -p $(@D)
	$(Q)node scripts/embed.js $@

build/embedded_data.o: build/embedded_data.c server/base/embedded.h
	$(Q)$(CC) -Iserver -c -o $@ $<

-include $(call find,build -name '*.d')

# Installing

.PHONY: install uninstall deb
SETTINGS_FILE = $(DESTDIR)$(SYSCONFDIR)/nolpan.ini
INSTALLED = $(DESTDIR)$(PREFIX)

install: build/nolpan
	install -d "$(INSTALLED)/bin" "$(INSTALLED)/share/man/man1" "$(INSTALLED)/lib/systemd/system" \
		"$(INSTALLED)/share/doc/nolpan/examples" "$(DESTDIR)$(SYSCONFDIR)"
	install build/nolpan "$(INSTALLED)/bin/"
	install -m 644 docs/nolpan.1 "$(INSTALLED)/share/man/man1/"
	install -m 644 LICENSE "$(INSTALLED)/share/doc/nolpan/"
	install -m 644 $(call find,config -type f) "$(INSTALLED)/share/doc/nolpan/examples/"
	umask 022; sed 's|/usr/bin/|$(PREFIX)/bin/|; s|/etc/|$(SYSCONFDIR)/|' config/nolpan.service \
		>"$(INSTALLED)/lib/systemd/system/nolpan.service"
	umask 022; test -e "$(SETTINGS_FILE)" || \
		sed 's|^[#; ]*data *=.*|data = /var/lib/nolpan|' config/nolpan.ini >"$(SETTINGS_FILE)"

uninstall:
	cd "$(INSTALLED)" && rm -rf bin/nolpan share/man/man1/nolpan.1 share/doc/nolpan \
		lib/systemd/system/nolpan.service

deb:
	$(Q)scripts/setup.sh build deb
	$(Q)rm -rf build/deb
	$(Q)$(MAKE) $(PARALLEL) -s install PREFIX=/usr DESTDIR=build/deb/debian/nolpan
	$(Q)scripts/deb.sh

# Testing. TESTS narrows `test` and `test-threads`.

ALL_TESTS := $(if $(SUITE),tests/games) $(if $(SIMULATION),tests/simulation) $(UNIT_TESTS) \
	$(foreach kind,lint client api cluster browser,$(wildcard tests/$(kind)/*.test.js))
# What is left out is long, or about the loop alone, and uses no thread in a way that the rest does
# not. TESTS can name it.
ADD_NO_THREADS := shares cookies deadlines floods http log names openapi pingpong proxy rooms-input \
	site snake-terminal websocket event-watch invites matches members members-only previews sign-on \
	sign-on-nginx time-zone store_event_upkeep store_events store_feed store_history \
	store_kept_rooms store_periods store_zone
# These use every thread of a node. They mostly wait, so they go first.
CLUSTER_THREADS := service chaos logs storage connection
THREAD_TESTS := $(CLUSTER_THREADS:%=tests/cluster/%.test.js) \
	$(filter-out $(ADD_NO_THREADS:%=tests/api/%.test.js) \
	$(ADD_NO_THREADS:%=tests/unit/%_test.c), \
	$(wildcard tests/unit/store*_test.c tests/unit/work*_test.c tests/api/*.test.js))

# $(call runnable,VARIANT,TESTS) are the programs and scripts to run, and `needed` what to build.
runnable = $(patsubst %.c,build/$1/%,$(patsubst tests/games,tests/games/suite.c, \
	$(patsubst tests/simulation,tests/simulation/simulation.c,$(2:/=))))
needed = $(patsubst %.js,build/$1/nolpan,$(filter-out tests/lint/% tests/client/%,$(call runnable,$1,$2)))

define run_tests
$(Q)scripts/setup.sh build test
+$(Q)$(MAKE) $(PARALLEL) -s build/ready $(sort $(call needed,$1,$2))
$(Q)TEST_BINARY=$(or $(TEST_BINARY),build/$1/nolpan) node scripts/run-tests.js $(call runnable,$1,$2)
endef

.PHONY: programs test test-threads test-smoke test-upgrade test-install test-image fuzz
programs: $(sort $(call needed,san,$(ALL_TESTS)) $(call needed,tsan,$(THREAD_TESTS))) \
	$(FUZZERS:%.c=build/fuzz/%)

test:
	$(call run_tests,san,$(or $(TESTS),$(ALL_TESTS)))

test-threads:
	$(call run_tests,tsan,$(or $(TESTS),$(THREAD_TESTS)))

test-smoke:
	$(Q)scripts/setup.sh smoke
	$(call run_tests,san,$(wildcard tests/smoke/*.test.js))

# Release 0.1.0, built from the history of this repository.
RELEASE_COMMIT := 680121e
build/release/build/nolpan:
	$(Q)rm -rf build/release && mkdir -p build/release
	$(Q)git archive $(RELEASE_COMMIT) | tar -x -C build/release
	$(Q)$(MAKE) $(PARALLEL) -s -C build/release CFLAGS=-O0 WERROR= build/nolpan >/dev/null

test-upgrade: $(if $(shell git rev-parse -q --verify $(RELEASE_COMMIT)^{commit} 2>/dev/null),build/release/build/nolpan)
	$(call run_tests,san,$(wildcard tests/upgrade/*.test.js))

test-install:
	$(Q)scripts/setup.sh build test deb
	$(Q)$(MAKE) $(PARALLEL) -s build/nolpan
	$(Q)node scripts/run-tests.js tests/packaging/install.test.js

test-image:
	$(Q)scripts/setup.sh build image
	$(Q)node scripts/run-tests.js tests/packaging/image.test.js

FUZZ ?= $(FUZZERS:tests/fuzz/%_fuzz.c=%)
FUZZ_SECONDS ?= $(if $(FUZZ_MINUTES),$$(($(FUZZ_MINUTES) * 60)),5)
fuzz:
	$(Q)scripts/setup.sh build fuzz
	$(Q)$(MAKE) $(PARALLEL) -s -k build/ready $(FUZZ:%=fuzz-%)

fuzz-%: build/fuzz/tests/fuzz/%_fuzz
	$(Q)scripts/fuzz.sh $* $(FUZZ_SECONDS)

# Benchmarks. BENCH names programs (tests/bench/NAME_bench.c) and scenarios of tests/bench/run.js.

.PHONY: bench benches
BENCH_PROGRAMS := $(BENCHES:tests/bench/%_bench.c=%)
BENCH_TOOLS := build/nolpan build/nolpan-load build/opt/floor build/opt/turn_probe.so
CHOSEN_PROGRAMS = $(filter $(BENCH_PROGRAMS),$(BENCH))
CHOSEN_SCENARIOS = $(filter-out $(BENCH_PROGRAMS),$(or $(BENCH),default))
PEERS := tests/bench/peers

benches: $(BENCH_TOOLS) $(BENCH_PROGRAMS:%=build/opt/tests/bench/%_bench)

bench:
	$(Q)scripts/setup.sh build test bench
	$(Q)$(MAKE) $(PARALLEL) -s $(CHOSEN_PROGRAMS:%=build/opt/tests/bench/%_bench) \
		$(if $(CHOSEN_SCENARIOS),$(BENCH_TOOLS) $(PEERS)/node_modules/.package-lock.json)
	$(Q)for name in $(CHOSEN_PROGRAMS); do \
		echo "== $$name"; build/opt/tests/bench/$${name}_bench || exit; done
	$(if $(CHOSEN_SCENARIOS),$(Q)TEST_BINARY=build/nolpan node tests/bench/run.js $(CHOSEN_SCENARIOS))

build/nolpan-load: $(call objects,opt,$(LOAD) server/base/alloc.c server/base/buffer.c)
	$(Q)$(CC) $(opt_FLAGS) $(LDFLAGS) -o $@ $^

build/opt/floor: build/opt/$(PEERS)/floor.o
	$(Q)$(CC) $(opt_FLAGS) $(LDFLAGS) -o $@ $^

build/opt/turn_probe.so: tests/bench/turn_probe.c | build/ready
	@mkdir -p $(@D)
	$(Q)$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -shared -fPIC -o $@ $< -ldl

$(PEERS)/node_modules/.package-lock.json: $(PEERS)/package-lock.json
	$(Q)cd $(PEERS) && npm ci --no-audit --no-fund

# Style. FILES narrows both targets.

FILES ?= $(C_FILES) .
STYLED_C = $(filter %.c %.h,$(FILES))
STYLED_OTHER = $(filter-out %.c %.h,$(FILES))

.PHONY: lint lint-c-format lint-circles lint-biome lint-types format
lint:
	$(Q)scripts/setup.sh build lint
	$(Q)$(MAKE) $(PARALLEL) -k $(if $(STYLED_OTHER),lint-types lint-biome) \
		$(if $(STYLED_C),lint-c-format) $(if $(filter server/%.c,$(FILES)),lint-circles) \
		$(patsubst %,%.tidy,$(filter %.c,$(FILES)))

lint-c-format:
	$(Q)clang-format --dry-run --Werror $(STYLED_C)

# These objects are the ones that `make test` needs anyway.
lint-circles: $(call objects,san,$(MAIN) $(SERVER))
	$(Q)scripts/circles.sh $^

# Without carets, clang does not count aloud the warnings that it hid in system headers.
%.c.tidy: %.c
	$(Q)clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) -fno-caret-diagnostics

lint-biome:
	$(Q)node_modules/.bin/biome check --error-on-warnings $(STYLED_OTHER)

lint-types:
	$(Q)node_modules/.bin/tsc
	$(if $(filter . scripts%,$(FILES)),$(Q)node_modules/.bin/tsc -p scripts)

format:
	$(Q)scripts/setup.sh build lint
	$(if $(STYLED_C),$(Q)clang-format -i $(STYLED_C))
	$(if $(STYLED_OTHER),$(Q)node_modules/.bin/biome check --write $(STYLED_OTHER))
