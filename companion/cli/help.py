"""What `--help` says of each command, and the examples that end it."""

from typing import Any

COMMANDS = {  # the first sentence is the command's line in the list
    "play": "Referee a game at your table. It calls the clock, judges working and explains the answer.",
    "demo": "Play one round, with no camera or cards. The deal is a rendered one, and the clock is short.",
    "practice": "Practise alone, round after round. Missed rounds come back, and the history shows your progress.",
    "read": "List the cards and the round in a photo. If there is no round, it says what is wrong with the deal.",
    "solve": "Answer a round in a photo, or a typed one. It explains each step.",
    "judge": "Rule on a working, written or in words.",
    "deal": "Deal rounds of the TV game, or of a card game.",
    "calibrate": "Check the camera on a practice deal. It remembers the table, which helps and is never required.",
    "history": "Show past games. Each round has its picture, working and verdict.",
    "doctor": "Check the devices, and say how to fix them. It also tries the models and the speed of reading.",
    "service": "Start the game at boot, on a Raspberry Pi. Any Linux with systemd will do.",
    "service install": "Start the game now and at every boot. It listens, is open to phones, and restarts if it fails.",
    "service uninstall": "Stop the game, and no longer start it at boot. Settings and history stay.",
    "service run": "Play as the service does. It is open to phones, and waits for any device that is late.",
}
_ROUND = '--target 967 --hand "J J 6 8 Q 10 10"'
EXAMPLES = {
    "--players Ann,Ben": "Play at your table; the options are those of `companion play --help`",
    "play --players Ann,Ben --rounds 5": "Five rounds for two, on the first camera",
    "play --listen --lan": "Call aloud, and let phones join",
    'play --rules junior --handicap "Ann: allowance 2"': "A game for a child, with a little help",
    "play --rules tv --large 2": "The TV numbers game, which needs no cards",
    "play --source evening.mp4 --fast --json": "What happens in a video, without waiting",
    "demo": "See a round, with no camera or cards",
    "demo --rules tv --quiet": "A round of the TV game, in captions",
    "practice": "Practise with cards, on the page",
    "practice --rules tv --drill tables": "TV rounds that need the 25 or 75 times table",
    "read deal.jpg": "The target and the hand in a photo",
    "read one.jpg two.heic --annotate marked": "Also write copies with the cards marked",
    "solve deal.jpg --say": "Read the cards in a photo, and explain the answer aloud",
    f"solve {_ROUND}": "The answer that is easiest to follow",
    f"solve {_ROUND} --hint 1": "Only a hint",
    'solve --rules tv --target 952 --hand "25 50 75 100 3 6" --all': "The ways to a TV target",
    f'judge {_ROUND} "6^5 / 8 - 5"': "A sum",
    f'judge {_ROUND} "ten times ten is a hundred, times the queen is 800"': "Working in words",
    "deal --large 2 --solvable": "Two large tiles, and a target that can be reached",
    "calibrate --profile kitchen --source 1": "Remember a second table, which has another camera",
    "history --csv games.csv": "Every game, for a spreadsheet",
    "doctor": "Check the camera, the speaker and the microphone",
    "doctor --source 1 --quiet": "Try another camera, and make no sound",
    "service install": "Play from boot",
    "service install --no-listen": "The same, with no microphone",
    "service uninstall": "Stop playing from boot",
    "service run": "See in a terminal what the service does",
}


def help_for(command: str) -> dict[str, Any]:
    examples = examples_of(*(words for words in EXAMPLES if words.startswith(command)))
    return {"help": COMMANDS[command], "short_help": COMMANDS[command].split(".")[0] + ".", "epilog": examples}


def examples_of(*commands: str) -> str:
    """`\\b` keeps a paragraph from being wrapped."""
    return "\n".join(["\b", "Examples:", *(f"  {EXAMPLES[words]}:\n    companion {words}" for words in commands)])
