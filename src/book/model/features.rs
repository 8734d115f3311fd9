//! What a worksheet can have besides cells.

use super::value::Value;
use crate::book::{At, Rect};
use crate::pixel::Rgb;

/// A conditional format.
pub struct Rule {
    pub range: Rect,
    pub condition: Condition,
    pub fill: Option<Rgb>,
    pub font_colour: Option<Rgb>,
}

pub enum Condition {
    Equals(Value),
    Between(f64, f64),
    Contains(&'static str),
    /// References are relative to the range's first cell.
    Formula {
        text: String,
        stops_later_rules: bool,
    },
    /// A three-colour scale.
    Scale([(f64, Rgb); 3]),
}

impl Condition {
    pub fn formula(text: impl Into<String>) -> Self {
        Self::Formula { text: text.into(), stops_later_rules: false }
    }
}

pub enum Validation {
    OneOf(&'static [&'static str]),
    /// A drop-down list of these cells of the same sheet. Anything else may still be typed.
    Offered(Rect),
    /// A whole number from 0 to `max`.
    UpTo {
        max: i32,
        message: String,
    },
}

/// One line through the points in columns A and B of a sheet, under its header.
pub struct ScatterChart {
    pub at: At,
    pub pixels: (u32, u32),
    pub title: Option<&'static str>,
    pub data_sheet: String,
    pub point_count: u32,
    pub series_name: &'static str,
    pub line_colour: Rgb,
    pub line_points: f64,
    pub x_axis: Axis,
    pub y_axis: Axis,
}

#[derive(Clone, Copy, Default)]
pub struct Axis {
    pub title: Option<&'static str>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub is_reversed: bool,
    pub grid_lines: Option<Rgb>,
}

/// A picture that floats over a cell, scaled to fit a square.
pub struct Image {
    pub at: At,
    pub png: Vec<u8>,
    pub side_pixels: u32,
    pub offset_pixels: (u32, u32),
}

/// A form control that steps the number in a cell. It needs no macro.
#[derive(Clone, Copy)]
pub struct SpinButton {
    /// The linked cell, which holds `first`. The button is placed in the next cell to the right.
    pub cell: At,
    pub first: u64,
    pub last: u64,
    pub step: u64,
    pub pixels: (u32, u32),
}
