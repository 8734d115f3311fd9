//! A scene of your own, written to a workbook and to a GIF: `cargo run --example ripples`.

use sheetcast::{Film, Frame, Input, Palette, Problem, Rgb, Scene, Size};

#[derive(Clone)]
struct Ripples {
    time: f32,
}

impl Scene for Ripples {
    fn palette(&self) -> Palette {
        Palette::new((0..56).map(|shade| Rgb(shade * 2, 30 + shade * 4, 90 + shade * 3))).expect("56 colours fit")
    }

    fn step(&mut self, _: Input) {
        self.time += std::f32::consts::TAU / 20.0;
    }

    fn draw(&self, frame: &mut Frame) {
        for (x, y) in (0..frame.height()).flat_map(|y| (0..96).map(move |x| (x, y))) {
            let wave = |middle: f32| ((x as f32 - middle).hypot(y as f32 - 32.0) / 2.0 - self.time).sin();
            frame.set(x, y, (28.5 + 13.5 * (wave(30.0) + wave(66.0))) as u8);
        }
    }
}

fn main() -> Result<(), Problem> {
    let film = || Film::sequence(Ripples { time: 0.0 }, Size::default(), 20);
    film().save("ripples.xlsx")?;
    film().save("ripples.gif")
}
