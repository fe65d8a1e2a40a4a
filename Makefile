# Each target first installs the Debian packages that it needs and that are missing.
PREFIX ?= /usr/local
RIFFLE = .build/release/riffle
BENCH_PYTHON = .build/bench/bin/python
RELEASE_0_1 = 4e70983
# The first leaves the checks of overlapping access to the tests. The second spares start-up from parsing type names.
SPEED_FLAGS = -Xswiftc -enforce-exclusivity=unchecked \
	-Xswiftc -Xfrontend -Xswiftc -disable-concrete-type-metadata-mangled-name-accessors

.PHONY: build demo test integration manual lint install deb dist image bench fuzz clean

# One binary that runs without the Swift toolchain.
build:
	@scripts/install-packages.sh build
	swift build -c release --product riffle --static-swift-stdlib --disable-local-rpath $(SPEED_FLAGS)

# A card, its flip and its zoom-fade, through the queue into Output/.
demo: build
	@scripts/demo.sh $(RIFFLE)

# The C loops are optimised even here, or the tests that draw would crawl.
test:
	@scripts/install-packages.sh build test
	swift test -Xcc -O2
	RIFFLE=.build/debug/riffle Tests/Services/with-postgres.sh /usr/bin/python3 -B -m unittest discover Tests/Release
	RIFFLE=.build/debug/riffle Tests/Services/with-postgres.sh /usr/bin/python3 -B -m unittest discover Tests/Services

# What needs a release build, a browser or a second package.
integration: build
	@scripts/install-packages.sh test integration
	Tests/Integration/run.sh $(RIFFLE)

# The manual's pictures and its table of keys.
manual: build
	python3 -B scripts/manual.py $(RIFFLE)

lint:
	.ci/lint

install: build
	@scripts/install.sh $(RIFFLE) "$(DESTDIR)$(PREFIX)"

deb: build
	@scripts/install-packages.sh deb
	@scripts/make-deb.sh $(RIFFLE) Output

# One folder with the binary, its libraries and its fonts.
dist: build
	@scripts/install-packages.sh dist
	@scripts/make-dist.sh $(RIFFLE) Output

# BASE=IMAGE builds on another image than Debian 13's.
image: build
	@scripts/install-packages.sh dist image
	@bundle=$$(scripts/make-dist.sh $(RIFFLE) Output) && scripts/make-image.sh "$$bundle" $(BASE)

# BENCH="--cases cards flip --rounds 1" runs only a part of the comparison with other renderers.
bench: build $(if $(BENCH),,.build/riffle-0.1)
	@scripts/install-packages.sh bench
	@test -x $(BENCH_PYTHON) || python3 -m venv .build/bench
	@$(BENCH_PYTHON) -m pip install --quiet -r bench/requirements.txt
	$(BENCH_PYTHON) bench/run.py $(BENCH)
ifndef BENCH
	$(BENCH_PYTHON) bench/against_release.py
	$(BENCH_PYTHON) bench/motion.py $(RIFFLE)
	$(BENCH_PYTHON) bench/deck.py $(RIFFLE)
	$(BENCH_PYTHON) bench/previews.py
endif

.build/riffle-0.1:
	mkdir -p $@-source
	git archive $(RELEASE_0_1) | tar -x -C $@-source
	$(MAKE) -C $@-source build
	cp $@-source/$(RIFFLE) $@

fuzz:
	@scripts/install-packages.sh build
	fuzz/run.sh $(FUZZ)

clean:
	rm -rf .build
