"""Telling from a title or a file's name which hands a section holds."""

import re

from libblackjack._chart_reader.model import LONGEST_FIELD, Topic

_TOPICS: dict[str, Topic] = {
    "hard": "hard",
    "soft": "soft",
    "pair": "pair",
    "split": "pair",
    "surrender": "surrender",
}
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
    if _TITLE_WORD.sub("", _TOPIC_WORD.sub(" ", text)):
        return None
    return _only_topic(text)


def topic_in_file_name(name: str) -> Topic | None:
    return _only_topic(name.lower())


def _only_topic(text: str) -> Topic | None:
    topics = {_TOPICS[word] for word in _TOPIC_WORD.findall(text)}
    return topics.pop() if len(topics) == 1 else None
