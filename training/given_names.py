"""Build `marksheet/text/language/data/given-names.txt` from Faker's lists of first names.

The table tells a signature, such as "Jane Example", from a company's name.
"""

import unicodedata
from importlib import import_module

from marksheet.text.language.wordlists import DATA

LOCALES = "en_US en_GB en_IE en_NZ en_IN de_DE es_ES fr_FR it_IT nl_NL pl_PL pt_BR sv_SE tr_TR"


def main() -> None:
    names = set()
    for locale in LOCALES.split():
        for name in import_module(f"faker.providers.person.{locale}").Provider.first_names:
            plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
            if plain.isalpha():
                names.add(plain)
    (DATA / "given-names.txt").write_text("\n".join(sorted(names)) + "\n", "utf-8")
    print(f"{len(names):,} names")


if __name__ == "__main__":
    main()
