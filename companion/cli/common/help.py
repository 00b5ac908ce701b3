"""Each command's line in the list of commands, and the examples that end its help."""

from typing import Any

_SUMMARIES = {
    "play": "Referee a game at your table.",
    "demo": "Play one round, with no camera or cards.",
    "practice": "Practise alone, round after round.",
    "read": "List the cards and the round in a photo.",
    "solve": "Answer a round in a photo, or a typed one.",
    "judge": "Rule on a working, written or in words.",
    "deal": "Deal rounds of any game.",
    "calibrate": "Check the camera on a practice deal.",
    "history": "Show past games.",
    "doctor": "Check the devices, and say how to fix them.",
    "service": "Start the game at boot, on a Raspberry Pi.",
    "service install": "Start the game now and at every boot.",
    "service uninstall": "Stop the game, and no longer start it at boot.",
    "service run": "Play as the service does.",
}
_ROUND = '--target 967 --hand "J J 6 8 Q 10 10"'

EXAMPLES: dict[str, tuple[tuple[str, str], ...]] = {
    "": (
        ("demo", "See a round, with no camera or cards"),
        ("doctor", "Check the camera, the speaker and the microphone"),
        ("--players Ann,Ben", "Play at your table; the options are those of `companion play --help`"),
    ),
    "play": (
        ("play --players Ann,Ben --rounds 5", "Five rounds for two, on the first camera"),
        ("play --listen --lan", "Call aloud, and let phones join"),
        ('play --rules junior --handicap "Ann: allowance 2"', "A game for a child, with a little help"),
        ("play --rules tv --large 2", "The TV numbers game, which needs no cards"),
        ("play --source evening.mp4 --fast --json", "What happens in a video, without waiting"),
    ),
    "demo": (
        ("demo", "A round of cards"),
        ("demo --rules tv --quiet", "A round of the TV game, in captions"),
    ),
    "practice": (
        ("practice", "Rounds of cards, on the page"),
        ("practice --rules tv --drill tables", "TV rounds that need the 25 or 75 times table"),
    ),
    "read": (
        ("read deal.jpg", "The target and the hand in a photo"),
        ("read one.jpg two.heic --annotate marked", "Also write copies with the cards marked"),
    ),
    "solve": (
        ("solve deal.jpg --say", "Read the cards in a photo, and explain the answer aloud"),
        (f"solve {_ROUND}", "The answer that is easiest to follow"),
        (f"solve {_ROUND} --hint 1", "Only a hint"),
        ('solve --rules tv --target 952 --hand "25 50 75 100 3 6" --all', "The ways to a TV target"),
    ),
    "judge": (
        (f'judge {_ROUND} "6^5 / 8 - 5"', "A sum"),
        (f'judge {_ROUND} "ten times ten is a hundred, times the queen is 800"', "Working in words"),
    ),
    "deal": (("deal --large 2 --solvable", "Two large tiles, and a target that can be reached"),),
    "calibrate": (
        ("calibrate", "Check the first camera on a practice deal"),
        ("calibrate --profile kitchen --source 1", "Remember a second table"),
    ),
    "history": (
        ("history", "Every game"),
        ("history --csv games.csv", "Every game, for a spreadsheet"),
    ),
    "doctor": (
        ("doctor", "Check everything"),
        ("doctor --source 1 --quiet", "Try another camera, and make no sound"),
    ),
    "service": (
        ("service install", "Play from boot"),
        ("service uninstall", "Undo that"),
    ),
    "service install": (
        ("service install", "Play from boot"),
        ("service install --no-listen", "The same, with no microphone"),
    ),
    "service uninstall": (("service uninstall", "Stop playing from boot"),),
    "service run": (("service run", "See in a terminal what the service does"),),
}


def help_for(command: str) -> dict[str, Any]:
    """`\\b` keeps a paragraph from being wrapped."""
    examples = (f"  {about}:\n    companion {words}" for words, about in EXAMPLES[command])
    return {"short_help": _SUMMARIES.get(command), "epilog": "\n".join(["\b", "Examples:", *examples])}
