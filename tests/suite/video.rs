//! Video in and out, and pipes of frames.

use std::io::Write;
use std::process::Stdio;

use image::{ImageFormat, Rgb, RgbImage};
use proptest::prelude::*;
use sheetcast::Job;

use crate::outputs::gif_frames;
use crate::support::*;

/// Frames of one grey each, which rises by 2 from 10.
fn grey_y4m(header: &str, pixels: usize, frames: u8) -> Vec<u8> {
    let frame = |index: u8| [&b"FRAME\n"[..], &vec![10 + 2 * index; pixels]].concat();
    [format!("YUV4MPEG2 {header} Cmono XCOLORRANGE=FULL\n").into_bytes(), (0..frames).flat_map(frame).collect()]
        .concat()
}

fn piped(folder: &Folder, line: &str, input: &[u8]) -> std::process::Output {
    let mut command = folder.command(line);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// The blue of each frame's first cell, and the length of the whole.
fn blues_and_length(folder: &Folder) -> (Vec<u32>, u32) {
    let frames = gif_frames(folder, "out.gif");
    (frames.iter().map(|frame| frame.0[0][0].unwrap() & 0xFF).collect(), frames.iter().map(|frame| frame.1).sum())
}

pub fn ffmpeg(folder: &Folder, line: &str) -> Vec<u8> {
    let output = folder.program("ffmpeg", &format!("-nostdin -v error -y {line}")).output().unwrap();
    assert!(output.status.success(), "{}", printed(&output));
    output.stdout
}

#[test]
fn a_y4m_drops_frames_and_keeps_its_length() {
    let folder = Folder::new();
    let video = grey_y4m("W160 H120 F30:1", 160 * 120, 30);
    for (flags, step) in [("", 3), ("--fps 5", 6), ("--fps 60", 1)] {
        let said = printed(&piped(&folder, &format!("export - {flags} --scale 1 -o out.gif"), &video));
        assert!(said.contains("of 80x60") && !said.contains("slowly"), "{said}");
        assert_eq!(blues_and_length(&folder), ((10..70).step_by(2 * step).collect(), 1000));
    }
    folder.write("wide.y4m", grey_y4m("W40 H30 F25:1 A4:3", 1200, 1));
    assert!(folder.ok("render wide.y4m --size 32").contains("32x18"));
    folder.write("cut.y4m", &video[..video.len() - 1]);
    folder.fails("export cut.y4m", 1, &["damaged", "frame 30"]);
}

#[test]
fn a_y4m_has_the_colours_that_ffmpeg_gives_it() {
    let folder = Folder::new();
    let colours = [[200, 30, 40], [20, 180, 60], [30, 60, 220], [240, 240, 240]];
    RgbImage::from_fn(62, 15, |x, _| Rgb(colours[x as usize / 16])).save(folder.path("in.png")).unwrap();
    for format in
        ["yuv420p", "yuv422p", "yuv444p", "yuvj420p", "yuv420p10le"].into_iter().filter(|_| has_program("ffmpeg"))
    {
        ffmpeg(&folder, &format!("-i in.png -pix_fmt {format} -strict -1 in.y4m"));
        let row = &folder.render("in.y4m")[7];
        for (index, wanted) in colours.iter().enumerate() {
            let [_, got @ ..] = row[16 * index + 8].unwrap().to_be_bytes();
            assert!(got.iter().zip(wanted).all(|(a, b)| a.abs_diff(*b) <= 3), "{format}: {got:?} for {wanted:?}");
        }
    }
}

#[test]
fn a_video_is_read_through_ffmpeg_under_any_name_and_from_a_pipe() {
    let folder = Folder::new();
    if !has_program("ffmpeg") {
        return;
    }
    folder.write("grey.y4m", grey_y4m("W160 H90 F20:1", 160 * 90, 20));
    ffmpeg(&folder, "-i grey.y4m -c:v png -pix_fmt rgb24 grey.mov");
    folder.write("-odd: name", folder.read("grey.mov"));
    let all: Vec<u32> = (10..50).step_by(2).collect();
    for input in ["grey.mov", "'./-odd: name'", "-"] {
        let line = format!("export {input} --fps 50 --scale 1 -o out.gif");
        let said =
            if input == "-" { printed(&piped(&folder, &line, &folder.read("grey.mov"))) } else { folder.ok(&line) };
        assert!(said.contains("20 frames of 80x45") && !said.contains("damaged"), "{said}");
        assert_eq!(blues_and_length(&folder), (all.clone(), 1000));
    }
    assert!(folder.ok("grey.mov --size x9 --scale 1 -o out.gif").contains("10 frames of 16x9"));
    assert_eq!(blues_and_length(&folder), (all.into_iter().step_by(2).collect(), 1000));
    folder.ok("export grey.mov --frames 4 --scale 1 -o out.gif");
    assert_eq!(blues_and_length(&folder), (vec![10, 22, 34, 46], 1000));
    assert!(folder.ok("render grey.mov --size 20x20").contains("squashes"));
    folder.write("cut.mov", &folder.read("grey.mov")[..500]);
    folder.fails("export cut.mov", 1, &["cut.mov", "damaged"]);
}

#[test]
fn an_mp4_shows_the_frames_for_as_long_as_a_gif() {
    let folder = Folder::new();
    if !has_program("ffmpeg") {
        return;
    }
    folder.ok("export room.txt --spin --frames 6 --fps 4 --size 15x9 --scale 3 -o out.mp4");
    // An odd side gains a line.
    let decoded = ffmpeg(&folder, "-i out.mp4 -vf fps=4 -f rawvideo -pix_fmt gray -");
    assert_eq!(decoded.len(), 6 * 46 * 28);
    for (got, wanted) in
        decoded.chunks(46 * 28).zip(folder.frames(Job::export, "room.txt", "spin=yes frames=6 size=15x9"))
    {
        let error = |(x, y): (usize, usize)| {
            let [_, red, green, blue] = wanted[y][x].unwrap().to_be_bytes().map(f64::from);
            (f64::from(got[(3 * y + 1) * 46 + 3 * x + 1]) - (0.2126 * red + 0.7152 * green + 0.0722 * blue)).abs()
        };
        let mean = (0..135).map(|cell| error((cell % 15, cell / 15))).sum::<f64>() / 135.0;
        assert!(mean < 4.0, "{mean}");
    }
    folder.write("in.png", apng(&[40, 500, 60]));
    folder.ok("export in.png --scale 2 -o out.mp4");
    assert_eq!(ffmpeg(&folder, "-i out.mp4 -vf fps=50 -f rawvideo -pix_fmt gray -").len(), 30 * 16);
}

#[test]
fn without_ffmpeg_the_message_says_what_to_install() {
    let folder = Folder::new();
    folder.write("clip.mp4", b"\0\0\0\x18ftypmp42");
    for line in ["export clip.mp4", "export room.txt --spin -o out.mp4"] {
        let output = folder.command(line).env("PATH", folder.path("")).output().unwrap();
        assert!(
            output.status.code() == Some(1) && printed(&output).contains("winget install ffmpeg"),
            "{}",
            printed(&output)
        );
    }
    assert_eq!(folder.files(), ["clip.mp4", "room.txt"]);
}

/// Frames of 2×2, whose blue is 1, 2, 3 and so on.
pub fn apng(delays_ms: &[u16]) -> Vec<u8> {
    let mut bytes = vec![];
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_animated(delays_ms.len() as u32, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (blue, &delay_ms) in (1..).zip(delays_ms) {
        writer.set_frame_delay(delay_ms, 1000).unwrap();
        writer.write_image_data(&[0, 0, blue].repeat(4)).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

#[test]
fn an_apng_and_a_webp_keep_their_timing_unless_told_a_rate() {
    let folder = Folder::new();
    folder.write("in.png", apng(&[40, 500, 60]));
    let mut inputs = vec!["in.png"];
    let probe = folder.program("python3", "-c 'import PIL'").output();
    if has("Pillow", probe.is_ok_and(|output| output.status.success())) {
        let script = r#"from PIL import Image; Image.open("in.png").save("in.webp", save_all=True, lossless=True, duration=[40, 500, 60])"#;
        assert!(folder.program("python3", "-c").arg(script).status().unwrap().success());
        inputs.push("in.webp");
    }
    for input in inputs {
        for (flags, length) in [("", 600), ("--fps 2", 1500)] {
            folder.ok(&format!("export {input} {flags} --scale 1 -o out.gif"));
            assert_eq!(blues_and_length(&folder), (vec![1, 2, 3], length), "{input}");
        }
    }
}

#[test]
fn a_plain_pnm_is_a_picture_and_a_map_that_starts_alike_is_a_map() {
    let folder = Folder::new();
    folder.write("two", "P1\n# a comment\n2 2\n1 0\n0 1\n\nP2 2 2 9\n9 9 0 0\n");
    assert_eq!(
        folder.frames(Job::export, "two", ""),
        [[[Some(0), WHITE], [WHITE, Some(0)]], [[WHITE; 2], [Some(0); 2]]]
    );
    folder.write("map.txt", "P1 1 1 1\n1 0 0 1\n1 0 0 1\n1 1 1 1\n");
    assert_eq!(folder.check("map.txt")["kind"], "grid");
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn pictures_end_to_end_are_frames_and_a_cut_one_is_an_error(
        (width, height, count) in (1..70u32, 1..50u32, 1..5u8),
        format in prop::sample::select(vec![ImageFormat::Png, ImageFormat::Pnm]),
    ) {
        let folder = Folder::new();
        let image = |index: u8| RgbImage::from_fn(width, height, |x, y| Rgb([index, (x * y % 5) as u8, 10]));
        let encoded = |index: u8| {
            let mut bytes = std::io::Cursor::new(vec![]);
            image(index).write_to(&mut bytes, format).unwrap();
            bytes.into_inner()
        };
        let pipe: Vec<u8> = (0..count).flat_map(encoded).collect();
        prop_assert!(piped(&folder, "export - --scale 1 -o out.gif", &pipe).status.success());
        let frames: Vec<Image> = gif_frames(&folder, "out.gif").into_iter().map(|frame| frame.0).collect();
        prop_assert_eq!(frames, (0..count).map(|index| of_rgba(&image::DynamicImage::from(image(index)).into())).collect::<Vec<_>>());
        folder.write("cut", [&pipe[..], &encoded(9)[..45]].concat());
        folder.fails("export cut", 1, &["cut"]);
    }
}
