PYTHON ?= python3
LAB := $(if $(LAB_NAME),LAB_NAME=$(LAB_NAME) )bin/lab
BIN := $(CURDIR)/.venv/bin
COLLECTIONS := $(CURDIR)/.build/collections
SETUP := .venv/.installed .build/collections/ansible_collections/ballast/kubeadm

export PATH := $(BIN):$(PATH)
export ANSIBLE_COLLECTIONS_PATH := $(COLLECTIONS)

.PHONY: help setup demo test test-full ruff mypy ansible-lint sanity molecule pytest simulation coverage e2e campaign chaos bench package

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile | expand -t 14

setup: $(SETUP) ## Create .venv with Ansible and the tools

# Not after `setup`: bin/lab names what the kernel lacks before it installs anything, and then makes .venv itself.
demo: ## Build a cluster of 3 + 2 lab hosts on this machine (needs root)
	@$(LAB) exec true 2>/dev/null || { $(LAB) down && $(LAB) up --control-planes 3 --workers 2 --version 1.34.3; }
	echo 'kubeadm_pod_network: routed' > "$$($(LAB) inventory)/group_vars/all/demo.yml"
	$(LAB) play cluster
	$(LAB) kubectl wait --for=condition=Ready nodes --all --timeout=180s
	$(LAB) kubectl get nodes
	@echo 'Try `$(LAB) kubectl get pods -A`. Take it all down with `$(LAB) down`.'

# The linters run beside the tests, but a lab needs the machine to itself.
test: setup ## Run every check but the long scenarios (needs root)
	$(MAKE) --jobs=2 --output-sync pytest simulation ruff mypy ansible-lint sanity
	$(MAKE) molecule

test-full: test ## Run the long scenarios too
	$(MAKE) e2e

ruff: setup ## Lint the Python code and check its format
	$(BIN)/ruff check . bin/lab
	$(BIN)/ruff format --check . bin/lab

# Through the link, because the plugins import each other as parts of a collection.
mypy: setup ## Check the types of the source
	MYPYPATH="$(COLLECTIONS)" $(BIN)/mypy --package ansible_collections.ballast.kubeadm.plugins
	$(BIN)/mypy lab tools benchmarks roles/converge/files playbooks/lab/files

ansible-lint: setup ## Lint the roles and playbooks
	$(BIN)/ansible-lint

sanity: setup ## Run ansible-test sanity
	$(BIN)/python tools/sanity.py

molecule: setup ## Build and verify a cluster on a lab of its own (needs root)
	$(BIN)/molecule test --destroy=always

pytest: setup ## Run the unit and integration tests
	$(BIN)/pytest tests/unit tests/integration

simulation: setup ## Put a simulated cluster through 10,000 seeded sequences of edits, kills and outages
	$(BIN)/pytest tests/simulation

coverage: setup ## Show how much of the plugins the unit tests cover
	$(BIN)/pytest tests/unit --cov=plugins

e2e: setup ## Run the long scenarios on the lab (needs root)
	$(BIN)/pytest tests/e2e

campaign: setup ## Try ten harmful changes and twenty harmless ones against the proofs (needs root)
	$(BIN)/pytest -v -s tests/e2e/campaign.py

chaos: setup ## Run 20 rounds of operations under faults; ARGS=--help lists the options (needs root)
	$(BIN)/python -m tests.chaos $(ARGS)

bench: setup ## Measure against plain kubeadm and at scale; ARGS=--help lists the options (needs root)
	$(BIN)/python -m benchmarks $(ARGS)

package: setup .build/importer/.installed ## Build the artifact in .build/dist, and check it as Galaxy would
	rm -rf .build/dist
	$(BIN)/ansible-galaxy collection build --output-path .build/dist
	cd .build/dist && env -u ANSIBLE_COLLECTIONS_PATH PATH="$(CURDIR)/.build/importer/bin:$$PATH" \
		python -m galaxy_importer.main *.tar.gz

.venv/.installed: requirements-dev.txt
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement $<
	touch $@

# On its own, because galaxy-importer caps the version of ansible-lint.
.build/importer/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet galaxy-importer
	touch $@

.build/collections/ansible_collections/ballast/kubeadm:
	mkdir -p $(@D)
	ln -sfn ../../../.. $@
