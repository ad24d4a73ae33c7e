export CGO_ENABLED := 0
export PPILAB_BINARY := $(CURDIR)/ppilab
export RAPID_SEED ?= 1

PYTHON ?= python3
VENV := $(CURDIR)/.venv
PEERS := $(CURDIR)/.tools/peers
TORCH := $(CURDIR)/.tools/torch
# Release 0.1.0, which the benchmarks time beside this program.
RELEASE_COMMIT := d7317c8
RELEASE := $(CURDIR)/.tools/release-$(RELEASE_COMMIT)
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64
GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(CURDIR)/.tools/golangci-$(GOLANGCI_VERSION)/golangci-lint
BIOME_VERSION := 2.6.12
BIOME := $(CURDIR)/.tools/biome-$(BIOME_VERSION)/node_modules/.bin/biome

.PHONY: build test test-slow test-torch test-portable test-race lint docs cocomplex-start bench dist

build:
	go build -o ppilab ./cmd/ppilab

test: build $(VENV)/installed
	go test ./...
	cd python && $(VENV)/bin/pytest

# The tutorial, the reports in a browser and in LaTeX, the exports in their readers, a huge embedding, and installs into fresh environments.
test-slow: build $(VENV)/installed
	cd python && $(VENV)/bin/pytest -m 'slow or install'

# esm2 and the manual's graph neural network. PyTorch has an environment of its own.
test-torch: build $(TORCH)/installed
	cd python && $(TORCH)/bin/pytest -m torch tests/test_esm.py tests/test_manual.py

# The numerics without AVX2, on arm64 under qemu-user, and the build for macOS.
test-portable:
	GOARCH=arm64 go test -exec qemu-aarch64 ./plugins/internal/... ./framework/evaluate/metrics
	GOOS=darwin GOARCH=arm64 go build ./...

# The race detector needs a C compiler. Its pause at exit would look like a plugin that does not stop.
RACE ?= ./interfaces ./framework/plugin/wire ./framework/plugin/assemble/... ./framework/predict/rank \
	./plugins/internal/features ./plugins/internal/walk ./plugins/internal/skipgram ./plugins/internal/screen ./plugins/classifiers/mlp
test-race:
	CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 go test -timeout 30m -race $(RACE)

lint: $(GOLANGCI) $(BIOME) $(VENV)/installed
	$(GOLANGCI) run ./...
	go vet -tests=false ./...
	go generate ./plugins/internal/simd && git diff --exit-code --stat -- 'plugins/internal/simd/*_amd64.*'
	cd python && $(VENV)/bin/ruff check . && $(VENV)/bin/ruff format --check . && $(VENV)/bin/mypy
	cd framework/output/report && $(BIOME) ci --error-on-warnings

docs:
	go test ./cmd/ppilab -run TestThePluginReferenceIsCurrent -update

# Refits cocomplex's fixed models on the real data in PPILAB_DATA.
SPECIES ?= human
START ?= plugins/predictors/cocomplex/start.arrow
cocomplex-start:
	go test ./plugins/predictors/cocomplex -count=1 -run RefitStart -v -species=$(SPECIES) -start=$(abspath $(START))

# ONLY="links embedding" picks benchmarks. Peers have an environment of their own.
bench: build $(PEERS)/installed $(RELEASE)/ppilab
	PPILAB_RELEASE=$(RELEASE) PYTHONPATH=python $(PEERS)/bin/python python/benchmarks/run.py $(ONLY)

# For each platform, a wheel, and an archive of that wheel's program with its licences.
dist: $(VENV)/installed
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		work=dist/$$platform; \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(VENV)/bin/python -m build --wheel --no-isolation --outdir $$work python; \
		$(VENV)/bin/python -m zipfile --extract $$work/*.whl $$work/wheel; \
		mkdir $$work/ppilab; \
		install $$work/wheel/*.data/scripts/ppilab $$work/ppilab; \
		cp $$work/wheel/*.dist-info/extra_metadata/* $$work/ppilab; \
		tar -czf dist/ppilab-$$platform.tar.gz -C $$work ppilab; \
		mv $$work/*.whl dist; \
		rm -r $$work; \
	done

$(TORCH)/installed: python/pyproject.toml
	$(PYTHON) -m venv $(TORCH)
	$(TORCH)/bin/pip install --quiet --editable './python[esm]' pandas psutil pytest
	touch $@

$(VENV)/installed: python/pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --editable './python[dev]'
	touch $@

$(PEERS)/installed: python/benchmarks/requirements.txt
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet --requirement $<
	touch $@

# A folder without the repository's history cannot build it, and its benchmark then says so.
$(RELEASE)/ppilab:
	mkdir -p $(RELEASE)
	-git archive $(RELEASE_COMMIT) | tar -x -C $(RELEASE) && cd $(RELEASE) && go build -buildvcs=false -o ppilab ./cmd/ppilab

$(GOLANGCI):
	GOBIN=$(dir $@) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

# Biome checks the scripts and styles of the reports.
$(BIOME):
	npm install --silent --no-save --prefix $(CURDIR)/.tools/biome-$(BIOME_VERSION) @biomejs/biome@$(BIOME_VERSION)
