# make test    install what is missing, build, and run every test
# make demo    draw a card, its flip and its zoom-fade into Output/
PREFIX ?= /usr/local
SWIFT_FLAGS = -Xswiftc -warnings-as-errors
RIFFLE = .build/release/riffle

.PHONY: build test lint clean

build:
	@scripts/install-packages.sh build
	swift build -c release --product riffle --static-swift-stdlib $(SWIFT_FLAGS)

# The C loops are optimised even here, or the tests that draw would crawl.
test:
	@scripts/install-packages.sh build test
	swift test $(SWIFT_FLAGS) -Xcc -O2

lint:
	swift format lint --strict --recursive --parallel Package.swift Sources Tests

clean:
	rm -rf .build
