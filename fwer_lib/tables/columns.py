"""What a column's name says about it."""

import re
import unicodedata
from collections import Counter
from enum import Enum, auto
from functools import lru_cache


class ColumnError(ValueError):
    """No column could be chosen, or the chosen one has a bad value. `columns` are the choices."""

    def __init__(self, message: str, columns: list[str] | None = None) -> None:
        super().__init__(message)
        self.columns = columns or []


class Kind(Enum):
    RAW = auto()
    POSSIBLE = auto()  # p_day1 may be a p-value and p_hat is not: only the user knows
    ADJUSTED = auto()


# The patterns apply to a name's lower-case words: "adj.P.Val" is "adj p val".
_P_VALUE = r"p ?(val(ue|or)?s?|wert|waarde)|valeur p|valor p"
_QUALIFIER = (
    r"raw|nom(inal)?|unc(orr(ected)?)?|unadj(usted)?|exact|(one|two|1|2) (sided|tailed)"
    r"|wald|lrt|score|linreg|bolt lmm( inf)?|(neg |minus )?log ?10"
)
_RAW = re.compile(
    rf"\b({_P_VALUE})\b|^(({_QUALIFIER}) ?)?p( ?({_QUALIFIER}))?$|^unadj$|\bsig [12] (tail|sid)ed"
)
_RAW_AS_TYPED = re.compile(r"^(p|pr|prob) ?\(?>|^pr\.\.|\bsig\.$", re.IGNORECASE)  # Pr(>|t|), Sig.
_ADJUSTED = re.compile(
    r"(?<!un)adj|fdr|fwer|bonf|sidak|hochberg|benjamini|\bq ?val"
    r"|\b(corr|corrected|holm|hommel|bh|by( \d+)?$|tukey|max ?t)\b"
)
# Written beside the p-value by METAL, SAIGE and ggpubr; never the test of interest.
_AUXILIARY = re.compile(r"\b(het|hwe|signif|format)\b|^p value na$")
_LOG = re.compile(r"(\b|neg|minus|[mn]|10)(log ?\d*|ln|lg) ?(of )?(p\b|pval)|\blog ?\d*$")
_IDENTIFIERS = [
    re.compile(pattern)
    for pattern in (
        r"snp( ?id)?|rs( ?id)?|(variant|marker)( ?(id|name))?",
        r"(gene ?)?symbol|gene( ?name)?s?",
        r"((gene|probe|feature|protein|transcript) ?)?id",
        r"names?|feature|term|probe|protein|variable|outcome|label",
    )
]


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKD", name))
    unaccented = re.sub("[\u0300-\u036f]", "", spaced)
    return " ".join(re.findall(r"[^\W_]+|%", unaccented.lower()))


@lru_cache(maxsize=1024)
def kind(name: str) -> Kind | None:
    words = _words(name)
    if _AUXILIARY.search(words):
        return None
    if _ADJUSTED.search(words):
        return Kind.ADJUSTED
    words = re.sub(r"^(neg|minus|m|n)? ?log ?10 ?", "log10 ", words)
    if "%" not in words and (_RAW.search(words) or _RAW_AS_TYPED.search(name.strip())):
        return Kind.RAW
    return Kind.POSSIBLE if re.search(r"\b(log)?p\b|pval", words) else None


def is_log10(name: str, columns: list[str]) -> bool:
    """Whether the column holds logarithms; those to another or an unstated base are refused."""
    words = _words(name)
    if re.search(r"(?<!10)(?<!10 )log ?10", words):
        return True
    if _LOG.search(words):
        raise ColumnError(
            f"Column {name!r} holds logarithms that may not be to base 10. If they are, "
            "name it -log10(p); if not, convert them to p-values.",
            columns,
        )
    return False


def says_minus(name: str) -> bool:
    return bool(re.search(r"(^|\W)[-−–] ?log|(neg|minus|\b[mn])[\W_]?log", name, re.IGNORECASE))


def labels(header: list[str]) -> list[str]:
    """A distinct name for each column, so that blank and repeated ones can be chosen too."""
    names = [" ".join(name.lstrip("'").split()) for name in header]  # save_table adds the '
    counts = Counter(names)
    return [
        name if name and counts[name] == 1 else f"{name} (column {i})".lstrip()
        for i, name in enumerate(names, 1)
    ]


def choose(header: list[str], column: str | None) -> int:
    """The position of the column asked for, or else of the only raw p-value column."""
    columns = labels(header)
    if column is not None:
        for names in (columns, header):
            if names.count(column) == 1:
                return names.index(column)
        problem = f"There is no single column {column!r}; the columns are {_listed(columns)}."
    else:
        kinds = dict(zip(columns, map(kind, header), strict=True))
        candidates = [name for name in columns if kinds[name] in (Kind.RAW, Kind.POSSIBLE)]
        adjusted = [name for name in columns if kinds[name] is Kind.ADJUSTED]
        if len(candidates) == 1 and kinds[candidates[0]] is Kind.RAW:
            return columns.index(candidates[0])
        if candidates:
            problem = f"The p-values could be in {_listed(candidates, ' or ')}."
        elif adjusted:
            problem = f"Only adjusted values were found ({_listed(adjusted)}), not raw p-values."
        else:
            problem = f"No column is named like a p-value; the columns are {_listed(columns)}."
    raise ColumnError(f"{problem} Choose the column of raw p-values with column=.", columns)


def identifier(header: list[str]) -> int | None:
    """The position of the column whose name says that it names the rows."""
    words = [_words(name) for name in header]
    named = (
        i for pattern in _IDENTIFIERS for i, name in enumerate(words) if pattern.fullmatch(name)
    )
    return next(named, None if words[0] else 0)  # R leaves its row names without a header


def _listed(names: list[str], joint: str = ", ") -> str:
    return joint.join(map(repr, names[:30])) + (" …" if len(names) > 30 else "")
