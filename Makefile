# Each command makes the virtual environment that it needs, with plain venv and pip.
PYTHON ?= python3
PLAY := .venv/bin
DEV := .venv-dev/bin
WEB := tests/frontends/web

.PHONY: play serve test lint lint-web docs bench

play: .venv/installed
	@if [ -t 0 ] && [ -t 1 ]; then $(PLAY)/pyramidkit play; else \
		$(PLAY)/pyramidkit games && \
		$(PLAY)/pyramidkit play pyramaze --seats bot,bot && \
		$(PLAY)/pyramidkit play hivemind --seats bot,bot; fi

serve: .venv/installed
	@$(PLAY)/pyramidkit serve

# One worker more than there are cores, as many tests wait for a browser or a terminal.
test: .venv-dev/installed
	@$(MAKE) --no-print-directory -j2 lint docs
	$(DEV)/pytest -n $$(($$(getconf _NPROCESSORS_ONLN) + 1)) --dist worksteal

lint: .venv-dev/installed
	$(DEV)/ruff check
	$(DEV)/ruff format --check
	$(DEV)/mypy
	$(DEV)/lint-imports
	@if command -v npm >/dev/null; then $(MAKE) lint-web; \
		else echo "Skipped the JavaScript checks: they need npm."; fi

lint-web: $(WEB)/node_modules
	npm run --silent --prefix $(WEB) check

$(WEB)/node_modules: $(WEB)/package.json $(WEB)/client/package.json
	npm install --silent --prefix $(WEB) --no-audit --no-fund
	@touch $@

docs: .venv-dev/installed
	$(DEV)/sphinx-build -q -W --keep-going docs build/docs
	@echo "The manual is in build/docs/index.html"

bench: .venv-dev/installed
	$(DEV)/python -m tests.benchmarks.released
	$(DEV)/python -m tests.benchmarks.engine
	$(DEV)/python -m tests.benchmarks.mcts
	$(DEV)/python -m tests.benchmarks.fairness
	$(DEV)/python -m tests.benchmarks.server
	$(DEV)/python -m tests.benchmarks.processes

.venv/installed: EXTRAS :=
.venv-dev/installed: EXTRAS := [dask,dev,docs,metrics,openspiel,pettingzoo,png,postgres]
.venv/installed .venv-dev/installed: pyproject.toml
	@echo "Installing pyramidkit$(EXTRAS) into $(@D) ..."
	@test -e $@ || rm -rf $(@D) # what a failed try has left, perhaps with another Python
	@$(PYTHON) -m venv $(@D)
	@$(@D)/bin/pip install --quiet --disable-pip-version-check --editable ".$(EXTRAS)"
	@$(@D)/bin/python -m compileall -q framework plugins frontends
	@touch $@
