from dataclasses import replace


def with_strict_powers(round, strict=True):
    return replace(round, rules=replace(round.rules, strict_powers=strict))
