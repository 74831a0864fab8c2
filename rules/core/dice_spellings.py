"""The ways that people spell dice, brought to the one that the grammar reads."""

import re

_CHARACTERS = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("−–—", "-")
    | dict.fromkeys("×✕✖·", "*")
    | dict.fromkeys("÷\u2044", "/")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("`\u200b\ufe0f", "")
    | {"≤": "<=", "≥": ">=", "[": "(", "]": ")"}
)
_REROLL = r",? *(?:re-?roll(?:ing)?|(?<![a-z])r[ro]?) *"
_TO_HIT = r"(?:to )?(?:hit|wound|sav)(?:e|e?s|t?ing)?"
_PHRASES = {
    rf"{_REROLL}(?:miss(?:es)?|fail(?:s|ed|ures)?)\b": " rf",
    rf"{_REROLL}ones\b": " r1",
    rf"{_REROLL}1'?s? *(?:and|&|,) *2(?:'?s)?\b": " r<=2",
    rf"{_REROLL}((?:<=?|>=?)? *\d+)(?:'?s\b)?": r" r\1",
    r",? *\b(k|d)(?:eep|rop) (?:the )?(?:(\d+) )?(h|l)(?:igh|ow)(?:est)?\b": r" \1\3\2",
    r",? *\b(?:keep best|keep|best) (\d+)\b": r" kh\1",
    r",? *\bdrop (\d+)\b": r" dl\1",
    # With a space before it, any other number is more likely a second die.
    r"(d\d+)(?:d(?=\d)| d(?=1\b))": r"\1dl",
    r" explod(?:es?|ing)(?: 6'?s)?$": "!",
    rf",? *(?:\b{_TO_HIT}(?: on)?|\bon|\bneed(?:s|ing)?|\bvs|@) *(\d+) *\+(?! *[-+]* *[\d($½])(?! *d *[\d%])": r" \1+",
    rf",? *\b(?:(?:{_TO_HIT} )?on|need(?:s|ing)?) (\d+)'?s\b": r" \1+",
    r"(?<=\d) +(\d+) or (?:more|better|higher)\b": r" \1+",
}


def plainly(written: str) -> str:
    """Return dice in lower case and plain signs, with a phrase such as `reroll 1s` as `r1`."""
    text = written.translate(_CHARACTERS).lower().strip().removesuffix(".")
    for phrase, plain in _PHRASES.items():
        text = re.sub(phrase, plain, text)
    return text
