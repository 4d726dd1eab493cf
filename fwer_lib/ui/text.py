"""Numbers as a reader would write them. Plain Unicode draws faster than TeX, and copies."""

import math

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float) -> str:
    """Three significant digits: 0.0959, 2.50, 527, 1.13 × 10⁻¹⁹."""
    if value != 0 and math.isfinite(value) and not 1e-4 <= abs(value) < 999.5:
        return _scientific(f"{value:.2e}")
    return f"{value:#.3g}".rstrip(".").replace("-", "−") if value else "0"


def chance(value: float) -> str:
    """A probability that is never exactly 0 or 1, so is not rounded to either."""
    if value > 0.999:
        return "above 0.999"
    return number(value) if value > 1e-300 else "below 10⁻³⁰⁰"


def setting(value: float) -> str:
    """A round value without padding: 1.9, 5,000, 2 × 10⁶, 10³⁰⁰."""
    if value != 0 and not 1e-3 <= abs(value) < 1e6:
        mantissa, exponent = f"{value:.6e}".split("e")
        return _scientific(f"{float(mantissa):.7g}e{exponent}").removeprefix("1 × ")
    return f"{value:,g}".replace("-", "−")


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPT)


def _scientific(text: str) -> str:
    mantissa, exponent = text.split("e")
    return f"{mantissa.replace('-', '−')} × {power_of_ten(int(exponent))}"
