//! How much room a text takes. A merged cell does not grow to fit, so these estimates err on the high side.

/// The generous width of a small letter, and the height of a line, for each point of a font's size.
const LETTER_PIXELS_PER_POINT: f64 = 0.69;
const LINE_PIXELS_PER_POINT: f64 = 1.6;

pub fn line_pixels(points: u8) -> usize {
    (f64::from(points) * LINE_PIXELS_PER_POINT).ceil() as usize
}

pub fn text_pixels(text: &str, points: u8) -> f64 {
    let letters = |c: char| match c {
        ' ' => 0.6,
        _ if c >= '\u{2E80}' => 2.0,
        _ if c.is_uppercase() => 1.4,
        _ if c.is_ascii() && !c.is_ascii_digit() => 1.0,
        _ => 1.1,
    };
    text.chars().map(letters).sum::<f64>() * LETTER_PIXELS_PER_POINT * f64::from(points)
}

/// How many lines a text wraps to in a width.
pub fn lines_of(text: &str, pixels: usize, points: u8) -> usize {
    let room = pixels.max(1) as f64;
    let lines_of_paragraph = |paragraph: &str| {
        let (mut lines, mut used) = (1, 0.0);
        for word in paragraph.split_inclusive(' ').map(|word| text_pixels(word, points)) {
            if used > 0.0 && used + word > room {
                (lines, used) = (lines + 1, 0.0);
            }
            used += word;
            lines += (used / room) as usize;
            used %= room;
        }
        lines
    };
    text.split('\n').map(lines_of_paragraph).sum()
}
