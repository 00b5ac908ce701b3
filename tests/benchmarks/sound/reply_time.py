"""How soon a reply starts, against stock Whisper base in the same run: python -m tests.benchmarks.sound.reply_time

The reply is timed in a recording of the real game, from the player's last sound to the companion's first. It needs
PulseAudio, Flite, the listen extra, and for the stock model: pip install torch transformers ctranslate2
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import ctranslate2
import numpy as np
import torch
import transformers

from companion.inference import LISTENER_THREADS as THREADS
from companion.listening.audio.files import RATE
from companion.listening.audio.utterances import PAUSE
from companion.listening.whisper import download
from companion.speaking import pcm
from tests.listening import voices
from tests.listening.conftest import STORE
from tests.listening.live import PLAYER, live_game, wait_for_quiet
from tests.speaking.recording import PulseServer

# Each with the start of the reply's last line.
TURNS = {
    "Companion, how much time is left?": "",
    "I've got it!": "The clock is stopped",
    "Six to the power of five.": "7776",
    "Divided by the queen is nine hundred and seventy two.": "972",
    "Take away the jack is nine hundred and sixty eight.": "I heard",
    "No.": "My mistake",
    "Take away the jack is nine hundred and sixty seven.": "Well done",
}
ROUNDS = 3


def stock_models(folder):
    """As published, and as CTranslate2 runs it in eight bits with the beam of five that faster-whisper gives it."""
    torch.set_num_threads(THREADS)
    published = transformers.WhisperForConditionalGeneration.from_pretrained(download.HUB_NAME)
    features = transformers.WhisperFeatureExtractor.from_pretrained(download.HUB_NAME)
    ctranslate2.converters.TransformersConverter(download.HUB_NAME).convert(folder, quantization="int8", force=True)
    quick = ctranslate2.models.Whisper(folder, intra_threads=THREADS)
    start = [["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]]

    def mel(audio):
        return features(audio, sampling_rate=RATE, return_tensors="np").input_features

    return {
        "PyTorch": lambda audio: published.generate(torch.from_numpy(mel(audio)), language="en"),
        "CTranslate2": lambda audio: quick.generate(ctranslate2.StorageView.from_array(mel(audio).copy()), start),
    }


def reply_time(game, recording, words, reply):
    wait_for_quiet(recording)  # or the end of a long reply would pass for the player's words
    mark = len(recording.sound)
    game.speak(words)
    game.until("said", reply)
    time.sleep(3)
    loud = np.flatnonzero(np.abs(recording.sound[mark:].astype(int)) > 100) / pcm.RATE
    return next(gap for gap in np.diff(loud) if gap > 0.8 * PAUSE)  # no pause within the player's words is as long


def seconds_for(stock, words):
    audio, began = np.trim_zeros(voices.spoken(words, PLAYER)), time.process_time()
    stock(audio)
    return (time.process_time() - began) / THREADS  # the least that it could take, however busy the machine is


def main():
    with tempfile.TemporaryDirectory() as home, PulseServer() as server, server.recording() as recording:
        os.environ["COMPANION_HOME"] = home
        Path(home, "listening").symlink_to(download.prepared_model(None, STORE, print).parent)
        stocks, rows = stock_models(f"{home}/stock"), []
        for _ in range(ROUNDS):  # each in a game of its own, since prompts get shorter after the first time
            with live_game("--source", "none", "--no-clock", server=server) as game:
                game.until("listening")
                game.type("new game\ndeal 967 J J 6 8 Q 10 10")
                game.until("said", "There's no clock. Off")
                time.sleep(3)
                for words, reply in TURNS.items():
                    ours = reply_time(game, recording, words, reply)
                    rows.append((ours, {name: seconds_for(stock, words) for name, stock in stocks.items()}))
                    print(f"{ours:.2f} s, stock", *(f"{seconds:.2f} s" for seconds in rows[-1][1].values()), words)
    print(f"median reply {statistics.median(ours for ours, _ in rows):.2f} s, of which the pause is {PAUSE:.2f} s")
    worst = 0
    for name in stocks:
        shares = [(ours - PAUSE) / stock[name] for ours, stock in rows]
        within = f"{sum(share <= 1 / 3 for share in shares)} of {len(shares)} within a third"
        print(f"after the pause, over {name}: median {statistics.median(shares):.2f}, worst {max(shares):.2f};", within)
        worst = max(worst, *shares)
    return int(worst > 1 / 3)


if __name__ == "__main__":
    sys.exit(main())
