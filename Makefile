PYTHON ?= python3
LAB := $(if $(LAB_NAME),LAB_NAME=$(LAB_NAME) )bin/lab
BIN := $(CURDIR)/.venv/bin
NEWEST_BIN := $(CURDIR)/.build/newest/venv/bin
COLLECTIONS := $(CURDIR)/.build/collections
SETUP := .venv/.installed .build/collections/ansible_collections/ballast/kubeadm

export PATH := $(BIN):$(PATH)
export ANSIBLE_COLLECTIONS_PATH := $(COLLECTIONS)

# The tests that really use Ansible. They run on the newest ansible-core too.
CONTROLLER_TESTS := tests/unit/plugin_utils/_engine $(addprefix tests/integration/, \
	test_engine.py test_internals.py test_keeper.py test_input_forms.py test_example_inventories.py test_recorder.py \
	test_modules.py::test_the_documented_examples_run)
# Those of them that `make test` has time to run twice: all that judge secrets and private names, and a few whole plays.
QUICK_CONTROLLER_TESTS := tests/unit/plugin_utils/_engine $(addprefix tests/integration/, \
	test_internals.py test_keeper.py test_input_forms.py::test_what_a_real_play_gives_a_variable_is_hidden_by_its_origin \
	test_engine.py::test_hooks_run_on_their_host_between_the_steps_of_each_batch \
	test_engine.py::test_a_refusal_is_the_failures_own_message)
# They leave much behind on their API server, so they have one of their own.
ADDON_TESTS := $(addprefix tests/integration/, test_addon_neighbours.py test_addon_owners.py test_addon_undo.py \
	test_chart_sources.py test_charts.py test_manifests.py test_pod_network_report.py)
SMOKE_LOGS := $(or $(E2E_LOGS),$(CURDIR)/.build/smoke)

.PHONY: help setup demo test smoke recordings test-full ruff mypy ansible-lint sanity molecule pytest unit integration \
	addons slow newest simulation coverage campaign chaos bench package schema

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

# The longest go first, so that both cores work until the end. A lab needs the machine to itself.
test: setup ## Run every check but the slow tests and the lab's scenarios (needs root)
	$(MAKE) --jobs=2 --output-sync SEQUENCES=500 MARKS="not slow" CONTROLLER_TESTS="$(QUICK_CONTROLLER_TESTS)" \
		integration .build/newest/.installed sanity unit addons newest ansible-lint simulation mypy ruff
	$(MAKE) molecule

smoke: setup ## Take one small lab from a build to a removal (needs root)
	$(if $(E2E_LOGS),,rm -rf "$(SMOKE_LOGS)")
	mkdir -p "$(SMOKE_LOGS)"
	E2E_LOGS="$(SMOKE_LOGS)" $(BIN)/pytest --verbose --durations=0 tests/e2e/test_smoke.py

recordings: smoke ## Run smoke, and save what its hosts reported in tests/recordings (needs root)
	$(BIN)/python -m tests.recorder.save "$(SMOKE_LOGS)"
	$(BIN)/pytest tests/unit/test_recordings.py

test-full: setup ## Run each scenario that has no result yet; ARGS=--help lists the options (needs root)
	$(BIN)/python -m tools.scenarios $(ARGS)

ruff: setup ## Lint the Python code and check its format
	$(BIN)/ruff check . bin/lab
	$(BIN)/ruff format --check . bin/lab

# Through the link, because the plugins import each other as parts of a collection.
mypy: setup ## Check the types of the source
	MYPYPATH="$(COLLECTIONS)" $(BIN)/mypy --package ansible_collections.ballast.kubeadm.plugins
	$(BIN)/mypy lab tools benchmarks roles/converge/files playbooks/lab/files

ansible-lint: setup ## Lint the roles and playbooks
	$(BIN)/ansible-lint

sanity: setup ## Run ansible-test sanity, which also imports the nodes' code on Python 3.9
	$(BIN)/python -m tools.sanity

molecule: setup ## Build and verify a cluster on a lab of its own (needs root)
	$(BIN)/molecule test --destroy=always

pytest: unit integration addons ## Run the unit and integration tests

unit: setup ## Run the unit tests, and replay the recordings
	$(BIN)/pytest -m "$(MARKS)" tests/unit

integration: setup ## Run the tests against real programs on loopback (needs root)
	$(BIN)/pytest -m "$(MARKS)" tests/integration $(addprefix --ignore=,$(ADDON_TESTS))

addons: setup ## Run the tests of manifests and charts against a real API server and Helm
	$(BIN)/pytest -m "$(MARKS)" $(ADDON_TESTS)

slow: ## Run the unit and integration tests that `make test` leaves out (needs root)
	$(MAKE) MARKS=slow pytest

newest: setup .build/newest/.installed ## Run the controller's tests on the newest ansible-core (needs root)
	PATH="$(NEWEST_BIN):$$PATH" $(NEWEST_BIN)/pytest -m "$(MARKS)" $(CONTROLLER_TESTS)

simulation: setup ## Put a simulated cluster through 10,000 seeded sequences of edits, kills and outages, or SEQUENCES
	$(BIN)/pytest tests/simulation

coverage: setup ## Show how much of the plugins the unit tests cover
	$(BIN)/pytest tests/unit --cov=plugins

campaign: setup ## Try harmful and harmless changes against the proofs (needs root)
	$(BIN)/pytest -v -s tests/e2e/campaign.py

chaos: setup ## Run 20 rounds of operations under faults; ARGS=--help lists the options (needs root)
	$(BIN)/python -m tests.chaos $(ARGS)

bench: setup ## Measure against plain kubeadm and at scale; ARGS=--help lists the options (needs root)
	$(BIN)/python -m benchmarks $(ARGS)

schema: setup ## Write the JSON Schema of the variables, after a change to one
	$(BIN)/python -m tools.variables_schema

package: setup .build/importer/.installed ## Build the artifact in .build/dist, and check it as Galaxy would
	rm -rf .build/dist
	$(BIN)/ansible-galaxy collection build --output-path .build/dist
	cd .build/dist && env -u ANSIBLE_COLLECTIONS_PATH PATH="$(CURDIR)/.build/importer/bin:$$PATH" \
		python -m galaxy_importer.main *.tar.gz

.venv/.installed: requirements-dev.txt
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement $<
	touch $@

# cryptography is capped for the reason in requirements-dev.txt.
.build/newest/.installed: tools/environments.py Makefile | .venv/.installed
	$(BIN)/python -m tools.environments newest $(@D) pytest hypothesis jsonschema markdown-it-py 'cryptography<51'
	touch $@

# On its own, because galaxy-importer caps the version of ansible-lint.
.build/importer/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet galaxy-importer
	touch $@

.build/collections/ansible_collections/ballast/kubeadm:
	mkdir -p $(@D)
	ln -sfn ../../../.. $@
