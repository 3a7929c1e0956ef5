# A regression check for an implementation with the NIST API. README.md has the variables.

PQKIT ?= pqkit
FOLDER ?= ./lm-ots
FLAGS ?=
RUNS ?= 3
THRESHOLD ?= 0.5

BENCH := $(PQKIT) bench $(FOLDER) $(FLAGS) --runs $(RUNS)

.PHONY: check baseline

check: baseline.json
	$(PQKIT) test $(FOLDER) $(FLAGS)
	$(PQKIT) audit $(FOLDER) $(FLAGS)
	$(BENCH) --json results.json
	$(PQKIT) compare baseline.json results.json --threshold $(THRESHOLD)

# A failed run leaves the old baseline as it was.
baseline:
	$(BENCH) --json results.json
	mv results.json baseline.json

# A check that made its own baseline could never fail.
baseline.json:
	$(error There is no baseline.json. Run `make baseline`, and commit the file)
