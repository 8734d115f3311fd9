//! A frame as terminal text: two cells to a character, with half blocks.

use crate::pixel::{Frame, Palette, Rgb};

pub struct AnsiEncoder {
    /// What follows `38;` or `48;` for each colour number; empty for transparent.
    codes: Vec<String>,
}

impl AnsiEncoder {
    /// Without full colour, uses the nearest of xterm's 256.
    pub fn new(palette: &Palette, has_full_colour: bool) -> Self {
        let xterm: Vec<_> =
            if has_full_colour { vec![] } else { (16..=255).map(|code| (code, xterm_colour(code).lab())).collect() };
        let code = |colour: Rgb| {
            let lab = colour.lab();
            match xterm.iter().min_by_key(|(_, own)| own.distance_squared(lab).to_bits()) {
                Some((code, _)) => format!("5;{code}"),
                None => format!("2;{};{};{}", colour.0, colour.1, colour.2),
            }
        };
        Self { codes: (0..64).map(|number| palette.colour(number).map(code).unwrap_or_default()).collect() }
    }

    /// Writes each line of the frame, then `line_end`.
    pub fn encode(&self, frame: &Frame, line_end: &str, out: &mut Vec<u8>) {
        for pair in frame.pixels().chunks(2 * frame.width()) {
            let (upper, lower) = pair.split_at(frame.width());
            let mut pen = ["", ""];
            for (x, &top) in upper.iter().enumerate() {
                let [top, bottom] =
                    [top, lower.get(x).copied().unwrap_or(0)].map(|number| &*self.codes[usize::from(number)]);
                let (ink, block) = match (top, bottom) {
                    ("", "") => ([pen[0], ""], " "),
                    ("", _) => ([bottom, ""], "▄"),
                    _ => ([top, bottom], "▀"),
                };
                for (layer, (set, reset)) in
                    [("\x1b[38;", "\x1b[39m"), ("\x1b[48;", "\x1b[49m")].into_iter().enumerate()
                {
                    match ink[layer] {
                        same if same == pen[layer] => {}
                        "" => out.extend(reset.as_bytes()),
                        code => [set, code, "m"].iter().for_each(|piece| out.extend(piece.as_bytes())),
                    }
                }
                pen = ink;
                out.extend(block.as_bytes());
            }
            out.extend(b"\x1b[0m");
            out.extend(line_end.as_bytes());
        }
    }
}

/// Colours 16 to 231 are a cube of six levels, and the rest are greys.
fn xterm_colour(code: u8) -> Rgb {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match code.checked_sub(232) {
        Some(grey) => Rgb(8 + 10 * grey, 8 + 10 * grey, 8 + 10 * grey),
        None => Rgb(level((code - 16) / 36), level((code - 16) / 6 % 6), level((code - 16) % 6)),
    }
}
