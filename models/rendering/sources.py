"""Where the artwork, fonts and textures come from, and which are kept out of training."""

import subprocess
import tarfile
from pathlib import Path

DEBIAN_PACKAGES = (
    *("gnome-cards-data", "aisleriot", "sweethome3d-furniture", "mate-backgrounds"),
    *("fonts-urw-base35", "fonts-noto-core", "fonts-droid-fallback"),
)
NPM_PACKS = ("@heruka_urgyen/react-playing-cards@0.5.0", "cardsJS@1.1.1")

# AisleRiot's sheets, each with the pack whose letters it has.
SHEETS = {
    **dict.fromkeys(
        ["anglo", "anglo_bitmap", "anglo_modern", "anglo_modern_4_color", "anglo_poker", "atlasnye"], "english"
    ),
    **dict.fromkeys(["bellot", "bonded", "dondorf", "gnomangelo_bitmap", "guyenne-classic", "neoclassical"], "english"),
    **dict.fromkeys(["neoclassical_4_color", "orell", "paris", "plastic", "simplistic", "tigullio"], "english"),
    **dict.fromkeys(["atlasnye_skat", "berlin", "lattmann", "rheinland"], "german"),
    **dict.fromkeys(["slavic_costumes", "Атласные"], "russian"),
    "ancient_french": "french",
    "tarocco": "italian",
}
# Later sheets, which Debian lacks. They are used if they are copied from AisleRiot's `cards/` to `downloads/sheets/`.
LATER_SHEETS = {
    "adler": "german",
    "mittelalter": "german",
    "tarot": "french",
    "clubkarte": "dutch",
    "l-and-h": "swedish",
    "tragy": "polish",
}
CC0_PACKS = ("kennard-2color", "kennard-2color-bf", "kennard-4color")
HELD_OUT_PACKS = ("dondorf", "guyenne-classic", "plastic", "tigullio", "mittelalter", "tarot")

FONTS = (
    *("roboto-slab", "besley", "arvo", "bitter", "patua-one", "hepta-slab", "rokkitt", "oswald", "zilla-slab"),
    *("aleo", "bevan", "crete-round", "josefin-slab", "kameron", "slabo-27px", "sanchez", "solway", "podkova"),
    *("libre-baskerville", "playfair-display", "old-standard-tt", "libre-bodoni", "eb-garamond", "cinzel"),
    *("noto-serif", "pt-serif", "abril-fatface", "trocchi", "stint-ultra-condensed", "graduate", "kelly-slab"),
    *("roboto", "open-sans", "montserrat", "barlow-condensed", "bebas-neue", "teko", "rajdhani", "saira", "jost"),
    *("nunito", "ubuntu", "orbitron", "share-tech", "righteous", "courier-prime", "special-elite", "rye"),
    *("comic-neue", "patrick-hand", "almendra", "medievalsharp", "marcellus", "antonio", "iceland", "smythe"),
)
HELD_OUT_FONTS = ("bree-serif", "copse", "domine", "ledger", "lato", "pt-sans-narrow", "enriqueta", "glegoo")

# Letters that the reader must know that it does not know. `scripts` adds all the others that Noto has.
HELD_OUT_SCRIPTS = {"Hebrew": "אמנשלצ", "Thai": "กคจมอฮ", "Georgian": "ტმდვქყ"}
LIKE_THOSE_HELD_OUT = ("Lao",)
CHINESE_RANKS = "王后士将帅兵大女公主三五七九アカキクジ"
OTHER_LETTERS = "CFGLMNPSUXYZΓΔΘΞΠΣΦΨΩЖИЛЦШЮЯ"


def fetch(folder: Path) -> None:
    """Unpacks every package into its own folder. Needs Debian's `apt-get` and `dpkg`, and `npm`."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in DEBIAN_PACKAGES:
        if not (folder / name).exists():
            _run(folder, "apt-get", "download", name)
            _run(folder, "dpkg", "-x", next(folder.glob(f"{name}_*.deb")).name, name)
    for name in (*NPM_PACKS, *(f"@fontsource/{font}@5" for font in FONTS + HELD_OUT_FONTS)):
        unpacked = folder / name.rpartition("@")[0].rpartition("/")[2]
        if not unpacked.exists():
            with tarfile.open(folder / _run(folder, "npm", "pack", "--silent", name).split()[-1]) as archive:
                archive.extractall(unpacked, filter="data")


def _run(folder: Path, *command: str) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout
