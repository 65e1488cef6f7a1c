import sys
import wave
from array import array
from types import SimpleNamespace
from unittest.mock import Mock

import miniaudio
import pytest

from ecsgame.core.assets import Assets
from ecsgame.core.audio import Audio
from ecsgame.hosts.desktop.mixer import MOST_VOICES, SAMPLE_RATE, Mixer, read_effect
from ecsgame.hosts.desktop.sound import Speaker, open_sound_card
from tests.windows import wait_for


class Listener:
    """Stands in for the sound card."""

    def __init__(self, folder):
        self.folder = folder
        self.audio = Audio(Assets(folder))
        self.speaker = Speaker(self._open)
        self.mixer = None

    def _open(self, mixer):
        self.mixer = mixer
        return SimpleNamespace(close=lambda: None)

    def save(self, name, samples, rate=SAMPLE_RATE):
        with wave.open(str(self.folder / name), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(array("h", samples).tobytes())

    def hear(self, frames, paused=False):
        """The left channel of what follows one frame of play."""
        self.speaker.follow(self.audio, paused)
        self.speaker.wait()
        return list(self.mixer.read(frames)[::2])


@pytest.fixture
def ear(tmp_path):
    listener = Listener(tmp_path)
    listener.save("ramp.wav", [100, 200, 300])
    listener.save("hum.wav", [1000] * 100)
    yield listener
    listener.speaker.close()


def test_effects_add_up_at_their_volumes_and_end(ear):
    ear.audio.volume = 0.5
    ear.audio.play("ramp.wav")
    ear.audio.play("hum.wav", 0.5)
    assert ear.hear(4) == [300, 350, 400, 250]
    assert ear.hear(100)[-5:] == [250, 0, 0, 0, 0]


def test_music_and_effects_have_their_own_volumes(ear):
    ear.audio.music_volume, ear.audio.effects_volume = 0.5, 0.25
    ear.audio.play_music("ramp.wav")
    ear.audio.play("hum.wav")
    assert ear.hear(3) == [300, 350, 400]


def test_a_sum_too_loud_is_clipped_and_does_not_wrap(ear):
    for name in ("a.wav", "b.wav"):
        ear.save(name, [30_000, -30_000])
        ear.audio.play(name)
    assert ear.hear(2) == [32767, -32767]


def test_copies_that_start_together_are_one_voice(ear):
    for volume in (0.2, 1, 0.5):
        ear.audio.play("hum.wav", volume)
    assert ear.hear(1) == [1000]


def test_past_the_voice_limit_the_oldest_is_cut_off(ear):
    for volume in [1] + [0.1] * MOST_VOICES:
        ear.audio.play("hum.wav", volume)
        level = ear.hear(1)
    assert level == [100 * MOST_VOICES]


def test_music_loops_with_no_gap_and_plays_on_when_asked_for_again(ear):
    ear.audio.play_music("ramp.wav")
    assert ear.hear(7) == [100, 200, 300, 100, 200, 300, 100]
    ear.audio.play_music("ramp.wav", 0.5)
    assert ear.hear(2) == [100, 150]
    ear.audio.play_music(None)
    assert ear.hear(2) == [0, 0]


def test_a_pause_holds_every_sound_where_it_is(ear):
    ear.audio.play("ramp.wav")
    assert ear.hear(1) + ear.hear(2, paused=True) + ear.hear(2) == [100, 0, 0, 200, 300]


def test_other_sample_rates_keep_their_length(ear):
    ear.save("slow.wav", [500] * 8000, rate=8000)
    assert len(read_effect(ear.folder / "slow.wav")) == pytest.approx(2 * SAMPLE_RATE, rel=0.01)


def test_ogg_is_decoded(ear):
    ear.audio.play_music("music_arcade.ogg")
    assert max(ear.hear(SAMPLE_RATE // 4)) > 500


def test_mp3_is_decoded(ear):
    silent_frame = b"\xff\xfb\x90\x00".ljust(417, b"\0")  # MPEG-1 layer 3, 128 kbit/s, 44.1 kHz
    (ear.folder / "quiet.mp3").write_bytes(silent_frame * 20)
    assert len(read_effect(ear.folder / "quiet.mp3")) == 20 * 1152 * 2


def test_a_damaged_file_is_silent_and_named_once(ear, caplog):
    (ear.folder / "bad.ogg").write_text("not a sound")
    for _ in range(2):
        ear.audio.play("bad.ogg")
        ear.audio.play_music("bad.ogg")
        assert ear.hear(2) == [0, 0]
    (warning,) = caplog.messages
    assert "bad.ogg: not a sound" in warning


def test_an_empty_tune_is_silence(ear):
    ear.save("empty.wav", [])
    ear.audio.play_music("empty.wav")
    assert ear.hear(2) == [0, 0]


def test_the_sound_card_is_left_alone_until_there_is_a_sound(ear):
    ear.speaker.follow(ear.audio)
    ear.speaker.wait()
    assert ear.mixer is None


def test_with_no_sound_card_sounds_are_dropped_without_a_word(ear, caplog):
    speaker = Speaker(lambda mixer: None)
    ear.audio.play("hum.wav")
    ear.audio.play_music("hum.wav")
    speaker.follow(ear.audio)
    speaker.wait()
    speaker.close()
    assert (ear.audio.take_unheard(), caplog.messages) == ([], [])


def test_a_sound_card_pulls_its_samples_from_the_mixer(monkeypatch):
    real, mixer, asked = miniaudio.PlaybackDevice, Mixer(), []
    imitation = {"backends": [miniaudio.Backend.NULL]}  # miniaudio's own card that plays to nowhere
    monkeypatch.setattr(miniaudio, "PlaybackDevice", lambda **options: real(**options | imitation))
    monkeypatch.setattr(mixer, "read", lambda frames, read=mixer.read: asked.append(frames) or read(frames))
    mixer.play(array("h", [1] * 10_000), 1.0)
    with open_sound_card(mixer) as card:
        wait_for(lambda: len(asked) >= 3, "three buffers")
        assert card.running


@pytest.mark.parametrize("failing", ["import", "open"])
def test_a_sound_layer_that_fails_is_named_once_and_the_game_goes_on(ear, caplog, monkeypatch, failing):
    if failing == "import":
        monkeypatch.setitem(sys.modules, "ecsgame.hosts.desktop.mixer", None)
    speaker = Speaker(Mock(side_effect=AttributeError("no such entry")))
    for _ in range(2):
        ear.audio.play("hum.wav")
        speaker.follow(ear.audio)
        speaker.wait()
    speaker.close()
    assert [message.split(":")[0] for message in caplog.messages] == ["There will be no sound"]


def test_a_sound_card_that_fails_to_close_is_let_go(ear):
    card = Mock(close=Mock(side_effect=OSError))
    speaker = Speaker(lambda mixer: card)
    ear.audio.play("hum.wav")
    speaker.follow(ear.audio)
    speaker.wait()
    speaker.close()
    card.close.assert_called_once()


def test_a_sound_is_found_in_a_folder_named_in_any_script(ear):
    (ear.folder / "José 音").mkdir()
    ear.save("José 音/ramp.wav", [100, 200, 300])
    assert list(read_effect(ear.folder / "José 音" / "ramp.wav")[::2]) == [100, 200, 300]
