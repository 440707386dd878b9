# make deps demo   install what is missing, build out/bin/carom and render the four-step lesson
# make deps test   run the tests
# docs/building.md lists every target and variable.

CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# Another BUILD folder keeps its own program, so that builds with different flags can coexist.
BUILD := out/build
BIN := $(if $(filter out/build,$(BUILD)),out/bin/carom,$(BUILD)/carom)

# Debian's names. PACKAGES_X are added when X is among the goals, as in `make deps lint`.
PACKAGES := gcc libc6-dev pkg-config libpng-dev libyaml-dev libfreetype-dev libharfbuzz-dev \
	libfontconfig-dev libisal-dev libfribidi-dev libzip-dev libexpat1-dev libmicrohttpd-dev \
	fonts-inter fonts-noto-cjk ffmpeg
GOALS := $(MAKECMDGOALS)
LIBRARIES := libpng yaml-0.1 freetype2 harfbuzz fontconfig libisal fribidi libzip expat \
	libmicrohttpd

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings $(if $(WERROR),-Werror)

# Fast maths and fused multiply-adds would change the last bit from one computer to the next. These
# flags follow the user's, and fast maths is also kept from the linker, where it flushes subnormals.
REQUIRED := -std=c17 -fno-fast-math -ffp-contract=off -fno-math-errno -pthread -Isrc
# Only the platform layer and the tests may see what is not ISO C.
features = $(if $(filter src/platform/% tests/%,$1),-D_GNU_SOURCE)
exact = $(patsubst -Ofast,-O3,$(filter-out -ffast-math -funsafe-math-optimizations,$1))

# Asked once, on first use: `make deps` may have to install pkg-config first.
ask_once = $(eval $1 := $$(shell $(PKG_CONFIG) $2 $(LIBRARIES) 2>/dev/null))$($1)
FOUND_CFLAGS = $(call ask_once,FOUND_CFLAGS,--cflags)
FOUND_LIBS = $(call ask_once,FOUND_LIBS,--libs)
LIBRARY_CFLAGS = $(patsubst -I%,-isystem %,$(FOUND_CFLAGS))
LIBRARY_LIBS = $(FOUND_LIBS) -lm -pthread $(LDLIBS)
COMPILE = $(CC) $(CPPFLAGS) $(WARNINGS) $(call exact,$(CFLAGS)) $(REQUIRED) $(LIBRARY_CFLAGS) -MMD -MP
LINK = $(CC) $(call exact,$(CFLAGS) $(LDFLAGS))

SOURCES := $(filter-out %/main.c,$(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/bundled_lessons.o
LESSONS := $(sort $(wildcard configs/*.yaml)) $(sort $(wildcard configs/ko/*.yaml))
DEMO := $(patsubst %,configs/%.yaml,detect componentwise glancing oblique box gravity)

# Under -j, whatever needs a package has this as an order-only prerequisite.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

# `make V=1` shows whole commands.
step = @mkdir -p $(@D); $(if $V,set -x,echo '  $1 $@');

# Rewrites the target only when its text changes, so that what depends on it is rebuilt only then.
record = @mkdir -p $(@D); text='$(subst ','\'',$1)'; \
	[ "$$text" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$text" > $@

.PHONY: all deps demo lessons clean FORCE $(LESSONS:%=render/%)
.DELETE_ON_ERROR:
.SUFFIXES:
MAKEFLAGS += --no-print-directory

all: $(BIN)

deps:
	@sh src/packaging/install_packages.sh $(sort $(PACKAGES) $(foreach goal,$(GOALS),$(PACKAGES_$(goal))))

# One line for each lesson: --quiet leaves only what went wrong.
demo: $(BIN)
	@echo 'The four-step lesson, in order:'
	@for lesson in $(DEMO); do $(call render_lesson,$$lesson) || exit; done

lessons: $(LESSONS:%=render/%)

render_lesson = $(BIN) render --quiet $1 && name=$$(basename $1 .yaml) && \
	printf 'PASS  %-20s out/%s/%s.mp4\n' "$$name" "$$name" "$$name"

$(LESSONS:%=render/%): render/%: $(BIN)
	@$(call render_lesson,$*)

clean:
	rm -rf $(BUILD) $(BIN)

$(BUILD)/flags: FORCE | $(AFTER_DEPS)
	@$(PKG_CONFIG) --print-errors --exists $(LIBRARIES) || \
		{ echo 'A library or tool is missing; run: make deps' >&2; exit 1; }
	$(call record,$(COMPILE) $(LINK) $(LIBRARY_LIBS))

# These two notice a file that was removed, which no timestamp shows.
$(BUILD)/source_list: FORCE
	$(call record,$(SOURCES))

$(BUILD)/lesson_list: FORCE
	$(call record,$(LESSONS))

$(BUILD)/src/%.o: src/%.c $(BUILD)/flags
	$(call step,CC) $(COMPILE) $(call features,$<) -c $< -o $@

$(BUILD)/bundled_lessons.c: src/packaging/bundle_lessons.sh $(LESSONS) $(BUILD)/lesson_list
	$(call step,GEN) sh $< $(LESSONS) > $@

$(BUILD)/bundled_lessons.o: $(BUILD)/bundled_lessons.c $(BUILD)/flags
	$(call step,CC) $(COMPILE) -c $< -o $@

$(BUILD)/libcarom.a: $(OBJECTS) $(BUILD)/source_list
	$(call step,AR) rm -f $@ && $(AR) qcs $@ $(OBJECTS)

$(BIN): $(BUILD)/src/cli/main.o $(BUILD)/libcarom.a
	$(call step,LINK) $(LINK) $^ $(LIBRARY_LIBS) -o $@

include $(wildcard src/*/rules.mk) tests/rules.mk $(wildcard tests/*/rules.mk)
-include $(wildcard $(BUILD)/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
