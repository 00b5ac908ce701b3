"""Plays the scripts to the listener, and says what went wrong."""

import itertools
import random

import numpy as np

from companion.game.players import roster_of
from companion.game.rules import CARDS, TV
from companion.listening.audio.echo import BLOCK, EchoCanceller
from companion.listening.audio.files import RATE
from companion.listening.audio.utterances import utterances_in
from companion.listening.commands.own_voice import OwnVoice
from companion.listening.conversation import Conversation
from companion.listening.dictation.recordings import take_down
from companion.listening.transcriber import Transcriber
from companion.referee import actions, events, lines
from companion.referee.action_table import action_to_json
from companion.referee.referee import step
from companion.referee.state import Options, State
from companion.solver import solve
from companion.wording.listening import started
from companion.wording.sentences import sentence
from companion.working import Verdict
from models.listening import scripts
from tests.listening import voices
from tests.listening.conftest import dialogue
from tests.wording.answers import spoken_answer

OWN_VOICE = "espeak:en-us"
_SCENE = 2  # minutes, each with an echo canceller that starts from nothing
_PAUSES = (1.0, 1.0, 0.3)  # seconds between steps: every third working runs on, with no wait for its totals
_DEAL = actions.EnterDeal(967, "J J 6 8 Q 10 10")
_PHASES = {
    "tv": [],
    "thinking": [_DEAL],
    "paused": [_DEAL, actions.Pause()],
    "asked": [_DEAL, actions.Call()],
    "hearing": [_DEAL, actions.Call("Ann")],
    "declaring": [_DEAL, actions.Time()],
    "over": [_DEAL, actions.Call("Ann"), actions.Agree()],
}


def game_at(phase, players=scripts.PLAYERS):
    state = State(Options(TV if phase == "tv" else CARDS, camera=False), roster_of(players))
    for event in (events.Opened(), *_PHASES[phase], events.Quiet()):
        state = step(state, event).state
    return state


def sound_of(words, voice, room, seed, pause=1.0):
    audio = voices.spoken(words, voice, pause)
    return voices.in_a_room(audio, seed) if room else audio + voices.noise(len(audio), np.random.default_rng(seed), 50)


def reactions(recogniser, audio, state, own_lines=()):
    """Each action that the sound leads to, with what was heard. The game is held still, and a question gets a yes."""
    requests = dialogue()
    conversation, transcriber = Conversation(requests), Transcriber(recogniser)
    for utterance in utterances_in(audio):
        own_voice, now = OwnVoice(), utterance.end
        for text, start, end in (line for line in own_lines if line[1] < now):
            own_voice.started(text, start)
            own_voice.ended(end)
        conversation.follow(state, now)
        heard = transcriber.hear(utterance, conversation.expectation(state, now))
        done = [] if own_voice.said(heard) else conversation.hear(heard, state, now)
        for event in requests.answer("yes", state, now) or done:
            if isinstance(event, actions.Action) and event != actions.Busy():
                yield event, heard.text


def _plain(action):
    fields = action_to_json(action)
    names = [name.casefold() for name in fields.pop("names", ())]
    return {name: value for name, value in fields.items() if value} | {"ago": 0, "names": names}


def missed_commands(recogniser, part, cast, room):
    """Each command in each voice."""
    for seed, (command, voice) in enumerate(itertools.product(scripts.commands(part), cast)):
        sound = sound_of(command.words, voice, room, seed)
        done = [action for action, _ in reactions(recogniser, sound, game_at(command.phase))]
        if [*map(_plain, done)] != [*map(_plain, command.actions)]:
            yield voice, command.words, done


def misjudged_workings(recogniser, part, cast, room, count):
    """Each comes with whether it was a faulty one that was accepted."""
    for seed, working in enumerate(scripts.workings(part, count)):
        voice = cast[(seed + seed // 12) % len(cast)]
        sound = sound_of(working.words, voice, room, seed, _PAUSES[seed % len(_PAUSES)])
        verdict, heard = take_down(recogniser, sound, working.round, aim=working.aim)
        verdict = verdict or Verdict(False, problem="unreadable")
        if working.failing_step:
            right = verdict.failing_step == working.failing_step and not verdict.readings
        else:
            right = verdict.value == working.aim
        if not right:
            yield (
                voice,
                working.words,
                f"heard as: {heard}",
                bool(working.failing_step and verdict.value == working.aim),
            )


def false_actions(recogniser, part, cast, room, minutes):
    """Table talk while the clock runs, with the companion's own lines coming back through the microphone."""
    talk_lines, own_lines = enumerate(scripts.table_talk(part)), _own_lines()
    for seed in range(minutes // _SCENE):
        talk, played = np.zeros((2, 60 * _SCENE * RATE), np.float32)
        _fill(talk, ((line, cast[(n // 2 + n // 100) % len(cast)]) for n, line in talk_lines), gap=0)
        said = _fill(played, ((line, OWN_VOICE) for line in own_lines), gap=8)
        rng, back = np.random.default_rng(seed), 2 * np.roll(played, RATE // 9)
        if room:
            talk, back = voices.in_a_room(talk, seed), voices.echoed(back, rng)
        canceller = EchoCanceller()
        blocks = zip(
            (talk + back + voices.noise(len(talk), rng, 50)).reshape(-1, BLOCK), played.reshape(-1, BLOCK), strict=True
        )
        heard = np.concatenate([canceller.clean(*pair) for pair in blocks])
        yield from reactions(recogniser, heard, game_at("thinking"), said)


def _own_lines():
    """Endless: what the companion says, with the lines that sound most like a call or a command."""
    rng = random.Random(0)
    while True:
        answer = solve(scripts.one_working("tuning", rng, faulty=False).round)
        yield from (sentence(lines.Dealt(answer.round)), started(CARDS))
        yield from ("Thirty seconds left.", "Three.|Two.|One.", "Time's up. Who is closest?", *spoken_answer(answer))


def _fill(track, spoken, gap):
    """Lays lines along the track until it is full, and says where each lies."""
    at, laid = 0, []
    for text, voice in spoken:
        sound = voices.spoken(text, voice)[: len(track) - at]
        track[at : at + len(sound)] = sound
        laid.append((text, at / RATE + 1, (at + len(sound)) / RATE - 0.8))
        if (at := at + len(sound) + gap * RATE) >= len(track):
            break
    return laid
