"""usage: validate_scenarios.py SCHEMA FILE...

Validates scenario files, and the YAML examples of Markdown pages, as an editor would. Prints each
fault. Exit status 1 if there is one.
"""
import json
import re
import sys
from pathlib import Path

import jsonschema
import yaml


def scenarios_in(path: str) -> list[object]:
    # A bare ? is not strict YAML, so its full-width twin, which means the same, stands in for it.
    text = Path(path).read_text(encoding="utf-8").replace("?", "？")
    texts = re.findall(r"```yaml\n(.*?)```", text, re.S) if path.endswith(".md") else [text]
    return [yaml.safe_load(text) for text in texts]


def main(schema_path: str, *paths: str) -> int:
    schema = json.loads(Path(schema_path).read_text(encoding="utf-8"))
    dialect = jsonschema.validators.validator_for(schema)
    dialect.check_schema(schema)
    faults = [
        f"{path}: {error.message}"
        for path in paths
        for scenario in scenarios_in(path)
        for error in dialect(schema).iter_errors(scenario)
    ]
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
