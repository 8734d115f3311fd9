//! Our own frames come back with their timing, and a flipbook plays by that timing.

use image::{Delay, Frame, Rgba, RgbaImage};

use crate::outputs::gif_frames;
use crate::support::*;

fn uneven_gif(folder: &Folder, delays_ms: [u32; 3]) {
    let image =
        |shade: u8| RgbaImage::from_fn(5, 3, |x, y| if x == 0 { Rgba([0; 4]) } else { Rgba([shade, y as u8, 9, 255]) });
    let frames = [10, 120, 230]
        .into_iter()
        .zip(delays_ms)
        .map(|(shade, ms)| Frame::from_parts(image(shade), 0, 0, Delay::from_numer_denom_ms(ms, 1)));
    let mut gif = vec![];
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    folder.write("in.gif", gif);
}

#[test]
fn sheets_and_flipbooks_give_the_gif_that_they_were_made_from() {
    let folder = Folder::new();
    uneven_gif(&folder, [30, 500, 70]);
    let assert_returns = |input: &str| {
        folder.ok(&format!("export {input} --scale 1 -o out.gif"));
        assert_eq!(gif_frames(&folder, "out.gif"), gif_frames(&folder, "in.gif"), "{input}");
    };
    for flags in ["", "--name Clip", "--flipbook"] {
        folder.ok(&format!("export in.gif {flags} -o book.xlsx"));
        assert_returns("book.xlsx");
        umya_spreadsheet::reader::xlsx::read(folder.path("book.xlsx")).unwrap();
        if folder.save_in_office("book.xlsx", "xlsx") {
            assert_returns("saved/book.xlsx");
        }
        folder.book("map.xlsx", &[("MAP", &csv(ROOM))]);
        folder.ok(&format!("export in.gif {flags} --into map.xlsx"));
        assert_returns("map.xlsx --as picture");
    }
}

#[test]
fn generations_come_back_as_pictures() {
    let folder = Folder::new();
    let run = format!("life '{}' -n 6 --every 2 --fps 8", project("workbooks/life.xlsx"));
    folder.ok(&format!("{run} -o wanted.gif"));
    for flags in ["", "--flipbook"] {
        folder.ok(&format!("{run} {flags} -o book.xlsx"));
        folder.ok("export book.xlsx --as picture -o out.gif");
        assert_eq!(gif_frames(&folder, "out.gif"), gif_frames(&folder, "wanted.gif"));
    }
}

#[test]
fn a_flipbook_of_release_1_has_its_rate_in_a_formula() {
    let folder = Folder::new();
    folder.copy_in(&project("tests/release/written/flipbook.xlsx"), "old.xlsx");
    folder.edit_parts("old.xlsx", |_, text| text.replace("*864000)", "*345600)"));
    folder.ok("export old.xlsx -o out.gif");
    folder.ok(&format!("export '{}' --fps 4 -o wanted.gif", project("tests/release/written/export.xlsx")));
    assert_eq!(gif_frames(&folder, "out.gif"), gif_frames(&folder, "wanted.gif"));
}

#[test]
fn a_flipbook_plays_from_the_time_in_start() {
    let folder = Folder::new();
    uneven_gif(&folder, [100_000, 500_000, 100_000]);
    folder.ok("export in.gif --flipbook -o book.xlsx");
    // Seconds ago: in each frame, round again, and not yet.
    for (seconds, frame) in [(5, 1), (300, 2), (650, 3), (720, 1), (-300, 1)] {
        let line = format!("book.xlsx --type Frame=2 --type 'Start==MOD(NOW()-{seconds}/86400;1)' --read Status");
        let Some((_, report)) = folder.on_screen(&line) else { return };
        assert_eq!(report["text"]["Status"], format!("Showing frame {frame}"), "{seconds}");
    }
}

#[test]
fn compiled_life_plays_too_and_both_have_a_spin_button() {
    let folder = Folder::new();
    folder.write("board.csv", "0,0,0,0\n0,1,1,0\n0,1,0,0\n0,0,0,0\n");
    folder.ok("compile board.csv -n 9 --fps 0.01 -o life.xlsx");
    folder.ok("life board.csv -n 9 --from 2 --every 3 --flipbook -o book.xlsx");
    for (name, limits) in [
        ("life.xlsx", "<x:Min>0</x:Min><x:Max>9</x:Max><x:Inc>1<"),
        ("book.xlsx", "<x:Min>2</x:Min><x:Max>8</x:Max><x:Inc>3<"),
    ] {
        let (_, drawing) = folder.parts(name).into_iter().find(|(part, _)| part.ends_with(".vml")).unwrap();
        let drawing = String::from_utf8(drawing).unwrap();
        assert!(["\"Spin\"", limits, "<x:FmlaLink>$B$3<"].iter().all(|part| drawing.contains(part)), "{drawing}");
        assert!(!drawing.contains("Macro"));
    }
    if let Some((picture, _)) = folder.on_screen("life.xlsx --type 'Start==NOW()-150/86400'") {
        assert_eq!(picture, folder.render("board.csv -n 1"));
    }
}
