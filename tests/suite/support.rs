//! Running the command in a folder of its own, and decoding what it writes.

mod judges;
pub mod likeness;

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use rust_xlsxwriter::{Format, Workbook, Worksheet};
use serde_json::Value;
use sheetcast::Job;

/// Rows of `0xRRGGBB`, or none where transparent.
pub type Image = Vec<Vec<Option<u32>>>;

/// The text of each cell that has a value, by row and column.
pub type Values = BTreeMap<(usize, usize), String>;

pub const WHITE: Option<u32> = Some(0xFFFFFF);
pub const ROOM: &str = "1111111\n1.....1\n1.P.2.1\n1.....1\n1..1..1\n1111111\n";

pub fn project(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).display().to_string()
}

pub fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(56);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Whether something from outside the project is here. If not, the test says that it is skipped; in CI it fails.
pub fn has(what: &str, is_here: bool) -> bool {
    assert!(is_here || std::env::var_os("CI").is_none(), "CI needs {what}");
    if !is_here {
        // Not eprintln, whose words the test runner shows only for a failure.
        let notice = format!("SKIPPED {}: it needs {what}\n", std::thread::current().name().unwrap_or("a test"));
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_here
}

pub fn has_program(name: &str) -> bool {
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    has(name, std::env::split_paths(&std::env::var_os("PATH").unwrap()).any(|folder| folder.join(&file).exists()))
}

pub fn shared(path: &str) -> Option<String> {
    Some(project(&format!("../shared/{path}"))).filter(|path| has("../shared", Path::new(path).exists()))
}

/// Words split at spaces, except inside single quotes.
pub fn words(line: &str) -> Vec<String> {
    let split = |(index, part): (usize, &str)| {
        if index % 2 == 1 { vec![part.to_owned()] } else { part.split_whitespace().map(String::from).collect() }
    };
    line.split('\'').enumerate().flat_map(split).collect()
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// It starts with `room.txt` in it.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("room.txt", ROOM);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn copy_in(&self, from: &str, name: &str) {
        self.write(name, std::fs::read(from).unwrap());
    }

    pub fn files(&self) -> Vec<String> {
        let mut names: Vec<String> = std::fs::read_dir(self.path(""))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn program(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words(line)).current_dir(self.path("")).env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }

    pub fn command(&self, line: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_sheetcast"), line)
    }

    /// Gives all that it printed.
    pub fn ok(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", printed(&output));
        printed(&output)
    }

    /// Asserts that the command fails with this status, says all of `parts` and a remedy, and changes no file.
    pub fn fails(&self, line: &str, status: i32, parts: &[&str]) {
        let snapshot =
            || self.files().into_iter().map(|name| (std::fs::read(self.path(&name)).ok(), name)).collect::<Vec<_>>();
        let (before, output) = (snapshot(), self.command(line).output().unwrap());
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{line}: {said}");
        assert!(parts.iter().chain(&["help"]).all(|part| said.contains(part)), "{line}: wanted {parts:?} in {said}");
        assert!(snapshot() == before, "{line} changed a file");
    }

    pub fn check(&self, line: &str) -> Value {
        serde_json::from_slice(&self.command(&format!("check --json {line}")).output().unwrap().stdout).unwrap()
    }

    /// What `check` says once it is given the flags of the first other reading that has the flag `wanted`.
    pub fn follow(&self, line: &str, wanted: &str) -> Value {
        let report = self.check(line);
        let mut offered = report["other_readings"].as_array().unwrap().iter().map(|other| &other["flags"]);
        let flags = offered.find(|flags| flags.as_array().unwrap().contains(&wanted.into()));
        let flags = flags.unwrap_or_else(|| panic!("{line}: no {wanted} in {report}")).as_array().unwrap();
        let mut command = self.command(&format!("check --json {line}"));
        command.args(flags.iter().map(|flag| flag.as_str().unwrap()));
        serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
    }

    /// What `render` draws for this input and these flags.
    pub fn render(&self, line: &str) -> Image {
        self.ok(&format!("render {line} --scale 1 -o rendered.png"));
        self.image("rendered.png")
    }

    pub fn image(&self, name: &str) -> Image {
        of_rgba(&image::open(self.path(name)).unwrap().into_rgba8())
    }

    /// The frames of a job, through the library. `flags` are like `size=8x8 look=flat`.
    pub fn frames(&self, job: fn(PathBuf) -> Job, input: &str, flags: &str) -> Vec<Image> {
        let job = words(flags)
            .iter()
            .map(|flag| flag.split_once('=').unwrap())
            .fold(job(self.path(input)), |job, (name, value)| job.set(name, value).unwrap());
        let film = job.film().unwrap();
        let palette = film.palette().clone();
        let colour = |&number: &u8| palette.colour(number).map(|c| u32::from_be_bytes([0, c.0, c.1, c.2]));
        film.frames()
            .map(|frame| frame.pixels().chunks(frame.width()).map(|row| row.iter().map(colour).collect()).collect())
            .collect()
    }

    pub fn frame(&self, input: &str, flags: &str) -> Image {
        self.frames(Job::render, input, flags).remove(0)
    }

    /// Writes a workbook whose sheets are given as CSV. A cell like `@FF0000` is a fill, and `1@FF0000` has both.
    pub fn book(&self, name: &str, sheets: &[(&str, &str)]) {
        self.book_with(name, |workbook| {
            sheets
                .iter()
                .for_each(|(name, rows)| fill_sheet(workbook.add_worksheet().set_name(*name).unwrap(), (0, 0), rows))
        });
    }

    pub fn book_with(&self, name: &str, build: impl FnOnce(&mut Workbook)) {
        let mut workbook = Workbook::new();
        build(&mut workbook);
        workbook.save(self.path(name)).unwrap();
    }

    pub fn parts(&self, name: &str) -> BTreeMap<String, Vec<u8>> {
        let mut zip = zip::ZipArchive::new(std::fs::File::open(self.path(name)).unwrap()).unwrap();
        let part = |index| {
            let (mut file, mut bytes) = (zip.by_index(index).unwrap(), vec![]);
            file.read_to_end(&mut bytes).unwrap();
            (file.name().unwrap().into_owned(), bytes)
        };
        (0..zip::ZipArchive::new(std::fs::File::open(self.path(name)).unwrap()).unwrap().len()).map(part).collect()
    }

    /// Rewrites the text of each part of a workbook.
    pub fn edit_parts(&self, name: &str, edit: impl Fn(&str, String) -> String) {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(vec![]));
        for (part, bytes) in self.parts(name) {
            zip.start_file(&part, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(
                &String::from_utf8(bytes)
                    .map_or_else(|binary| binary.into_bytes(), |text| edit(&part, text).into_bytes()),
            )
            .unwrap();
        }
        self.write(name, zip.finish().unwrap().into_inner());
    }

    /// Each sheet's name and its values by row and column, as calamine reads them.
    pub fn values(&self, name: &str) -> Vec<(String, Values)> {
        use calamine::Reader;
        let mut book: calamine::Xlsx<_> = calamine::open_workbook(self.path(name)).unwrap();
        let sheet = |name: String| {
            let range = book.worksheet_range(&name).unwrap_or_default();
            let (top, left) = range.start().unwrap_or_default();
            (
                name,
                range
                    .used_cells()
                    .map(|(row, col, value)| ((top as usize + row, left as usize + col), value.to_string()))
                    .collect(),
            )
        };
        calamine::open_workbook::<calamine::Xlsx<_>, _>(self.path(name))
            .unwrap()
            .sheet_names()
            .into_iter()
            .map(sheet)
            .collect()
    }

    pub fn sheet_names(&self, name: &str) -> Vec<String> {
        self.values(name).into_iter().map(|sheet| sheet.0).collect()
    }

    /// The fills of a sheet from B2, as umya-spreadsheet reads them.
    pub fn fills(&self, name: &str, sheet: &str, (width, height): (u32, u32)) -> Image {
        let book = umya_spreadsheet::reader::xlsx::read(self.path(name)).unwrap();
        let sheet = book.sheet_by_name(sheet).unwrap();
        let fill = |col, row| {
            Some(
                u32::from_str_radix(&sheet.cell((col, row))?.style().background_color()?.argb_str(), 16).ok()?
                    & 0xFFFFFF,
            )
        };
        (2..2 + height).map(|row| (2..2 + width).map(|col| fill(col, row)).collect()).collect()
    }
}

pub fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

pub fn of_rgba(image: &image::RgbaImage) -> Image {
    image
        .rows()
        .map(|row| {
            row.map(|&image::Rgba([r, g, b, alpha])| (alpha >= 128).then_some(u32::from_be_bytes([0, r, g, b])))
                .collect()
        })
        .collect()
}

pub fn fill_sheet(sheet: &mut Worksheet, (top, left): (u32, u16), rows: &str) {
    for (row, line) in (top..).zip(rows.lines()) {
        for (col, cell) in (left..).zip(line.split(',')).filter(|(_, cell)| !cell.is_empty()) {
            let (value, fill) = cell
                .split_once('@')
                .map_or((cell, Format::new()), |(value, fill)| (value, Format::new().set_background_color(fill)));
            match value.parse::<f64>() {
                Ok(number) if number.to_string() == value => sheet.write_with_format(row, col, number, &fill),
                _ => sheet.write_with_format(row, col, value, &fill),
            }
            .unwrap();
        }
    }
}

/// A drawing as CSV, with each character spelt by `cell`.
pub fn respelt(drawing: &str, separator: &str, cell: impl Fn(char) -> String) -> String {
    drawing.lines().map(|line| line.chars().map(&cell).collect::<Vec<_>>().join(separator) + "\n").collect()
}

pub fn csv(drawing: &str) -> String {
    respelt(drawing, ",", |c| c.to_string().replace('.', ""))
}

/// How many cells of each column are white, which in the classic look is the wall's height.
pub fn heights(image: &Image) -> Vec<usize> {
    (0..image[0].len()).map(|x| image.iter().filter(|row| row[x] == WHITE).count()).collect()
}

/// The column and row of each cell in which two images of one size differ.
pub fn differences(one: &Image, other: &Image) -> Vec<(usize, usize)> {
    assert_eq!((one.len(), one[0].len()), (other.len(), other[0].len()));
    (0..one.len())
        .flat_map(|y| (0..one[0].len()).map(move |x| (x, y)))
        .filter(|&(x, y)| one[y][x] != other[y][x])
        .collect()
}

/// Asserts that a report of `check` has no problem, and has these facts, given like `kind=grid walls=39`.
#[track_caller]
pub fn assert_reads(report: &Value, facts: &str) {
    assert!(report["problems"][0].is_null(), "{report}");
    for fact in words(facts) {
        let (name, wanted) = fact.split_once('=').unwrap();
        assert_eq!(report[name].to_string().trim_matches('"'), wanted, "{name} in {report}");
    }
}

#[track_caller]
pub fn assert_notes(report: &Value, part: &str) {
    assert!(report["notes"].to_string().contains(part), "wanted {part} in {report}");
}
