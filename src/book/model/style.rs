//! Cell styles, and the presets that our sheets share.

use crate::pixel::Rgb;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Align {
    Left,
    Center,
    Right,
    Top,
    VerticalCenter,
    Bottom,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "page"), allow(dead_code, reason = "only the page copies a user's borders"))]
pub enum Border {
    Hair,
    Thin,
    Medium,
    Thick,
}

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub is_bold: bool,
    /// None for the workbook's default size.
    pub font_points: Option<u8>,
    pub font_colour: Option<Rgb>,
    pub fill: Option<Rgb>,
    pub horizontal: Option<Align>,
    pub vertical: Option<Align>,
    pub indent: u8,
    pub is_wrapped: bool,
    pub is_unlocked: bool,
    pub number_format: Option<&'static str>,
    /// Indexed by [`Side`].
    pub borders: [Option<(Border, Rgb)>; 4],
}

impl Style {
    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn font_size(self, points: u8) -> Self {
        Self { font_points: Some(points), ..self }
    }

    pub fn font_colour(self, colour: Rgb) -> Self {
        Self { font_colour: Some(colour), ..self }
    }

    pub fn fill(self, colour: Rgb) -> Self {
        Self { fill: Some(colour), ..self }
    }

    pub fn align(self, align: Align) -> Self {
        match align {
            Align::Left | Align::Center | Align::Right => Self { horizontal: Some(align), ..self },
            Align::Top | Align::VerticalCenter | Align::Bottom => Self { vertical: Some(align), ..self },
        }
    }

    pub fn indent(self, indent: u8) -> Self {
        Self { indent, ..self }
    }

    pub fn wrapped(self) -> Self {
        Self { is_wrapped: true, ..self }
    }

    pub fn unlocked(self) -> Self {
        Self { is_unlocked: true, ..self }
    }

    pub fn number_format(self, code: &'static str) -> Self {
        Self { number_format: Some(code), ..self }
    }

    /// A thin border on every side.
    pub fn boxed(self, colour: Rgb) -> Self {
        Self { borders: [Some((Border::Thin, colour)); 4], ..self }
    }

    pub fn border(mut self, side: Side, line: Option<(Border, Rgb)>) -> Self {
        self.borders[side as usize] = line;
        self
    }
}

/// Black or white, whichever reads better on `background`.
pub fn ink_on(background: Rgb) -> Rgb {
    if background.lab().x > 0.62 { Rgb::BLACK } else { Rgb::WHITE }
}

pub fn plain() -> Style {
    Style::default()
}

pub fn prose() -> Style {
    plain().align(Align::VerticalCenter)
}

pub fn centred() -> Style {
    prose().align(Align::Center)
}

pub fn title() -> Style {
    prose().bold().font_size(13)
}

pub fn remark() -> Style {
    prose().font_colour(Rgb::hex(0x55555F))
}

pub fn heading() -> Style {
    plain().bold().font_colour(Rgb::WHITE).fill(Rgb::hex(0x3B3A44))
}

pub fn swatch(fill: Rgb) -> Style {
    centred().fill(fill).font_colour(ink_on(fill))
}

/// Hides the value. The font is small, or LibreOffice would make the rows higher.
pub fn unseen() -> Style {
    plain().number_format(";;;").font_size(1)
}
