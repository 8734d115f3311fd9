#!/usr/bin/env python3
"""Score sheetcast's picture of a Doom level against a real Doom engine's, from the same place.

    doomview.py SHEETCAST WAD LEVEL [--places N] [--seed N] [--strips FOLDER]

The views are the level's start and N of its things' places, with random headings. The things themselves are taken out,
so only the architecture counts. A score is the correlation of the two pictures' brightness at a quarter of their
size: about 0.95 for the same picture in 56 colours and one pixel off, and about 0 for unrelated ones. Prints JSON.
--strips saves each pair side by side, ours on the left. Needs `pip install vizdoom numpy pillow`. It opens no socket.
"""

import argparse
import contextlib
import json
import random
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import vizdoom
from PIL import Image

Pose = tuple[int, int, int]  # Doom's x, y and degrees: y runs north, and angles anticlockwise
THING = struct.Struct("<hhhhh")
PLAYER_START = 1


def without_things(wad: bytes, level: str) -> tuple[bytes, Pose, list[tuple[int, int]]]:
    """The WAD with only the start left among a level's things; that start; and where the others were."""
    count, table = struct.unpack_from("<ii", wad, 4)
    names = [wad[table + 16 * n + 8 : table + 16 * n + 16].rstrip(b"\0") for n in range(count)]
    entry = table + 16 * (names.index(level.encode()) + 1)
    offset, size = struct.unpack_from("<ii", wad, entry)
    things = list(THING.iter_unpack(wad[offset : offset + size]))
    start = [thing for thing in things if thing[3] == PLAYER_START][-1]
    bare = bytearray(wad)
    THING.pack_into(bare, offset, *start)
    struct.pack_into("<i", bare, entry + 4, THING.size)
    return bytes(bare), start[:3], [thing[:2] for thing in things]


def start_engine(wad: Path, level: str) -> vizdoom.DoomGame:
    game = vizdoom.DoomGame()
    game.set_doom_game_path(str(wad))
    game.set_doom_map(level)
    game.set_window_visible(False)
    game.set_sound_enabled(False)
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_320X200)
    game.set_screen_format(vizdoom.ScreenFormat.RGB24)
    for part in ("hud", "weapon", "crosshair", "decals", "particles", "messages", "screen_flashes", "effects_sprites"):
        getattr(game, f"set_render_{part}")(False)
    game.set_available_buttons([vizdoom.Button.TURN_LEFT_RIGHT_DELTA])
    game.add_game_args("+sv_cheats 1 +movebob 0 +vid_aspect 3")  # 4:3, which gives 90 degrees across
    game.init()
    game.send_game_command("god")
    game.make_action([0], 12)  # the player cannot turn in the first tics
    return game


def theirs(game: vizdoom.DoomGame, pose: Pose) -> Image.Image | None:
    """None where the player does not fit. The focal length is 160 both ways, so the middle 160 rows match ours."""
    x, y, angle = pose
    game.send_game_command(f"warp {x} {y}")
    game.make_action([0], 12)  # time to land
    for _ in range(4):
        off = (game.get_game_variable(vizdoom.GameVariable.ANGLE) - angle + 180) % 360 - 180
        game.make_action([max(-90, min(90, off))], 1)
    game.make_action([0], 2)
    stands = [
        game.get_game_variable(axis) for axis in (vizdoom.GameVariable.POSITION_X, vizdoom.GameVariable.POSITION_Y)
    ]
    if stands != [x, y] or game.is_episode_finished():
        return None
    return Image.fromarray(game.get_state().screen_buffer).crop((0, 20, 320, 180))


def ours(command: Path, wad: Path, level: str, pose: Pose) -> Image.Image | None:
    x, y, angle = pose
    view = [f"--pos={x},{-y}", f"--heading={-angle % 360}", "--fov=90", "--size=320x160", "--scale=1"]
    done = subprocess.run(
        [command, "render", wad, "--level", level, *view, "-o", "ours.png"], capture_output=True, check=False
    )
    return None if done.returncode else Image.open("ours.png").convert("RGB")


def likeness(one: Image.Image, other: Image.Image) -> float:
    a, b = (
        np.sqrt(np.asarray(view.convert("L").resize((80, 40), Image.Resampling.BOX), float)).ravel()
        for view in (one, other)
    )
    return round(float(np.corrcoef(a, b)[0, 1]), 3) if a.std() and b.std() else 0.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sheetcast", type=lambda path: Path(path).resolve())
    parser.add_argument("wad", type=Path)
    parser.add_argument("level", type=str.upper)
    parser.add_argument("--places", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--strips", type=lambda path: Path(path).resolve())
    args = parser.parse_args()
    bare, start, places = without_things(args.wad.read_bytes(), args.level)
    dice = random.Random(args.seed)
    poses = [start, *((*at, dice.randrange(360)) for at in dice.sample(places, min(args.places, len(places))))]
    scores = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):  # the engine writes where it runs
        wad = Path(folder, args.wad.name)
        wad.write_bytes(bare)
        with contextlib.closing(start_engine(wad, args.level)) as game:
            for pose in poses:
                if (want := theirs(game, pose)) is None:
                    continue
                name, got = ",".join(map(str, pose)), ours(args.sheetcast, wad, args.level, pose)
                scores[name] = likeness(got, want) if got else 0.0
                if got and args.strips:
                    args.strips.mkdir(parents=True, exist_ok=True)
                    Image.fromarray(np.hstack([np.asarray(got), np.asarray(want)])).save(
                        args.strips / f"{args.level} {name}.png"
                    )
    print(json.dumps(scores))


if __name__ == "__main__":
    main()
