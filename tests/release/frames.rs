//! Stored files give the frames that they gave.

use image::{Rgba, RgbaImage, imageops};
use sheetcast::{Job, Rgb};

use crate::support::*;

/// Saves the golden frame, the cells that differ and the new frame side by side, and says where.
fn save_strip(name: &str, golden: &RgbaImage, drawn: &RgbaImage) -> String {
    let (width, height) = (golden.width().max(drawn.width()), golden.height().max(drawn.height()));
    let difference = RgbaImage::from_fn(width, height, |x, y| {
        let is_same = golden.get_pixel_checked(x, y) == drawn.get_pixel_checked(x, y);
        Rgba(if is_same { [0, 0, 0, 255] } else { [255, 0, 255, 255] })
    });
    let mut strip = RgbaImage::new(3 * width, height);
    for (index, image) in (0..).zip([golden, &difference, drawn]) {
        imageops::replace(&mut strip, image, index * i64::from(width), 0);
    }
    let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
    strip.save(&path).unwrap();
    path
}

/// A transparent pixel has no colour, whatever the file stores for it.
fn open(path: std::path::PathBuf) -> RgbaImage {
    let mut image = image::open(path).unwrap().into_rgba8();
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] == 0) {
        *pixel = Rgba([0; 4]);
    }
    image
}

#[test]
fn each_feature_draws_its_golden_frame() {
    let folder = Folder::with_stored_files();
    let mut strips = vec![];
    for row in table("golden.tsv") {
        let (name, line) = (&row[0], &row[1]);
        folder.ok(&format!("{line} --scale 1 -o drawn.png"));
        let corrected = frozen(&format!("corrected/{name}.png"));
        let golden = open(if corrected.exists() { corrected } else { frozen(&format!("golden/{name}.png")) });
        let drawn = open(folder.path("drawn.png"));
        if golden != drawn {
            strips.push(save_strip(name, &golden, &drawn));
        }
    }
    assert!(strips.is_empty(), "these show the golden frame, the difference and the new frame: {strips:#?}");
}

#[test]
fn workbooks_and_recordings_give_the_sequences_that_they_gave() {
    let stored = frozen("stored");
    let mut count = 0;
    for line in std::fs::read_to_string(frozen("sequences.txt")).unwrap().lines() {
        let [input, setting, wanted] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (name, value) = setting.split_once('=').unwrap();
        let value = value.replace('@', &format!("@{}/", stored.display()));
        let film = Job::export(stored.join(input)).set("frames", 12).unwrap().set(name, value).unwrap().film().unwrap();
        let palette = film.palette().clone();
        let mut crc = crc32fast::Hasher::new();
        for frame in film.frames() {
            for &number in frame.pixels() {
                crc.update(&palette.colour(number).map_or([0xFF; 4], |Rgb(red, green, blue)| [blue, green, red, 0]));
            }
        }
        assert_eq!(format!("{:08x}", crc.finalize()), wanted, "{line}");
        count += 1;
    }
    assert_eq!(count, 6);
}
