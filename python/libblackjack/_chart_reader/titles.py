"""Telling from a title or a file's name which hands a section holds."""

import re

from .model import LONGEST_FIELD, Topic

_RULE_WORDS = r"(?<=s )\([^()]*\)|soft.?17|after.split"
_TOPIC_WORD = re.compile(r"(hard|soft|pair|split|surrender)(?:s|ting)?")
# Any other word makes the line a note, like "Dealer hits soft 17" or "Double after split".
_TITLE_WORD = re.compile(
    r"(?:total|hand|player|dealer|your|table|chart|section|basic|strategy|value|sum|up|card"
    r"|late|early|for|v|the)'?s?|\b[1-4]\b|[\W_]"
)


def topic_of(text: str) -> Topic | None:
    """The topic that `text` names, if it is a title and no more."""
    if len(text) > LONGEST_FIELD:
        return None
    text = re.sub(r"\(.*\)", "", text.lower())
    return None if _TITLE_WORD.sub("", _TOPIC_WORD.sub(" ", text)) else topic_in_name(text)


def topic_in_name(name: str) -> Topic | None:
    """The one topic among the words of a heading or a file's name, apart from rules."""
    words = _TOPIC_WORD.findall(re.sub(_RULE_WORDS, "", name.lower()))
    topics = {word.replace("split", "pair") for word in words}
    return topics.pop() if len(topics) == 1 else None
