import base64
import io
import os
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image

import sheetcast

pytestmark = pytest.mark.filterwarnings("ignore::sheetcast.SheetcastNote")
ROWS = ["1111111", "1P...X1", "1.....1", "1111111"]
ROOT = Path(__file__).parents[2]


def command(*words):
    program = shutil.which("sheetcast", path=os.path.dirname(sys.executable))
    return subprocess.run([program, *words], capture_output=True, check=False)


@pytest.mark.parametrize("flipbook", [False, True])
def test_our_frames_are_read_back(flipbook, frames):
    sheetcast.write("a.xlsx", frames, flipbook=flipbook)
    for source in ("a.xlsx", Path("a.xlsx").read_bytes(), io.BytesIO(Path("a.xlsx").read_bytes())):
        found = sheetcast.read(source)
        assert found.dtype == np.uint8 and found.flags.writeable and np.array_equal(found, frames)


@pytest.mark.parametrize("title", [None, "a title, so not every cell is blank"])
def test_painted_cells_keep_all_their_colours(title, rng):
    picture = rng.integers(0, 256, (12, 15, 3), np.uint8)
    book = openpyxl.Workbook()
    book.active["A1"] = title
    for row, column in list(np.ndindex(12, 15))[1:]:
        fill = openpyxl.styles.PatternFill("solid", fgColor=picture[row, column].tobytes().hex())
        book.active.cell(4 + row, 3 + column).fill = fill
    book.save("art.xlsx")
    picture[0, 0] = 255
    assert np.array_equal(sheetcast.read("art.xlsx"), [picture])
    assert np.array_equal(sheetcast.read("art.xlsx", range="D5:E7"), [picture[1:4, 1:3]])
    assert sheetcast.read("art.xlsx", alpha=True)[0, 0, :2, 3].tolist() == [0, 255]


@pytest.mark.parametrize(
    ("name", "starter", "keywords", "flags"),
    [
        (
            "render",
            "grid",
            {"size": (24, 16), "pos": (3.5, 2.5), "minimap": True},
            "--size 24x16 --pos 3.5,2.5 --minimap",
        ),
        ("export", "grid", {"tour": True, "from_": 2, "to": 4}, "--tour --from 2 --to 4"),
        ("life", "life", {"generations": 3, "edge": "wrap"}, "-n 3 --edge wrap"),
        ("compile", "flat", {"game": True, "turn_limit": 10}, "--game --turn-limit 10"),
        ("mystery", "grid", {"questions": Path("quiz.xlsx"), "seed": 3}, "--questions quiz.xlsx --seed 3"),
    ],
)
def test_keywords_give_the_commands_bytes(name, starter, keywords, flags):
    sheetcast.new(starter, "in.xlsx")
    sheetcast.new("quiz", "quiz.xlsx")
    result = getattr(sheetcast, name)("in.xlsx", "ours.xlsx", **keywords)
    assert result.path.read_bytes() == command(name, "in.xlsx", *flags.split(), "-o", "-", "--format", "xlsx").stdout
    assert Image.open(io.BytesIO(result._repr_png_())).width >= 640


def test_a_map_is_the_same_as_a_file_as_rows_and_as_an_array():
    Path("map.txt").write_text("\n".join(ROWS))
    wanted = sheetcast.render("map.txt", heading="E").frames
    for source in (ROWS, np.array([list(row) for row in ROWS])):
        assert np.array_equal(sheetcast.render(source, heading="E"), wanted)
    walls = np.array([[symbol == "1" for symbol in row] for row in ROWS])
    bare = sheetcast.render([row.replace("X", ".") for row in ROWS], heading="E")
    for source in (walls, walls.astype(int).tolist(), walls.astype(float)):
        assert np.array_equal(sheetcast.render(source, pos=(1.5, 1.5), heading="E"), bare)


@pytest.mark.parametrize("shape", [(9, 14), (8, 2), (3, 3)])
def test_life_on_an_array_agrees_with_numpy(shape, rng):
    board = rng.random(shape) < 0.4
    frames = sheetcast.life(board, generations=4, edge="wrap").frames
    alive = frames[0][board][0]
    for frame in frames:
        assert np.array_equal((frame == alive).all(axis=2), board)
        around = sum(np.roll(board, (down, across), (0, 1)) for down in (-1, 0, 1) for across in (-1, 0, 1)) - board
        board = (around == 3) | board & (around == 2)
    assert len(frames) == 5


def test_a_lesson_takes_an_array_and_its_questions_as_text(frames):
    sheetcast.mystery(frames[0], "lesson.xlsx", questions={"=1+1, é?": 2, "7 × 8": 56})
    cells = [cell for row in openpyxl.load_workbook("lesson.xlsx").worksheets[0] for cell in row]
    assert [cell.data_type for cell in cells if cell.value == "=1+1, é?"] == ["s"]
    assert sorted(os.listdir()) == ["lesson-key.xlsx", "lesson.xlsx"]


QUIZ = "Question,Answer,Hint\n1+1,2,\nA colour?,grey|gray,Dull\n"


@pytest.mark.parametrize(
    "spell",
    [
        lambda table: table,
        lambda table: table.convert_dtypes(),
        lambda table: table.to_numpy().tolist(),
        lambda table: table.to_dict("records"),
        lambda table: table.to_dict("list"),
        lambda _: [("1+1", 2.0), ("A colour?", ["grey", "gray"], "Dull")],
    ],
)
def test_each_spelling_of_a_table_gives_the_lesson_of_its_file(spell, frames):
    Path("quiz.csv").write_text(QUIZ)
    ours, wanted = io.BytesIO(), io.BytesIO()
    sheetcast.mystery(frames[0], ours, questions=spell(pd.read_csv("quiz.csv")))
    sheetcast.mystery(frames[0], wanted, questions="quiz.csv")
    assert ours.getvalue() == wanted.getvalue()


@pytest.mark.parametrize(
    "pupils",
    [
        ["Ann", float("nan"), "Bo"],
        pd.DataFrame({"Class": ["4A", "4A"], "Name": ["Ann", "Bo"]}),
        pd.DataFrame(["Ann", "Bo"]),
    ],
)
def test_each_pupil_gets_a_file(pupils, frames):
    sheetcast.mystery(frames[0], "class/{name}.xlsx", questions={"1+1": 2}, pupils=pupils)
    assert sorted(os.listdir("class")) == ["Ann.xlsx", "Bo.xlsx"]


@pytest.mark.parametrize(
    ("questions", "answer"),
    [
        ({"q": 6.02e23}, "6.02e23"),
        ({"q": 2.5e-4}, "2.5e-4|0.00025"),
        ({"q": 1.1 * 3}, "3.3"),
        (pd.DataFrame({"Question": ["q"], "Answer": np.float32([9.81])}), "9.81"),
        (pd.DataFrame({"Question": ["q"], "Answer": [3e8]}).set_index("Question"), "3e8|300000000"),
        (pd.DataFrame([("q", 1)]), "1"),
    ],
)
def test_an_answer_has_the_digits_that_were_given(questions, answer, frames):
    ours, wanted = io.BytesIO(), io.BytesIO()
    sheetcast.mystery(frames[0], ours, questions=questions)
    sheetcast.mystery(frames[0], wanted, questions={"q": answer})
    assert ours.getvalue() == wanted.getvalue()


def test_a_session_shows_what_render_does_for_the_same_moves():
    game = sheetcast.Session(ROWS, heading="E", size=(32, 20))
    frame = game.step("forward 1, right 30")
    assert np.array_equal([frame], sheetcast.render(ROWS, heading="E", size=(32, 20), moves="forward 1, right 30"))
    assert game.numbers["x"] == pytest.approx(2.5) and not game.numbers["won"]
    game.step("left 30, forward 3")
    assert game.numbers["won"]
    board = sheetcast.Session([[0, 0, 0], [1, 1, 1], [0, 0, 0]], as_="life")
    assert np.array_equal(board.frame().swapaxes(0, 1), board.step())


@pytest.mark.parametrize("edge", ["wrap", "open"])
def test_a_session_shows_all_of_a_wide_board(edge):
    cells = np.zeros((5, 1500), bool)
    cells[2, [0, 700, 1499]] = True
    frame = sheetcast.Session(cells, edge=edge).frame()
    rows, columns = np.nonzero((frame != frame[0, 1]).any(axis=2))
    assert len(set(rows)) == 1 and (columns - columns[0]).tolist() == [0, 700, 1499]


def test_a_session_says_when_its_size_crops_the_board():
    with pytest.warns(sheetcast.SheetcastNote, match="does not fit in the 8x8"):
        sheetcast.Session(np.eye(20, dtype=bool), as_="life", size=(8, 8))


def test_an_error_has_its_place_and_survives_pickling():
    book = openpyxl.Workbook()
    book.active.title = "MAP"
    for row in ["11111", "1P.P1", "11111"]:
        book.active.append(list(row))
    book.save("two.xlsx")
    with pytest.raises(sheetcast.SheetcastError) as caught:
        sheetcast.render("two.xlsx", "a.png")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.sheet, error.cell, error.place) == ("two.xlsx", "MAP", "D2", "two.xlsx, MAP!D2")
    assert str(error) == f"{error.place}: {error.cause}\n  help: {error.remedy}"
    with pytest.raises(FileNotFoundError, match="none.xlsx"):
        sheetcast.read("none.xlsx")


def test_no_output_replaces_an_input_beside_one_from_memory(frames):
    sheetcast.new("quiz", "quiz.xlsx")
    with pytest.raises(sheetcast.RefusedError, match="an input"):
        sheetcast.mystery(frames[0], "quiz.xlsx", questions="quiz.xlsx", force=True)


def test_a_notebook_shows_a_result(frames):
    shown, _ = DisplayFormatter().format(sheetcast.write("a.xlsx", frames))
    gif = Image.open(io.BytesIO(base64.b64decode(re.search('base64,(.*?)"', shown["text/html"])[1])))
    assert gif.n_frames == 3
    assert np.array_equal(Image.open(io.BytesIO(shown["image/png"])).convert("RGB").resize((7, 5), 0), frames[0])


def test_the_command_is_installed_and_gives_its_status():
    calls = ["new grid -o a.xlsx", "check none.xlsx", "render --nonsense"]
    assert [command(*call.split()).returncode for call in calls] == [0, 1, 2]
    assert command("--version").stdout.split() == [b"sheetcast", sheetcast.__version__.encode()]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_run(page):
    blocks = re.findall("```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    exec("\n".join(blocks), {})  # noqa: S102
    assert any(name.endswith(".xlsx") for name in os.listdir())
