"""One key of every kind, as plain data."""

LABELS = ["A", "B", "C", "D", "G", "S"]
XOR = [
    {"formula": f"relu({a}*u + {b}*u + c)*v + {a} + {b} = {a ^ b}", "feedback": f"Not at {a}{b}."}
    for a in (0, 1)
    for b in (0, 1)
]
KEYS = {
    "integer": {"value": "1216"},
    "number": {"value": "0.3", "abs": "0.01"},
    "vector": {"value": ["1", "-2", "0.5", "4"], "rel": "0.002"},
    "matrix": {"value": [["0", "2"], ["3", "4"]], "abs": "0.01", "given": [0]},
    "direction": {"value": ["3", "-4"], "abs": "0.01"},
    "conditions": {"value": ["1", "-1", "-2"], "entries": ["u", "c", "v"], "conditions": XOR},
    "expression": {"value": "x*(1 - y)", "variables": ["x", "y"]},
    "choice": {"value": "B", "labels": LABELS},
    "multi-select": {"value": ["A", "C"], "labels": LABELS},
    "set": {"value": ["A", "C"], "labels": LABELS},
    "sequence": {"value": ["S", "A", "C", "D", "G"], "labels": LABELS, "given": 1},
    "span": {
        "value": ["one", "s"],
        "labels": ["one", "s", "shifted", "square"],
        "features": [["1", "1", "1"], ["0", "1", "2"], ["3", "4", "5"], ["0", "1", "4"]],
        "targets": [["1", "3", "5"]],
        "most": 2,
    },
}
KEYS = {kind: {"kind": kind, **data} for kind, data in KEYS.items()}
