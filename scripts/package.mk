# Installing and packing. What is installed finds its own files from where it is, so it may be moved.

PREFIX ?= /usr/local
DIST_NAME = twinvm-$(VERSION)-$(shell uname -s | tr A-Z a-z)-$(shell uname -m)
LAY_OUT = scripts/package/lay-out.sh '$(BUILD)' '$(LIBRARY_JDK)'

do-install: do-all
	$(SAY) install '$(DESTDIR)$(PREFIX)'
	$(LAY_OUT) '$(DESTDIR)$(PREFIX)'

uninstall:
	$(SAY) uninstall '$(DESTDIR)$(PREFIX)'
	scripts/package/remove.sh '$(DESTDIR)$(PREFIX)'

# A lab's machines have ncurses and zlib, but may lack these, so the tarball brings them along.
ifeq ($(shell uname -s),Linux)
$(BUILD)/twinvm-dist: private LDFLAGS += -Wl,-rpath,'$$ORIGIN'
endif

do-dist: do-all $(BUILD)/twinvm-dist
	$(SAY) pack $(BUILD)/$(DIST_NAME).tar.gz
	rm -rf $(BUILD)/dist
	$(LAY_OUT) $(BUILD)/dist/$(DIST_NAME)
	scripts/package/bundle.sh $(BUILD)/twinvm-dist $(BUILD)/dist/$(DIST_NAME)
	scripts/package/bundle-strict-math.sh '$(LIBRARY_JDK)' $(BUILD)/dist/$(DIST_NAME)/lib/twinvm
	tar -czf $(BUILD)/$(DIST_NAME).tar.gz -C $(BUILD)/dist $(DIST_NAME)
	rm -rf $(BUILD)/dist

.PHONY: uninstall
