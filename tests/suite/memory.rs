//! The library with no disk: frames and inputs from memory, and results to any `Write`.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use image::AnimationDecoder;
use proptest::prelude::*;
use sheetcast::{Fault, Frame, Framebuffer, Job, Palette, Rgb, Size};

use crate::support::*;

fn size() -> Size {
    Size::new(5, 3).unwrap()
}

fn numbers(index: usize) -> Vec<u8> {
    (0..15).map(|cell| ((cell * 3 + index) % 56 + 1) as u8).collect()
}

fn frame(index: usize) -> Frame {
    Frame::from_numbers(size(), numbers(index)).unwrap()
}

fn framebuffer() -> Framebuffer {
    Framebuffer::new(size(), Palette::dungeon())
}

fn pushed(framebuffer: Framebuffer, format: &str, count: usize) -> Result<Vec<u8>, sheetcast::Problem> {
    let mut bytes = vec![];
    let mut writer = framebuffer.writer(&mut bytes, format)?;
    (0..count).try_for_each(|index| writer.push(&frame(index)))?;
    writer.finish()?;
    Ok(bytes)
}

/// The picture that frame `index` should be, by way of another crate's PNG.
fn expected(folder: &Folder, index: usize) -> Image {
    let colour = |&number: &u8| Palette::dungeon().colours()[usize::from(number) - 1];
    let bytes = numbers(index).iter().map(colour).flat_map(|Rgb(r, g, b)| [r, g, b]).collect();
    image::RgbImage::from_raw(5, 3, bytes).unwrap().save(folder.path("expected.png")).unwrap();
    folder.image("expected.png")
}

#[test]
fn pushed_frames_are_the_sheets_that_were_named() {
    let folder = Folder::new();
    // More than one batch, and a name with all that XML and formulas must escape.
    let named = framebuffer().sheet_names(|number| format!("Bo's <{number}> & \"co\""));
    folder.write("a.xlsx", pushed(named.clone(), "xlsx", 520).unwrap());
    let names = folder.sheet_names("a.xlsx");
    assert_eq!((names.len(), &*names[519]), (520, "Bo's <520> & \"co\""));
    folder.write("few.xlsx", pushed(named, "xlsx", 3).unwrap());
    assert_eq!(folder.fills("few.xlsx", &names[2], (5, 3)), expected(&folder, 2));
    assert_eq!(folder.validator_errors("few.xlsx").unwrap_or_default(), [""; 0]);
    // They are known as ours.
    folder.ok("render room.txt -o few.xlsx");
}

#[test]
fn an_iterator_gives_the_bytes_that_pushing_does() {
    for (format, count, is_flipbook) in
        [("xlsx", 1030, false), ("xlsx", 513, true), ("gif", 600, false), ("png", 1, false)]
    {
        let framebuffer = framebuffer().flipbook(is_flipbook).scale(2).unwrap();
        let mut bytes = vec![];
        framebuffer.clone().film((0..count).map(frame)).write_to(&mut bytes, format).unwrap();
        assert!(bytes == pushed(framebuffer, format, count).unwrap(), "{format}");
    }
}

#[test]
fn timing_and_a_flipbook_can_be_chosen() {
    let folder = Folder::new();
    let gif = pushed(framebuffer().fps(25.0).unwrap().scale(1).unwrap(), "gif", 3).unwrap();
    let frames = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(gif)).unwrap().into_frames();
    let frames = frames.collect_frames().unwrap();
    assert_eq!(frames.len(), 3);
    for (index, frame) in frames.iter().enumerate() {
        assert_eq!((frame.delay().numer_denom_ms(), of_rgba(frame.buffer())), ((40, 1), expected(&folder, index)));
    }
    folder.write("a.xlsx", pushed(framebuffer().flipbook(true), "xlsx", 3).unwrap());
    assert_eq!(folder.sheet_names("a.xlsx")[0], "Flipbook");
}

#[test]
fn frames_stream_with_only_a_few_in_hand() {
    /// A full disk, which notes how many frames had been made when it was first written to.
    struct Watch(Arc<AtomicUsize>, usize);
    impl std::io::Write for Watch {
        fn write(&mut self, _: &[u8]) -> std::io::Result<usize> {
            self.1 = self.0.load(Ordering::SeqCst);
            Err(std::io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let made = Arc::new(AtomicUsize::new(0));
    let mut out = Watch(made.clone(), 0);
    let endless = std::iter::repeat_with(move || frame(made.fetch_add(1, Ordering::SeqCst)));
    assert_eq!(framebuffer().film(endless).write_to(&mut out, "gif").unwrap_err().fault(), Fault::Unwritable);
    let cores = std::thread::available_parallelism().unwrap().get();
    assert!((1..=200 * cores).contains(&out.1), "{}", out.1);
}

#[test]
fn frames_go_into_a_workbook_in_memory_and_its_sheets_stay() {
    let folder = Folder::new();
    folder.book("book.xlsx", &[("Mine", "1,2"), ("Frame 2", ""), ("Frame 3", "my work")]);
    let mut result = vec![];
    let mut writer = framebuffer().writer_into(folder.read("book.xlsx"), &mut result).unwrap();
    (0..2).for_each(|index| writer.push(&frame(index)).unwrap());
    writer.finish().unwrap();
    folder.write("result.xlsx", result);
    assert_eq!(folder.sheet_names("result.xlsx"), ["Mine", "Frame 1", "Frame 2", "Frame 3"]);
    assert_eq!(folder.fills("result.xlsx", "Frame 2", (5, 3)), expected(&folder, 1));
    let part = "xl/worksheets/sheet3.xml";
    assert_eq!(folder.parts("result.xlsx")[part], folder.parts("book.xlsx")[part]);

    let refused = framebuffer().film((0..3).map(frame)).write_into(folder.read("book.xlsx"), vec![]).unwrap_err();
    assert_eq!((refused.fault(), refused.sheet()), (Fault::Refused, Some("Frame 3")));
}

#[test]
fn a_file_appears_only_when_it_is_whole() {
    let folder = Folder::new();
    let before = folder.files();
    let mut writer = framebuffer().create(folder.path("a.xlsx")).unwrap();
    writer.push(&frame(0)).unwrap();
    drop(writer);
    assert!(framebuffer().film((0..2).map(frame)).save(folder.path("a.png")).is_err());
    assert_eq!(folder.files(), before);
    framebuffer().scale(1).unwrap().film((0..2).map(frame)).save(folder.path("{n}.png")).unwrap();
    assert_eq!(folder.image("0002.png"), expected(&folder, 1));
}

#[test]
fn a_wrong_frame_name_or_format_is_explained() {
    let other = || Frame::new(Size::new(3, 5).unwrap());
    let named = |name: &'static str| pushed(framebuffer().sheet_names(move |_| name.into()), "xlsx", 2).map(drop);
    let cases = [
        (Frame::from_numbers(size(), [1; 14]).map(drop), "15 cells, and 14"),
        (Frame::from_numbers(size(), [57; 15]).map(drop), "no colour 57"),
        (Frame::from_rgb(size(), &[], &Palette::nes()).map(drop), "15 cells, and 0"),
        (framebuffer().film([frame(0), other()]).write_to(vec![], "xlsx"), "frame 2 is 3x5"),
        (framebuffer().writer(vec![], "gif").unwrap().push(&other()), "is 3x5"),
        (framebuffer().film([]).write_to(vec![], "xlsx"), "no frames"),
        (pushed(framebuffer(), "xlsx", 0).map(drop), "no frames"),
        (pushed(framebuffer(), "png", 2).map(drop), "one frame"),
        (pushed(framebuffer(), "jpg", 1).map(drop), "no format"),
        (framebuffer().fps(f64::NAN).map(drop), "fps"),
        (framebuffer().scale(0).map(drop), "scale"),
        (named("Same"), "two sheets"),
        (named("a/b"), "cannot be called"),
        (named("history"), "cannot be called"),
        (named("a_x0041_"), "cannot be called"),
        (named(""), "cannot be called"),
    ];
    for (result, cause) in cases {
        let problem = result.unwrap_err();
        assert!(
            problem.fault() == Fault::Call && problem.cause().contains(cause) && !problem.to_string().starts_with(':'),
            "{cause}: {problem}"
        );
    }
}

#[test]
fn a_number_that_the_palette_lacks_is_transparent_in_every_format() {
    let folder = Folder::new();
    let size = Size::new(3, 1).unwrap();
    let framebuffer = Framebuffer::new(size, Palette::new([Rgb(255, 255, 255)]).unwrap()).scale(1).unwrap();
    for name in ["a.png", "a.gif", "a.xlsx"] {
        framebuffer.clone().film([Frame::from_numbers(size, [0, 1, 2]).unwrap()]).save(folder.path(name)).unwrap();
        let shown = if name == "a.xlsx" { folder.fills(name, "Frame 1", (3, 1)) } else { folder.image(name) };
        assert_eq!(shown, [[None, WHITE, None]], "{name}");
    }
}

#[test]
fn up_to_56_colours_come_back_exactly_from_a_fitted_palette() {
    proptest!(cases(64), |(colours in prop::collection::vec(any::<[u8; 3]>(), 56))| {
        let colours: Vec<Rgb> = colours.iter().map(|&[r, g, b]| Rgb(r, g, b)).collect();
        let palette = Palette::fitted(colours.iter().copied());
        let frame = Frame::from_rgb(Size::new(8, 7).unwrap(), &colours, &palette).unwrap();
        let back: Vec<Rgb> = frame.pixels().iter().map(|&number| palette.colour(number).unwrap()).collect();
        prop_assert_eq!(back, colours);
    });
}

#[test]
fn bytes_in_and_out_are_those_of_the_files() {
    let folder = Folder::new();
    folder.write("glider.rle", "x = 3, y = 3\nbo$2bo$3o!");
    folder.write("box.obj", crate::segments::BOX_MESH);
    folder.copy_in(&project("workbooks/tiles.xlsx"), "tiles.xlsx");
    type Start = fn(&'static str) -> Job;
    let jobs: [(Start, &str, &str, &str); 6] = [
        (Job::render, "render", "room.txt", "png"),
        (Job::export, "export", "room.txt", "xlsx"),
        (Job::life, "life", "glider.rle", "gif"),
        (Job::life, "life", "glider.rle", "rle"),
        (Job::compile, "compile", "tiles.xlsx", "xlsx"),
        (Job::import, "import", "box.obj", "xlsx"),
    ];
    for (start, command, input, format) in jobs {
        folder.ok(&format!("{command} {input} -o {command}.{format}"));
        let file = folder.read(&format!("{command}.{format}"));
        let mut bytes = vec![];
        start(input).with_file(input, folder.read(input)).write_to(&mut bytes, format).unwrap();
        assert!(bytes == file, "{command} {input}");
        let piped = folder.command(&format!("{command} {input} -o - --format {format}")).output().unwrap();
        assert!(piped.status.success() && piped.stdout == file, "{command} {input}");
    }
    let piped = folder.command("render room.txt --stats -o - --format PNG").output().unwrap();
    assert!(piped.stdout == folder.read("render.png"));
    assert!(folder.ok("render room.txt -o a.gif --format png").contains("--format has no effect"));
    folder.fails("export room.txt -o - --format png", 2, &["one frame"]);
    folder.fails("render room.txt -o - --format png --watch", 2, &["--watch"]);
}

#[test]
fn a_job_with_given_files_reads_those_and_never_the_disk() {
    let folder = Folder::new();
    let on_disk = folder.path("room.txt");
    let missing = Job::render(&on_disk).with_file("other.txt", ROOM).film().err().unwrap();
    assert_eq!(missing.fault(), Fault::Unreadable);

    let job = Job::render("maps/room.txt").with_file("maps/./room.txt", ROOM).with_file("run.txt", "right 90");
    let turned = job.set("moves", "@maps/../run.txt").unwrap().film().unwrap();
    assert!(turned.frames().eq(Job::render(on_disk).set("moves", "right 90").unwrap().film().unwrap().frames()));

    let png = |index| {
        let mut bytes = vec![];
        framebuffer().scale(1).unwrap().film([frame(index)]).write_to(&mut bytes, "png").unwrap();
        bytes
    };
    let pictures = Job::export("reel").with_file("reel/10.png", png(1)).with_file("reel/9.png", png(0));
    pictures.set("scale", 1).unwrap().save(folder.path("{n}.png")).unwrap();
    assert_eq!(folder.image("0002.png"), expected(&folder, 1));
}
