"""The check digits that tell a real number from one that only looks like it."""

from operator import mul

_RESIDENT_WEIGHTS = (2, 3, 4, 5, 6, 7, 8, 9, 2, 3, 4, 5)


def fits_resident(digits: str) -> bool:
    """Numbers issued since October 2020 have none. Some of foreigners add 2 to it."""
    total = sum(map(mul, map(int, digits), _RESIDENT_WEIGHTS))
    check = (11 - total % 11) % 10
    return int(digits[12]) in ((check, (check + 2) % 10) if digits[6] in "5678" else (check,))


def fits_company(digits: str) -> bool:
    """A 법인등록번호, which is written just like a resident number."""
    return sum(map(mul, map(int, digits), (1, 2) * 6 + (1,))) % 10 == 0


def fits_card(digits: str) -> bool:
    """Luhn's."""
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0


def fits_iban(text: str) -> bool:
    letters = text.replace(" ", "")
    return int("".join(str(int(one, 36)) for one in letters[4:] + letters[:4])) % 97 == 1
