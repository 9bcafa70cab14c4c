"""The characters that Insert Symbol takes from the Symbol and Wingdings fonts."""

from string import ascii_letters, digits

_FONTS = {
    "symbol": {
        **{ord(sign): sign for sign in digits + " !#%&()+,./:;<=>?[]_{|}"},
        **dict(zip(map(ord, ascii_letters[:26]), "αβχδεφγηιϕκλμνοπθρστυϖωξψζ", strict=True)),
        **dict(zip(map(ord, ascii_letters[26:]), "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True)),
        **dict(enumerate("′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xA2)),
        **dict(enumerate("∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓", 0xC7)),
        0x2D: "−",
        0x2A: "∗",
        0xE5: "∑",
    },
    "wingdings": {
        **dict(enumerate("①②③④⑤⑥⑦⑧⑨⑩", 0x81)),
        **dict(enumerate("←→↑↓", 0xDF)),
        **dict(enumerate("←→↑↓", 0xE7)),
        **dict(enumerate("✗✓☒☑", 0xFB)),
        **dict(enumerate("☺😐☹", 0x4A)),
        **dict(enumerate("●❍■□", 0x6C)),
        0x28: "☎",
        0x2A: "✉",
        0x46: "☞",
        0x78: "☒",
        0xA7: "▪",
        0xA8: "☐",
        0xAB: "★",
        0xD8: "➢",
    },
    "wingdings 2": {0x4F: "✗", 0x50: "✓", 0x52: "☑", 0x53: "☒", 0x54: "☒", 0xA3: "☐"},
}


def symbol(font: str, code: str) -> str:
    """The Unicode character for a code such as `F0FE`, or nothing if it is not known."""
    try:
        number = int(code, 16)
    except ValueError:
        return ""
    if font.lower() in _FONTS:
        return _FONTS[font.lower()].get(number & 0xFF, "")
    return chr(number) if 0x20 <= number < 0xD800 and "dings" not in font.lower() else ""
