"""Guess the encoding of a file that is not UTF-8.

Statistical detectors need more text than a short deck has, and take `Épée` for Baltic or Korean. So the usual
one-byte encodings are first judged by whether their words could belong to one language.
"""

import re
from collections import Counter
from itertools import pairwise

_WESTERN = (
    "àâçéèêëîïôùûüœ", "äöüßé", "áéíóúüñ", "áàâãçéêíóôõú", "àèéìòù", "åäöé", "æøåé", "áéèëïöü", "àçéèíïóòúü",
    "áðéíóúýþæö",
)  # fmt: skip
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíľňóôšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ")
_CYRILLIC = ("абвгдеёжзийклмнопрстуфхцчшщъыьэюя", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя")
# In order of likelihood, which settles a tie.
_ALPHABETS = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "cp850": _WESTERN,
    "mac-roman": _WESTERN,
    "cp1251": _CYRILLIC,
    "cp1254": ("çğıöşüâ",),
    "iso8859-2": _CENTRAL,
    "cp1253": ("αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ",),
    "koi8-r": _CYRILLIC,
    "cp866": _CYRILLIC,
}
_OTHERS = ["cp932", "gb18030", "big5", "cp949", "euc_jp", "cp1255", "cp1256", "cp874", "cp1257"]
_INSIDE_WORDS = "’–—…\xa0·´"
_BESIDE_WORDS = "‘“”„«»•€£¥°©®™×÷±½¼¾²³§¿¡№º"
_SAMPLE = 200_000


def decode_legacy(data: bytes) -> tuple[str, str]:
    """The likeliest text, and the name of its encoding."""
    first = re.search(rb"[\x80-\xff]", data)
    start = max(0, first.start() - 40) if first else 0
    sample = data[start : start + _SAMPLE]
    if _mostly_utf8(sample):
        stray = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
        return data.decode("utf-8", "surrogateescape").translate(stray), "utf-8 mixed with cp1252"
    words = Counter(word for word in re.findall(rb"[A-Za-z\x80-\xff]+", sample) if not word.isascii())
    oddness = {name: _oddness(words, name) for name in _ALPHABETS}
    best = min(oddness, key=oddness.__getitem__)
    if oddness[best] > 0.2 * sum(byte > 127 for byte in sample):
        from charset_normalizer import from_bytes

        match = from_bytes(data[: start + _SAMPLE].rsplit(b"\n", 1)[0], cp_isolation=_OTHERS).best()
        if match and match.encoding != "ascii" and re.search(rb"[\x80-\xff]{4}", sample):
            best = match.encoding
    return data.decode(best, "replace"), best


def _mostly_utf8(sample: bytes) -> bool:
    beyond_ascii = [char for char in sample.decode("utf-8", "surrogateescape") if char > "\x7f"]
    invalid = sum("\udc80" <= char <= "\udcff" for char in beyond_ascii)
    return len(beyond_ascii) - invalid >= 2 * invalid


def _oddness(words: Counter[bytes], encoding: str) -> int:
    """How many things in the words, read this way, no writer would have typed."""
    alphabets = _ALPHABETS[encoding]
    latin = alphabets[0][0] < "\u0370"
    letters: Counter[str] = Counter()
    odd = 0
    for raw, count in words.most_common(500):
        word = raw[:60].decode(encoding, "replace")
        for index, char in enumerate(word):
            if char.isascii() or char in _INSIDE_WORDS:
                continue
            if char in _BESIDE_WORDS:
                odd += count * (index > 0 and word[index - 1].isalpha() and word[index + 1 : index + 2].isalpha())
            elif char.isalpha():
                letters[char.lower()[0]] += count
            else:
                odd += 2 * count
        odd += count * sum(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(word))
        if latin:
            odd += count * sum(len(run) - 1 for run in re.findall(r"[^\0-\x7f\W]{3,}", word))
        else:
            odd += count * (2 * bool(re.search("[A-Za-z]", word)) + (len(word) > 2 and word.isupper()))
    return odd + min(sum(n for letter, n in letters.items() if letter not in alphabet) for alphabet in alphabets)
