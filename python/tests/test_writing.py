import io
import os
import pickle
import tempfile
from pathlib import Path

import matplotlib
import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageSequence

import sheetcast

NONE = [-1, -1, -1]
BLACK, WHITE, RED, BLUE = [0, 0, 0], [255, 255, 255], [255, 0, 0], [0, 0, 255]
MARKED = matplotlib.colormaps["gray"].with_extremes(bad="red", under="blue", over="black")


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "spell",
    [
        list,
        iter,
        read_only,
        np.asfortranarray,
        np.ndarray.tolist,
        lambda frames: frames / 255,
        lambda frames: frames.astype(">i4"),
        lambda frames: frames.astype(np.uint16) * 257,
        lambda frames: np.repeat(frames[:, ::-1], 2, axis=2)[:, ::-1, ::2],
        lambda frames: [Image.fromarray(frame) for frame in frames],
        lambda frames: [Image.fromarray(frame).quantize() for frame in frames],
    ],
)
def test_each_spelling_gives_the_same_cells(spell, frames, fills):
    sheetcast.write("a.xlsx", spell(frames.copy()))
    assert np.array_equal(fills("a.xlsx"), frames)


@pytest.mark.parametrize(
    ("frame", "keywords", "wanted"),
    [
        ([[0, 128]], {}, [BLACK, [128] * 3]),
        ([[True, False]], {}, [WHITE, BLACK]),
        ([[1.0, np.nan, 0.0]], {}, [WHITE, NONE, BLACK]),
        (np.ma.masked_equal([[255, 999, 0]], 999), {}, [WHITE, NONE, BLACK]),
        ([[[255, 0, 0, 255], [9, 9, 9, 0], [0, 0, 255, 200]]], {}, [RED, NONE, BLUE]),
        ([[[255, 0, 0, 51]]], {"background": "black"}, [[51, 0, 0]]),
        ([[2, 0, 1]], {"palette": ["red", (0, 0, 255)]}, [BLUE, NONE, RED]),
        ([[True, False]], {"palette": ["#FF0000", (0.0, 0.0, 1.0)]}, [BLUE, RED]),
        ([[3, 5]], {"palette": "excel"}, [RED, BLUE]),
        ([[[250, 9, 9], [9, 9, 250]]], {"palette": np.array([RED, BLUE], np.uint8)}, [RED, BLUE]),
        ([[-3, np.nan, np.inf, 9]], {"cmap": "gray"}, [BLACK, NONE, WHITE, WHITE]),
        ([[-3, 9]], {"cmap": ["red", "blue"], "vmin": 0, "vmax": 1}, [RED, BLUE]),
        ([[-1, np.nan, 1, 2]], {"cmap": MARKED, "vmin": 0, "vmax": 1}, [BLUE, RED, WHITE, BLACK]),
        (pd.DataFrame([[0, None, 5]]).convert_dtypes(), {"cmap": "gray"}, [BLACK, NONE, WHITE]),
        ([[7, 7]], {"cmap": "gray_r"}, [WHITE, WHITE]),
    ],
)
def test_one_frame_of_each_kind(frame, keywords, wanted, fills):
    sheetcast.write("a.xlsx", frame, **keywords)
    assert fills("a.xlsx").tolist() == [[wanted]]


@pytest.mark.parametrize("name", ["viridis", "magma", "cividis", "coolwarm", "RdBu_r", "jet", "Greys"])
def test_a_colour_map_spans_all_the_frames_as_in_matplotlib(name, fills):
    data = np.arange(56.0).reshape(2, 7, 4)
    sheetcast.write("a.xlsx", iter(data * 10 - 99), cmap=name)
    assert abs(fills("a.xlsx") - matplotlib.colormaps[name](data / 55)[..., :3] * 255).max() < 1.5


@pytest.mark.parametrize(
    ("shape", "keywords", "wanted"),
    [
        ((5, 6, 3), {}, (1, 5, 6)),
        ((5, 6, 1), {}, (1, 5, 6)),
        ((5, 6, 2), {}, (5, 6, 2)),
    ],
)
def test_the_rule_for_three_axes(shape, keywords, wanted, fills):
    sheetcast.write("a.xlsx", np.full(shape, 255, np.uint8), **keywords)
    assert fills("a.xlsx").shape[:3] == wanted


def test_with_a_colour_map_three_axes_are_several_frames(fills):
    with pytest.warns(sheetcast.SheetcastNote, match="5 frames of 3x6"):
        sheetcast.write("a.xlsx", np.ones((5, 6, 3)), cmap="gray")
    assert fills("a.xlsx").shape[:3] == (5, 6, 3)


def test_what_a_note_on_reading_suggests_is_a_keyword_of_read():
    book = openpyxl.Workbook()
    for sheet, colour in [(book.active, "FF0000"), (book.create_sheet("Other"), "0000FF")]:
        for index in range(100):
            fill = openpyxl.styles.PatternFill("solid", fgColor=colour if index % 7 else f"00{index:02}00")
            sheet.cell(index // 10 + 1, index % 10 + 1).fill = fill
    book.save("art.xlsx")
    with pytest.warns(sheetcast.SheetcastNote, match='sheet="Other"') as notes:
        sheetcast.read("art.xlsx")
    assert not any("as_" in str(note.message) for note in notes)
    assert sheetcast.read("art.xlsx", sheet="Other")[0, 0, 1].tolist() == BLUE


@pytest.mark.parametrize(
    ("frames", "keywords", "named"),
    [
        (np.zeros(5), {}, r"\(5,\)"),
        (np.zeros((1, 2, 2, 7)), {}, r"\(2, 2, 7\)"),
        (np.zeros((0, 5)), {}, r"\(0, 5\)"),
        (np.zeros((2, 2), complex), {}, "complex128"),
        (np.full((2, 2), 7.5), {}, "7.5.*\n.*cmap"),
        ([np.zeros((2, 2)), np.zeros((2, 5))], {}, "5x2.*2x2"),
        ([[1, 2], [3]], {}, "length"),
        ([], {}, "no frames"),
        ("photo.jpg", {}, "str"),
        ([[3]], {"palette": ["red"]}, "no colour 3"),
        ([[1]], {"palette": [(300, 0, 0)]}, "300"),
        ([[1]], {"cmap": "virdis"}, "mean viridis"),
        ([[1]], {"cmpa": "gray"}, "mean `cmap`"),
        ([[1, 2]], {"cmap": "gray", "vmin": 9}, "from 1 to 2"),
        ([[1]], {"cmap": "gray", "vmin": 2, "vmax": 1}, "vmin=2"),
        ([[1]], {"fps": 0}, "fps"),
        ([[1]], {"flipbok": True}, "did you mean flipbook"),
    ],
)
def test_a_wrong_call_is_named_and_writes_nothing(frames, keywords, named):
    with pytest.raises(sheetcast.CallError, match=named) as caught:
        sheetcast.write("a.xlsx", frames, **keywords)
    assert caught.value.cause and caught.value.remedy and os.listdir() == []


def test_numbers_that_count_from_0_and_lost_colours_are_warned_of_at_the_callers_line(rng):
    with pytest.warns(sheetcast.SheetcastWarning, match="count from 0"):
        sheetcast.write("a.xlsx", [[0, 1]], palette=["red", "blue"])
    with pytest.warns(sheetcast.SheetcastWarning, match="look black"):
        sheetcast.write("a.xlsx", np.eye(3, dtype=int))
    with pytest.warns(sheetcast.SheetcastWarning, match="never closed"):
        sheetcast.Writer("a.xlsx").push([[True]])
    with pytest.warns(sheetcast.SheetcastNote, match="56") as caught:
        sheetcast.write("a.xlsx", rng.random((20, 20, 3)))
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("ignore::sheetcast.SheetcastNote")
def test_a_video_of_countless_colours_stays_close_and_its_last_scene_counts():
    time, y, x = np.mgrid[0:12, 0:64, 0:96]
    frames = np.stack([x * 2 + time, y * 3 + time, 0 * x + time], axis=3).astype(np.uint8)
    frames[-1] = (0, 0, 255)
    sheetcast.write("a.xlsx", frames)
    errors = abs(sheetcast.read("a.xlsx").astype(int) - frames)
    # 55 squares tile the red and green plane at about 27 levels a side, which is a mean error near 7 in those two.
    assert errors.mean() < 8 and errors[-1].max() <= 1


def test_the_ending_chooses_the_format(frames):
    sheetcast.write("a.png", frames[0], scale=1)
    assert np.array_equal(Image.open("a.png").convert("RGB"), frames[0])
    sheetcast.write(Path("a.gif"), frames, scale=1, fps=4)
    with Image.open("a.gif") as gif:
        assert gif.info["duration"] == 250
        assert np.array_equal([frame.convert("RGB") for frame in ImageSequence.Iterator(gif)], frames)
        assert np.array_equal(sheetcast.show(gif), frames)


def test_a_file_object_gets_the_same_bytes_and_its_own_error_comes_through(frames):
    class Full(io.RawIOBase):
        def write(self, data):
            raise OSError("no room")

    file = io.BytesIO()
    sheetcast.write(file, frames)
    assert file.getvalue() == sheetcast.write("a.xlsx", frames).path.read_bytes()
    with pytest.raises(OSError, match="no room"):
        sheetcast.write(Full(), frames)


@pytest.mark.filterwarnings("ignore:read the sheet")
def test_someones_workbook_is_added_to_and_replaced_only_by_force(frames, fills):
    book = openpyxl.Workbook()
    book.active["A1"] = "mine"
    book.save("mine.xlsx")
    with pytest.raises(FileExistsError, match="`force`"):
        sheetcast.Writer("mine.xlsx")
    copy = io.BytesIO()
    sheetcast.write(copy, frames, into="mine.xlsx")
    sheetcast.write("mine.xlsx", frames, into=True)
    sheetcast.write(None, frames[2], into="mine.xlsx")
    assert np.array_equal(fills(copy), frames) and np.array_equal(sheetcast.read("mine.xlsx"), frames[2:])
    assert openpyxl.load_workbook("mine.xlsx")["Sheet"]["A1"].value == "mine"
    sheetcast.write("mine.xlsx", frames[0], force=True)
    assert openpyxl.load_workbook("mine.xlsx").sheetnames == ["Frame 1"]


def test_a_workbook_that_the_caller_holds_open_is_not_written_over(frames):
    with pd.ExcelWriter("mine.xlsx") as open_book:
        pd.DataFrame([[1]]).to_excel(open_book)
        with pytest.raises(sheetcast.CallError, match="close it"):
            sheetcast.write(open_book, frames)
    before = Path("mine.xlsx").read_bytes()
    with open("mine.xlsx", "r+b") as file, pytest.raises(sheetcast.CallError, match="written over"):
        sheetcast.write(file, frames)
    assert Path("mine.xlsx").read_bytes() == before


@pytest.mark.parametrize(("mode", "keywords"), [("a", {"into": True}), ("w", {"into": True}), ("w", {"force": True})])
def test_sheets_that_pandas_has_yet_to_save_are_not_lost(mode, keywords, frames):
    pd.DataFrame([[1]]).to_excel("mine.xlsx")
    with pd.ExcelWriter("mine.xlsx", mode=mode, engine="openpyxl") as open_book:
        pd.DataFrame([[2]]).to_excel(open_book, sheet_name="Today")
        with pytest.raises(sheetcast.FileError, match="open"):
            sheetcast.write("mine.xlsx", frames, **keywords)
        with pytest.raises(sheetcast.FileError, match="open"):
            sheetcast.export(frames, "mine.xlsx", **keywords)
    assert "Today" in openpyxl.load_workbook("mine.xlsx").sheetnames


@pytest.mark.skipif(os.name != "posix", reason="Windows replaces no open file")
def test_a_temporary_file_or_one_that_is_only_read_is_written(frames, fills):
    with tempfile.NamedTemporaryFile(suffix=".xlsx") as file:
        sheetcast.write(file.name, frames[:1])
        with open(file.name, "rb"):
            sheetcast.write(file.name, frames)
        assert np.array_equal(fills(file.name), frames)


def test_a_writer_fails_before_any_work_if_it_cannot_do_as_asked():
    with pytest.raises(sheetcast.MissingFileError):
        sheetcast.Writer("none.xlsx", into=True)
    with pytest.raises(sheetcast.CallError, match='cmap="inferno"'):
        sheetcast.Writer("a.xlsx", palette="inferno")
    with pytest.raises(sheetcast.CallError, match="one flipbook"):
        sheetcast.Writer("a.xlsx", flipbook=True, name="Heat")


@pytest.mark.parametrize("edit", [None, "fill", "border"])
def test_a_flipbook_that_openpyxl_saved_is_replaced_unless_it_was_edited(edit, frames):
    sheetcast.write("a.xlsx", frames, flipbook=True)
    book = openpyxl.load_workbook("a.xlsx")
    (merged,) = book["Flipbook"].merged_cells.ranges
    last = book["Flipbook"].cell(merged.max_row, merged.max_col)
    if edit == "fill":
        last.fill = openpyxl.styles.PatternFill("solid", fgColor="FF0000")
    if edit == "border":
        last.border = openpyxl.styles.Border(diagonal=openpyxl.styles.Side("thick"), diagonalUp=True)
    book.save("a.xlsx")
    if edit:
        with pytest.raises(sheetcast.RefusedError):
            sheetcast.write("a.xlsx", frames[::-1], flipbook=True, into=True)
    else:
        sheetcast.write("a.xlsx", frames[::-1], flipbook=True, into=True)
    assert np.array_equal(sheetcast.read("a.xlsx"), frames if edit else frames[::-1])


def test_a_figure_is_one_frame(fills):
    figure = Figure(figsize=(0.6, 0.4), dpi=10, facecolor="red")
    sheetcast.write("a.xlsx", figure)
    assert np.array_equal(fills("a.xlsx"), np.full((1, 4, 6, 3), RED))


def test_force_holds_for_one_output_only(frames):
    result = sheetcast.write("a.xlsx", frames, force=True)
    openpyxl.Workbook().save("mine.xlsx")
    with pytest.raises(sheetcast.RefusedError):
        result.save("mine.xlsx")
    result.save("mine.xlsx", force=True)
    assert np.array_equal(sheetcast.read("mine.xlsx"), frames)


def test_a_writer_with_no_output_or_a_missing_workbook_fails_at_once():
    with pytest.raises(sheetcast.CallError, match="nowhere"):
        sheetcast.Writer()
    with pytest.raises(sheetcast.MissingFileError, match="none.xlsx"):
        sheetcast.Writer(io.BytesIO(), into="none.xlsx")


def test_runs_with_names_are_kept_and_read_apart(frames):
    sheetcast.write("a.xlsx", frames[0], name="Photo")
    sheetcast.write("a.xlsx", frames[1:], name="Plot", into=True)
    assert np.array_equal([*sheetcast.read("a.xlsx", name="photo"), *sheetcast.read("a.xlsx", name="Plot")], frames)


def test_a_result_goes_to_another_process_whole(frames):
    result = sheetcast.write("a.xlsx", frames[..., 0], cmap="magma", fps=3, name="Heat")
    copy = io.BytesIO()
    pickle.loads(pickle.dumps(result)).save(copy)
    assert copy.getvalue() == result.path.read_bytes()
    assert np.array_equal(sheetcast.read(copy), result)


def test_a_writer_copies_each_frame_and_fits_the_palette_to_the_last_too(frames, fills):
    frame = np.empty_like(frames[0])
    with sheetcast.Writer("a.xlsx") as writer:
        for frame[:] in frames:
            writer.push(frame)
            with pytest.raises(ValueError, match="same size"):
                writer.push(frame[1:])
    assert np.array_equal(fills(writer.result.path), frames)


def test_an_exception_leaves_no_file_and_a_busy_one_can_be_tried_again(frames, fills):
    with pytest.raises(ZeroDivisionError), sheetcast.Writer("a.xlsx") as writer:
        writer.push(frames[0])
        writer.push(1 / 0)
    assert os.listdir() == []

    writer = sheetcast.Writer("a.xlsx")
    writer.push(frames[0])
    Path("~$a.xlsx").touch()
    with pytest.raises(sheetcast.FileError, match="open in a spreadsheet"):
        writer.close()
    Path("~$a.xlsx").unlink()
    assert np.array_equal(fills(writer.close().path), frames[:1])


def test_a_matplotlib_animation_is_saved_unless_it_fails(fills):
    from matplotlib.animation import FuncAnimation
    from matplotlib.figure import Figure

    def save(colours, name, writer):
        figure = Figure((0.3, 0.2), dpi=20)
        axes = figure.add_axes((-1, -1, 3, 3))
        FuncAnimation(figure, axes.set_facecolor, colours, lambda: None).save(name, writer, dpi=20)

    save(["red", "blue"], "a.xlsx", sheetcast.MatplotlibWriter(fps=2))
    assert fills("a.xlsx").tolist() == [[[colour] * 6] * 4 for colour in (RED, BLUE)]
    with pytest.raises(ValueError, match="nonsense"):
        save(["red", "nonsense"], "b.xlsx", "sheetcast")
    assert os.listdir() == ["a.xlsx"]
