//! A program that uses every public item of the release, with its types written out.

use std::collections::{BTreeSet, HashSet};
use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};

use sheetcast::{Fault, Film, Frame, Input, Job, Palette, Problem, Rgb, Scene, Size};

use crate::support::*;

/// Implements only what the release asked for.
#[derive(Clone)]
struct Dot(usize);

impl Scene for Dot {
    fn palette(&self) -> Palette {
        Palette::new([Rgb(0, 0, 0), Rgb(255, 0, 0)]).unwrap()
    }

    fn step(&mut self, input: Input) {
        let Input { forward, strafe, turn, operate, fire, .. } = input;
        let fields: (f64, f64, f64, bool, bool) = (forward, strafe, turn, operate, fire);
        assert_eq!(fields, (0.0, 0.0, 0.0, false, false));
        self.0 += 1;
    }

    fn draw(&self, frame: &mut Frame) {
        frame.fill(1u8);
        frame.set(self.0, 0usize, 2u8);
    }
}

#[test]
fn the_types_keep_their_traits() {
    fn is_value<T: Clone + Debug + PartialEq + Send + Sync + 'static>() {}
    fn is_small_value<T: Copy + Debug + Default + PartialEq + Send + Sync + 'static>() {}
    fn is_eq<T: Eq>() {}
    fn is_error<T: Clone + Display + std::error::Error + Send + Sync + 'static>() {}
    fn is_shared<T: Clone + Send + Sync + 'static>() {}
    fn is_sent<T: Send + 'static>() {}
    is_value::<Frame>();
    is_value::<Palette>();
    is_value::<Fault>();
    is_small_value::<Size>();
    is_small_value::<Rgb>();
    is_small_value::<Input>();
    is_eq::<(Frame, Size, Rgb, Fault)>();
    is_error::<Problem>();
    is_shared::<Job>();
    is_sent::<Film>();
    let _: fn() -> std::process::ExitCode = sheetcast::cli::main;

    assert_eq!(HashSet::from([Rgb::default(), Rgb(0, 0, 0)]).len(), 1);
    assert_eq!(BTreeSet::from([Rgb(2, 0, 0), Rgb(1, 9, 9)]).first(), Some(&Rgb(1, 9, 9)));
    let mut input = Input::default();
    input.fire = true;
    assert_ne!(input, Input::default());
}

#[test]
fn sizes_frames_and_palettes() -> Result<(), Problem> {
    let size: Size = Size::new(3usize, 2usize)?;
    assert_eq!((size.width(), size.height(), size.to_string()), (3usize, 2usize, "3x2".into()));
    assert_eq!(Size::default(), Size::new(96, 64)?);

    let mut frame: Frame = Frame::new(size);
    frame.set(1, 1, 56);
    frame.set(2, 1, 57);
    frame.set(9, 9, 1);
    let pixels: &[u8] = frame.pixels();
    assert_eq!((frame.width(), frame.height(), pixels), (3usize, 2usize, &[0, 0, 0, 0, 56, 0][..]));

    let palette: Palette = Palette::new(vec![Rgb(0, 0, 0), Rgb(250, 10, 10)])?;
    let colours: &[Rgb] = palette.colours();
    let Rgb(red, green, blue) = colours[1];
    assert_eq!((red, green, blue, colours[1].to_string()), (250u8, 10u8, 10u8, "#FA0A0A".into()));
    assert_eq!([palette.colour(0u8), palette.colour(1), palette.colour(3)], [None, Some(Rgb(0, 0, 0)), None]);
    assert_eq!(palette.nearest(Rgb(200, 0, 0)), 2u8);
    for stock in [Palette::dungeon(), Palette::nes(), Palette::excel()] {
        assert_eq!(stock.colours().len(), 56);
    }
    assert_eq!(Palette::excel().colour(3), Some(Rgb(255, 0, 0)));
    Ok(())
}

#[test]
fn a_scene_of_ones_own_is_filmed() -> Result<(), Problem> {
    let folder = Folder::with_stored_files();
    let size = Size::new(3, 1)?;
    let film: Film = Film::sequence(Dot(0), size, 3u32);
    let palette: &Palette = film.palette();
    assert_eq!((film.size(), palette), (size, &Dot(0).palette()));
    let frames = std::thread::spawn({
        let frames = film.frames();
        move || frames.collect::<Vec<Frame>>()
    });
    let frames = frames.join().unwrap();
    assert_eq!(frames.iter().map(Frame::pixels).collect::<Vec<_>>(), [[2, 1, 1], [1, 2, 1], [1, 1, 2]]);

    let () = Film::still(Dot(1), size).save(folder.path("dot.xlsx"))?;
    let () = Film::sequence(Dot(0), size, 2).save_into(folder.path("dot.xlsx").as_path())?;
    let book: calamine::Xlsx<_> = calamine::open_workbook(folder.path("dot.xlsx")).unwrap();
    assert_eq!(calamine::Reader::sheet_names(&book), ["RENDER", "Frame 1", "Frame 2"]);
    Ok(())
}

#[test]
fn each_kind_of_job_is_done() -> Result<(), Problem> {
    let folder = Folder::with_stored_files();
    let room: PathBuf = folder.path("room.txt");
    let jobs: [Job; 6] = [
        Job::render(&room).set("size", "8x6")?.set("hud", true)?,
        Job::export(room.to_str().unwrap()).set("frames", 2)?.set("size", Size::new(8, 6)?)?,
        Job::life(folder.path("glider.rle")).set("n", 2)?,
        Job::compile(Path::new(&room)).set("size", String::from("4x4"))?,
        Job::import(folder.path("box.obj")),
        Job::starter("grid"),
    ];
    for (index, job) in jobs.iter().enumerate() {
        let path = folder.path(&format!("{index}.xlsx"));
        let _notes: Vec<String> = job.save(&path)?;
        assert!(path.exists());
    }
    let film: Film = jobs[2].film()?;
    assert_eq!(film.frames().count(), 3);
    let notes: Vec<String> = Job::render(folder.path("semicolons.csv")).save_into(folder.path("5.xlsx"))?;
    assert!(!notes.is_empty());
    Ok(())
}

#[test]
fn a_problem_has_a_kind_a_place_and_a_remedy() {
    let folder = Folder::with_stored_files();
    let problem: Problem = Job::starter("grid").save(folder.path("grid.xlsx")).unwrap_err();
    let (cause, help): (&str, &str) = (problem.cause(), problem.help());
    assert!(!cause.is_empty() && problem.to_string().contains(help));

    let in_wall = Job::render(folder.path("painted.xlsx")).set("pos", "0.5,0.5").unwrap().film().err().unwrap();
    let place: (Option<&str>, Option<&str>) = (in_wall.sheet(), in_wall.cell());
    assert_eq!(place, (Some("MAP"), Some("A1")));

    let missing = Job::render(folder.path("missing.xlsx")).film().err().unwrap();
    let faults: [Fault; 4] = [problem.fault(), in_wall.fault(), missing.fault(), Size::new(0, 0).unwrap_err().fault()];
    assert_eq!(faults, [Fault::Refused, Fault::Content, Fault::Unreadable, Fault::Call]);
    let others = [Fault::Damaged, Fault::Password, Fault::Ambiguous, Fault::Limit, Fault::Busy, Fault::Unwritable];
    assert!(others.iter().all(|other| !faults.contains(other)));
}
