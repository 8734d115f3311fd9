//! Pictures in, and pictures out.

use std::collections::BTreeSet;

use image::{ImageEncoder, Rgba, RgbaImage};
use sheetcast::Job;

use crate::outputs::gif_frames;
use crate::support::*;

#[test]
fn a_picture_of_56_colours_goes_to_cells_and_back_unchanged() {
    let folder = Folder::new();
    // White is a colour, and the transparent margin is part of the picture.
    let colour =
        |x: u32, y: u32| if x == 0 || y == 19 { [0; 4] } else { [255 - ((x * 7 + y) % 56) as u8, 255, 255, 255] };
    RgbaImage::from_fn(33, 20, |x, y| Rgba(colour(x, y))).save(folder.path("in.png")).unwrap();
    assert!(!folder.ok("render in.png -o cells.xlsx").contains("reduced"));
    assert_eq!(folder.render("cells.xlsx --as picture"), folder.image("in.png"));
    assert_eq!(folder.faults("cells.xlsx").unwrap_or_default(), [""; 0]);
}

#[test]
fn a_large_picture_shrinks_in_proportion_and_dither_keeps_its_tone() {
    let folder = Folder::new();
    RgbaImage::from_fn(1000, 500, |x, _| Rgba([(x / 4) as u8, (x / 4) as u8, (x / 4) as u8, 255]))
        .save(folder.path("in.png"))
        .unwrap();
    assert!(folder.ok("render in.png").contains("320x160"));
    folder.write("two.hex", "000000\nffffff\n");
    let white_share = |flags: &str| {
        heights(&folder.render(&format!("in.png --palette two.hex {flags}")))[190..200].iter().sum::<usize>() / 16
    };
    assert!(white_share("") == 100 && (60..90).contains(&white_share("--dither")), "{}", white_share("--dither"));
}

#[test]
fn a_photograph_is_turned_as_its_tag_says() {
    let (folder, mut jpeg) = (Folder::new(), vec![]);
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
    encoder.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".to_vec()).unwrap();
    encoder
        .encode_image(&image::GrayImage::from_fn(32, 16, |x, _| image::Luma([if x < 16 { 255 } else { 0 }])))
        .unwrap();
    folder.write("photo.jpg", &jpeg);
    let image = folder.render("photo.jpg");
    assert_eq!((image.len(), image[2][8], image[30][8]), (32, WHITE, Some(0)));
    folder.write("cut.jpg", &jpeg[..jpeg.len() - 6]);
    folder.fails("render cut.jpg", 1, &["cut short"]);
}

#[test]
fn an_animation_keeps_its_timing_and_a_folder_its_order() {
    let (folder, mut gif) = (Folder::new(), vec![]);
    let image = |shade: u8| RgbaImage::from_pixel(2, 2, Rgba([shade, 0, 0, 255]));
    let frames = [(10, 30), (20, 500), (30, 70)].map(|(shade, delay)| {
        image::Frame::from_parts(image(shade), 0, 0, image::Delay::from_numer_denom_ms(delay, 1))
    });
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    folder.write("in.gif", gif);
    folder.ok("export in.gif --scale 1 -o out.gif");
    assert_eq!(gif_frames(&folder, "out.gif"), gif_frames(&folder, "in.gif"));
    assert!(folder.ok("in.gif").contains("in-export.xlsx: 3 frames"));
    std::fs::create_dir(folder.path("clip")).unwrap();
    [(10, "a2"), (20, "a9"), (30, "a10")]
        .into_iter()
        .for_each(|(shade, name)| image(shade).save(folder.path(&format!("clip/{name}.png"))).unwrap());
    assert_eq!(folder.frames(Job::export, "clip", ""), folder.frames(Job::export, "in.gif", ""));
}

#[test]
fn a_damaged_or_huge_picture_is_refused() {
    let folder = Folder::new();
    folder.render("room.txt");
    let mut png = folder.read("rendered.png");
    folder.write("cut.png", &png[..png.len() / 2]);
    folder.fails("render cut.png", 1, &["damaged"]);
    png[16..24].copy_from_slice(&[0, 0, 0x80, 0, 0, 0, 0x80, 0]);
    let crc = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&crc.to_be_bytes());
    folder.write("huge.png", png);
    folder.fails("render huge.png", 1, &["32768x32768", "limit"]);
}

#[test]
fn one_side_keeps_the_proportions_and_a_squashed_picture_gets_a_note() {
    let folder = Folder::new();
    crate::mystery::photo(200, 100).save(folder.path("in.png")).unwrap();
    folder.book("art.xlsx", &[("Art", "@FF0000,@00FF00,@0000FF\n@00FF00,@0000FF,@FF0000")]);
    for (line, size, is_squashed) in [
        ("in.png --size 40", "40x20", false),
        ("in.png --size x30", "60x30", false),
        ("in.png --size 41x20", "41x20", false),
        ("in.png --size 40x30", "40x30", true),
        ("room.txt --size 48", "48x32", false),
        ("art.xlsx --as picture --size x4", "6x4", false),
    ] {
        let said = folder.ok(&format!("render {line} -o out.png"));
        assert!(
            said.contains(&format!("frame of {size}")) && said.contains("squashes") == is_squashed,
            "{line}: {said}"
        );
    }
    folder.fails("render in.png --size x0", 2, &["--size"]);
}

#[test]
fn enlarged_pixel_art_is_told_its_true_size() {
    let folder = Folder::new();
    let art = folder.render("room.txt --size 20x12");
    folder.ok("render room.txt --size 20x12 --scale 9 -o big.png");
    assert!(folder.ok("render big.png").contains("true size is 20x12"));
    assert!(!folder.ok("render big.png --size 20x12").contains("true size"));
    assert_eq!(folder.render("big.png --size 20x12"), art);
}

#[test]
fn the_best_few_colours_are_those_that_the_picture_is_made_of() {
    let folder = Folder::new();
    let bands = [[250, 0, 0], [0, 0, 250], [250, 250, 250]];
    let speckled = |x: u32, y: u32| image::Rgb(bands[x as usize / 10].map(|channel: u8| channel + (y % 5) as u8));
    image::RgbImage::from_fn(30, 10, speckled).save(folder.path("in.png")).unwrap();
    let colours = |flags: &str| {
        folder.render(&format!("in.png {flags}")).concat().into_iter().flatten().collect::<BTreeSet<u32>>()
    };
    assert_eq!(colours("--colours 3"), [0x0202FC, 0xFC0202, 0xFCFCFC].into());
    assert_eq!(colours("--colors 3 --palette excel"), [0x0000FF, 0xFF0000, 0xFFFFFF].into());
    assert_eq!(colours("--colours 20").len(), 15);
    assert_eq!(folder.render("room.txt --colours 4").concat().into_iter().collect::<BTreeSet<_>>().len(), 4);
    folder.fails("render in.png --colours 57", 2, &["56"]);
}

#[test]
fn soft_transparency_is_blended_onto_the_background() {
    let folder = Folder::new();
    RgbaImage::from_fn(3, 1, |x, _| Rgba([0, 0, 200, [0, 51, 255][x as usize]])).save(folder.path("in.png")).unwrap();
    assert_eq!(folder.render("in.png"), [[None, None, Some(0x0000C8)]]);
    assert_eq!(folder.render("in.png --background #FFFFFF"), [[WHITE, Some(0xCCCCF4), Some(0x0000C8)]]);
    // A stored sheet may have these names for its own ends.
    folder.book("map.xlsx", &[("MAP", &csv(ROOM)), ("CONFIG", "background,forest\ncolours,2\nnumbers,yes")]);
    assert_eq!(folder.render("map.xlsx"), folder.render("room.txt"));
}
