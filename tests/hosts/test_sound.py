import sys
import wave
from array import array
from types import SimpleNamespace
from unittest.mock import Mock

import miniaudio
import pytest

from ecsgame import Camera, Hud, Position, SoundLoop, World
from ecsgame.core.assets import Assets
from ecsgame.game.voices import MOST_VOICES, Soundtrack, Voice
from ecsgame.hosts.desktop.mixer import SAMPLE_RATE, Channel, Mixer, read_effect
from ecsgame.hosts.desktop.sound import Speaker, open_sound_card
from tests.windows import wait_for


class Listener:
    """Stands in for the sound card."""

    def __init__(self, folder):
        self.folder = folder
        self.world = World(size=(800, 600))
        self.audio = self.world.audio
        self.audio.assets = Assets(folder)
        self.speaker = Speaker(self._open)
        self.soundtrack = Soundtrack(self.speaker)
        self.mixer = None

    def _open(self, mixer):
        self.mixer = mixer
        return SimpleNamespace(close=lambda: None)

    def save(self, name, samples, rate=SAMPLE_RATE):
        with wave.open(str(self.folder / name), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(array("h", samples).tobytes())

    def hear(self, frames, paused=False, seconds=0.0):
        """The left channel of what follows one frame of play."""
        return self.hear_both(frames, paused, seconds)[::2]

    def hear_both(self, frames=1, paused=False, seconds=0.0, above=()):
        self.soundtrack.follow([self.world, *above], seconds, paused)
        self.speaker.wait()
        return list(self.mixer.read(frames))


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


@pytest.mark.parametrize(("pitch", "heard"), [(2, [100, 300, 0, 0]), (0.5, [100, 150, 200, 250])])
def test_pitch_is_the_speed_of_playing(ear, pitch, heard):
    ear.audio.play("ramp.wav", pitch=pitch)
    assert ear.hear(2) + ear.hear(2) == heard


def test_random_pitch_varies_and_leaves_the_games_numbers_alone(ear):
    before = ear.world.random.getstate()
    for _ in range(20):
        ear.audio.play("hum.wav", pitch=2, random_pitch=0.1)
    pitches = {effect.pitch for effect in ear.audio.effects}
    assert len(pitches) == 20 and 1.8 <= min(pitches) < 2 < max(pitches) <= 2.2
    assert ear.world.random.getstate() == before


def test_panning_turns_the_far_side_down(ear):
    ear.audio.play("hum.wav", pan=0.5)
    assert ear.hear_both() == [500, 1000]


@pytest.mark.parametrize(
    ("x", "heard"), [(5000, [1000, 1000]), (4600, [1000, 250]), (5800, [62, 250]), (6200, [100, 100])]
)
def test_a_place_is_heard_from_the_camera(ear, x, heard):
    ear.world.spawn(Position(5000, 0), Camera(limits="none"))
    ear.audio.play("hum.wav", at=(x, 0))
    if x == 6200:
        ear.audio.play("ramp.wav")
    assert ear.hear_both() == heard


def test_on_a_split_screen_a_sound_comes_from_the_part_that_shows_it(ear):
    for x, left in ((0, 0), (9000, 0.5)):
        ear.world.spawn(Position(x, 0), Camera(viewport=(left, 0, 0.5, 1), limits="none"))
    ear.audio.play("hum.wav", at=(9000, 0))
    assert ear.hear_both() == [625, 1000]


def test_a_loop_follows_its_component_and_ends_with_its_entity(ear):
    engine = ear.world.spawn(loop := SoundLoop("ramp.wav"))
    assert ear.hear(4) == [100, 200, 300, 100]
    loop.paused = True
    assert ear.hear(1) == [0]
    loop.paused, loop.volume, loop.pitch = False, 0.5, 2
    assert ear.hear(3) == [100, 50, 150]
    ear.world.despawn(engine)
    ear.world.step()
    assert ear.hear(1) == [0]


def test_a_loop_moves_with_its_entity_unless_that_is_on_the_hud(ear):
    engine = ear.world.spawn(position := Position(0, 300), SoundLoop("hum.wav"))
    assert ear.hear_both() == [1000, 250]
    position.x = 800
    assert ear.hear_both() == [250, 1000]
    ear.world.add(engine, Hud())
    assert ear.hear_both() == [1000, 1000]


def test_the_loops_of_a_covered_scene_wait(ear):
    ear.world.spawn(SoundLoop("ramp.wav"))
    menu = World()
    menu.audio = ear.audio
    assert ear.hear(1) + ear.hear_both(above=[menu]) + ear.hear(1) == [100, 0, 0, 200]


def test_an_effect_can_be_stopped_and_started_again_in_one_frame(ear):
    ear.audio.play("hum.wav")
    ear.audio.play("ramp.wav")
    assert ear.hear(1) == [1100]
    ear.audio.stop("ramp.wav")
    ear.audio.play("ramp.wav", 0.5)
    assert ear.hear(1) == [1050]
    ear.audio.stop()
    assert ear.hear(1) == [0]


def test_a_games_pause_holds_what_is_playing_but_not_its_menus_sounds(ear):
    ear.audio.play_music("ramp.wav", 0.1)
    ear.audio.play("ramp.wav")
    assert ear.hear(1) == [110]
    ear.audio.pause()
    ear.audio.play("hum.wav")
    assert ear.hear(1) == [1000]
    ear.audio.resume("music")
    assert ear.hear(1) == [1020]
    ear.audio.resume()
    assert ear.hear(1) == [1230]


def test_tunes_cross_over_at_equal_power_and_fade_out(ear):
    ear.save("low.wav", [-500] * 100)
    ear.audio.play_music("hum.wav")
    assert ear.hear(1) == [1000]
    ear.audio.play_music("low.wav", fade=2)
    assert [ear.hear(1, seconds=seconds)[0] for seconds in (0, 1, 1)] == [1000, 353, -500]
    ear.audio.play_music(None, fade=3)
    assert [ear.hear(1, seconds=seconds)[0] for seconds in (1, 2.5)] == [-433, 0]


def test_effects_that_have_ended_are_let_go(ear):
    ear.audio.play("ramp.wav")
    for _ in range(3):
        ear.hear(4)
    assert ear.mixer.channels == {}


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
    ear.soundtrack.follow([ear.world], 0)
    ear.speaker.wait()
    assert ear.mixer is None


def test_with_no_sound_card_sounds_are_dropped_without_a_word(ear, caplog):
    speaker = Speaker(lambda mixer: None)
    ear.audio.play("hum.wav")
    ear.audio.play_music("hum.wav")
    Soundtrack(speaker).follow([ear.world], 0)
    speaker.wait()
    speaker.close()
    assert (ear.audio.take_unheard(), caplog.messages) == ([], [])


def test_a_sound_card_pulls_its_samples_from_the_mixer(monkeypatch):
    real, mixer, asked = miniaudio.PlaybackDevice, Mixer(), []
    imitation = {"backends": [miniaudio.Backend.NULL]}  # miniaudio's own card that plays to nowhere
    monkeypatch.setattr(miniaudio, "PlaybackDevice", lambda **options: real(**options | imitation))
    monkeypatch.setattr(mixer, "read", lambda frames, read=mixer.read: asked.append(frames) or read(frames))
    mixer.channels = {1: Channel(Voice(1, None, 1.0, 1.0), array("h", [1] * 10_000))}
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
        Soundtrack(speaker).follow([ear.world], 0)
        speaker.wait()
    speaker.close()
    assert [message.split(":")[0] for message in caplog.messages] == ["There will be no sound"]


def test_a_sound_card_that_fails_to_close_is_let_go(ear):
    card = Mock(close=Mock(side_effect=OSError))
    speaker = Speaker(lambda mixer: card)
    ear.audio.play("hum.wav")
    Soundtrack(speaker).follow([ear.world], 0)
    speaker.wait()
    speaker.close()
    card.close.assert_called_once()


def test_a_sound_is_found_in_a_folder_named_in_any_script(ear):
    (ear.folder / "José 音").mkdir()
    ear.save("José 音/ramp.wav", [100, 200, 300])
    assert list(read_effect(ear.folder / "José 音" / "ramp.wav")[::2]) == [100, 200, 300]
