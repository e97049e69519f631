"""What the header of an index list says about its columns."""

import re
from dataclasses import dataclass

from .._chart_reader.codes import ACTION_WORDS
from .._chart_reader.lines import split_fields
from .plays import COMPARISON, INSURANCE, Entry

# The first that fits a heading gives its role.
_ROLES = {
    "skip": r"^(?:#|no\.?|n|id|order|rank|priority|row)$|^unnamed|gain|note|comment|descr|source"
    r"|reason|\bev\b|edge|benefit|freq|why|explan",
    "below": r"^(?:if |action |play )?(?:below|under|<)(?: (?:the )?(?:index|count|tc))?$"
    r"|^(?:if )?tc < index$",
    "above": r"^(?:is )?(?:gte|(?:at or )?above|>=|≥)(?: (?:the )?(?:index|count|tc))?$"
    r"|^(?:if )?tc (?:>=|≥) index$",
    "sign": r"direction|\bsign\b|compar|operator|^op$",
    "action": r"deviation (?:action|play)|(?:index|deviation|count) (?:action|play|move)|^action",
    "usual": r"basic|\bbs\b|default|normal|usual|otherwise|instead|\belse\b|^from$|\bbase",
    "soft": r"^(?:is )?(?:soft|(?:has )?usable ace)\??$",
    "pair": r"^(?:is )?pairs?\??$",
    "card": r"^(?:player )?(?:card ?[12]|first card|second card)$",
    "kind": r"type|kind|category",
    "index": r"index|indices|count|\b[tr]c\b|threshold|trigger|condition|when|hi.?lo",
    "hand": r"hand|player|total|situation|scenario|\byou",
    "up": r"dealer|\bup|^vs?\.?$|against",
    "play": r"action|play|deviat|decision|move|change|above|^do$|^to$",
}
_YES = ("true", "yes", "y", "1")
_NO = ("false", "no", "n", "0")
_KIND = re.compile(r"(?:player'?s? |your )?(soft|pair)s?(?: totals?| hands?)?")
_KIND_LETTERS = {"S": "soft", "s": "soft", "P": "pair", "p": "pair"}
_SIGNS = {"+": ">=", "-": "<="}
_LONGEST_HEADER = 500


@dataclass
class Header:
    separator: str
    headings: list[str]
    roles: list[str]
    last_hand: str = ""

    def entries(self, text: str) -> list[Entry]:
        """What a row says: once, or for each of the lists that stand side by side."""
        cells = split_fields(text, self.separator)
        filled = [cell for cell in cells if cell]
        # A title, a line with other separators, or just "insurance,3".
        if len(filled) < 2 or (len(filled) == 2 and filled[0].lower().startswith("insur")):
            return [Entry(" ".join(filled))]
        hand = self.roles.index("hand") if "hand" in self.roles else None
        if hand is not None and self.separator == "," and any(cells[len(self.roles) :]):
            cells[hand : hand + 2] = [",".join(cells[hand : hand + 2])]  # T,T without quotes
        if hand is not None and "up" in self.roles and len(cells) == len(self.roles):
            # Merged cells are saved with their text in the first row alone.
            goes_on = cells[self.roles.index("up")] and not INSURANCE.search(text.lower())
            cells[hand] = self.last_hand = cells[hand] or (self.last_hand if goes_on else "")
        first = next(filter(None, self.headings))
        starts = [0, *[n for n, heading in enumerate(self.headings) if heading == first][1:]]
        columns = list(zip(self.roles, self.headings, cells, strict=False))
        return [_entry(columns[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True)]


def header_of(text: str) -> Header | None:
    if len(text) > _LONGEST_HEADER or re.search(r"(?<![\w-])[+-]?\d+\b(?![ -]?[Dd])", text):
        return None
    for separator in ("|", "\t", ";", ",", "  ", " "):
        fields = split_fields(text, separator)
        headings = [re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", field).lower() for field in fields]
        roles = [_role(heading) for heading in headings]
        if not {"hand", "card"} & set(roles):  # Then "Pair" heads the hands, and is no flag.
            roles = ["hand" if role in ("soft", "pair") else role for role in roles]
        known = set(roles) - {"", "skip"}
        is_prose = (separator == " " and "" in roles) or max(map(len, headings), default=0) > 40
        if len(known) > 1 and known & {"hand", "card", "play", "action"} and not is_prose:
            return Header(separator, headings, roles)
    return None


def _role(heading: str) -> str:
    return next((role for role, words in _ROLES.items() if re.search(words, heading)), "")


def _is_flag(cell: str) -> bool:
    return cell.lower() in _YES + _NO


def _entry(columns: list[tuple[str, str, str]]) -> Entry:
    def cells(*roles: str) -> list[str]:
        return [cell for role, _, cell in columns if role in roles and cell]

    flags = [role for role, _, cell in columns if cell.lower() in _YES]
    kinds = [kind for kind in cells("kind") if re.fullmatch(r"(?i)hard|soft|pairs?", kind)]
    kinds += [kind for kind in ("pair", "soft") if kind in flags][:1]
    kinds += [
        kind[1] for role, head, _ in columns if role == "hand" and (kind := _KIND.fullmatch(head))
    ]
    if cells("action", "play"):  # Without that column, the letter could be the action.
        kinds += [_KIND_LETTERS[cell] for cell in cells("kind") if cell in _KIND_LETTERS]
    hand = " ".join(kinds + (cells("hand") or [",".join(cells("card"))])).strip()
    up = " ".join(cells("up"))
    indices = cells("index") or [cell for cell in cells("") if re.search(r"\d", cell)]
    # Such as "Hit below" or "max TC".
    over_index = [head for role, head, cell in columns if role in ("index", "") and cell in indices]
    said = cells("action", "play") + [cell for cell in cells("above") if not _is_flag(cell)]
    if not said:
        said = [f"{cell} below" for cell in cells("below") if not _is_flag(cell)]
    if not said:
        said = [word for word in " ".join(over_index).split() if word in ACTION_WORDS]
    if not said:
        said = [note for note in cells("skip") if note.lower() in ACTION_WORDS]
    said += [_SIGNS.get(cell, cell) for cell in cells("sign")]
    if "below" in flags or any(cell.lower() in _NO for cell in cells("above")):
        said.append("below")
    if not COMPARISON.search(" ".join(said + indices).lower()):
        said += [sign[0] for heading in over_index if (sign := COMPARISON.search(heading))]
    situation = [f"{hand} vs {up}" if up else hand] + cells("kind") * (not hand)
    text = " ; ".join(filter(None, situation + said + indices))
    return Entry(text, " ".join(cells("kind")), fills_table=bool(indices and (hand or said)))
