BUILD ?= build
CFLAGS ?= -O2 -g
PACKAGES := ncursesw lua5.4 libzip zlib jansson libmd

WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)
ALL_CFLAGS = -std=gnu11 -I. -DTWINVM_VERSION=\"0.1.0\" -fwrapv -fno-strict-aliasing -ffp-contract=off $(WARNINGS) \
	$(shell pkg-config --cflags $(PACKAGES)) $(CFLAGS)
LDLIBS = $(shell pkg-config --libs $(PACKAGES)) -lm

SOURCES := $(shell find runtime vm-stack vm-register translate heap-viz sim -name '*.c' 2>/dev/null)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
MAIN := $(BUILD)/sim/main.o

all: $(BUILD)/twinvm

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/libtwinvm.a: $(filter-out $(MAIN),$(OBJECTS))
	rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/twinvm: $(MAIN) $(BUILD)/libtwinvm.a
	$(CC) $(CFLAGS) $^ $(LDLIBS) -o $@

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o $(BUILD)/libtwinvm.a
	$(CC) $(CFLAGS) $^ $(LDLIBS) $(shell pkg-config --libs cmocka) -o $@

.PHONY: all
.SECONDARY:
-include $(OBJECTS:.o=.d) $(wildcard $(BUILD)/tests/unit/*.d)
