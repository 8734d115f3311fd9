//! What we write ourselves, beside the crates that could do it. Our side is the whole command; theirs is that part alone.

use std::io::Write;

use palette::color_difference::EuclideanDistance;
use palette::{FromColor, Oklab, Srgb};
use quantette::{PaletteSize, Pipeline, QuantizeMethod};
use sheetcast::{Frame, Job};

use crate::export::{Work, tour};
use crate::{Call, inputs, megabytes, seconds, spelt, table};

const SCALE: usize = 7;

pub fn beside_our_own() {
    table("Our own code beside crates, on one core", &["work", "ours", "crate", "theirs", "times ours"]);
    let work = Work::new("grid.xlsx", &[("tour", "yes"), ("frames", "400"), ("size", "96x64")]);
    let colours: Vec<u8> =
        [0; 3].into_iter().chain(work.palette.colours().iter().flat_map(|c| [c.0, c.1, c.2])).collect();
    for level in [1, 6] {
        let (call, name) = (tour(400, "96x64", "ours.xlsx"), format!("zip on flate2, level {level}"));
        row("400 sheets", &call, || megabytes("ours.xlsx"), &name, || zipped(&work, level));
    }
    let folder_size = || std::fs::read_dir("pngs").unwrap().map(|file| megabytes(file.unwrap().path())).sum();
    let pngs = || work.frames.iter().flat_map(|frame| png(frame, &colours)).collect();
    row("400 PNGs", &tour(400, "96x64", "pngs/{n}.png"), folder_size, "png", pngs);
    row("a GIF of 400", &tour(400, "96x64", "ours.gif"), || megabytes("ours.gif"), "gif", || gif(&work, &colours));
    reading();
    quantising();
}

fn row(work: &str, call: &Call, our_size: impl Fn() -> f64, name: &str, encode: impl Fn() -> Vec<u8>) {
    let mut size = 0.0;
    let (ours, theirs) = in_turn(call, || size = encode().len() as f64 / 1e6);
    println!(
        "| {work} | {}, {:.1} MB | {name} | {}, {size:.1} MB | {:.1} |",
        spelt(ours),
        our_size(),
        spelt(theirs),
        theirs / ours
    );
}

fn in_turn(call: &Call, mut theirs: impl FnMut()) -> (f64, f64) {
    crate::in_turn(5, || call.on_core("0").once().or_else(|| call.once()).unwrap(), || seconds(&mut theirs))
}

fn zipped(work: &Work, level: i64) -> Vec<u8> {
    let (mut zip, mut numbers) = (zip::ZipWriter::new(std::io::Cursor::new(vec![])), 1..);
    work.for_each_sheet(|xml| {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(level));
        zip.start_file(numbers.next().unwrap(), options).unwrap();
        zip.write_all(xml).unwrap();
    });
    zip.finish().unwrap().into_inner()
}

fn enlarged(frame: &Frame) -> Vec<u8> {
    let lines = frame.pixels().chunks(frame.width());
    let lines = lines.map(|row| row.iter().flat_map(|&cell| [cell; SCALE]).collect::<Vec<u8>>().repeat(SCALE));
    lines.collect::<Vec<_>>().concat()
}

fn png(frame: &Frame, colours: &[u8]) -> Vec<u8> {
    let mut bytes = vec![];
    let mut header = png::Encoder::new(&mut bytes, (frame.width() * SCALE) as u32, (frame.height() * SCALE) as u32);
    header.set_color(png::ColorType::Indexed);
    header.set_palette(colours);
    header.write_header().and_then(|mut writer| writer.write_image_data(&enlarged(frame))).unwrap();
    bytes
}

fn gif(work: &Work, colours: &[u8]) -> Vec<u8> {
    let [width, height] = [work.frames[0].width(), work.frames[0].height()].map(|side| (side * SCALE) as u16);
    let mut encoder = gif::Encoder::new(vec![], width, height, colours).unwrap();
    for frame in &work.frames {
        encoder.write_frame(&gif::Frame::from_indexed_pixels(width, height, enlarged(frame), None)).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn reading() {
    inputs::new_maze(317).once();
    let call = Call::new("render", "maze.xlsx", "", "frame.png");
    let (ours, theirs) = in_turn(&call, || drop(umya_spreadsheet::reader::xlsx::read("maze.xlsx").unwrap()));
    println!(
        "| reading a 317x317 maze | {} | umya-spreadsheet | {} | {:.1} |",
        spelt(ours),
        spelt(theirs),
        theirs / ours
    );
}

fn quantising() {
    let picture = inputs::photograph();
    picture.save("photograph.png").unwrap();
    let pixels: Vec<Srgb<u8>> = picture.pixels().map(|pixel| Srgb::from(pixel.0)).collect();
    let lab = |colour: &Srgb<u8>| Oklab::from_color(colour.into_linear::<f32>());
    let mean_error = |palette: &[Srgb<u8>]| {
        let palette: Vec<Oklab> = palette.iter().map(lab).collect();
        let error = |pixel: Oklab| palette.iter().map(|own| own.distance(pixel)).fold(f32::MAX, f32::min);
        pixels.iter().map(lab).map(error).sum::<f32>() / pixels.len() as f32
    };
    let film = Job::render("photograph.png").film().unwrap();
    let our_palette: Vec<Srgb<u8>> = film.palette().colours().iter().map(|c| Srgb::new(c.0, c.1, c.2)).collect();
    let pipeline =
        Pipeline::new().palette_size(PaletteSize::try_from(56u8).unwrap()).quantize_method(QuantizeMethod::kmeans());
    let mut their_palette = vec![];
    let (ours, theirs) = in_turn(&Call::new("render", "photograph.png", "", "frame.png"), || {
        their_palette = pipeline.clone().input_slice(&pixels).unwrap().output_srgb8_palette().to_vec();
    });
    println!(
        "| 56 colours for 320x200 | {}, mean Oklab error {:.4} | quantette | {}, {:.4} | {:.1} |",
        spelt(ours),
        mean_error(&our_palette),
        spelt(theirs),
        mean_error(&their_palette),
        theirs / ours
    );
}
