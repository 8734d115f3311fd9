//! A run of frames that are not yet drawn.

use std::sync::Arc;

use super::numbers::Numbers;
use crate::host::Disk;
use crate::moves::Input;
use crate::pixel::{Frame, Palette, Size};
use crate::scene::Scene;
use crate::sink::xlsx::ordinary::Pages;
use crate::sink::{Label, Naming, Stock};

pub const DEFAULT_FPS: f64 = 10.0;

/// One frame, as a copy of the state that can draw it.
pub struct Shot {
    pub label: Label,
    pub draw: Box<dyn FnOnce(&mut Frame) + Send>,
}

/// One frame or many, ready to be drawn and written.
#[must_use = "a film does nothing until it is saved or its frames are taken"]
pub struct Film {
    pub(crate) stock: Stock,
    pub(crate) numbers: Numbers,
    pub(crate) shots: Box<dyn Iterator<Item = Shot> + Send>,
    /// Ordinary sheets to follow the frames in a workbook, written once the last frame is drawn.
    pub(crate) pages: Option<Pages>,
    /// It knows the files that the frames come from, which they may not replace.
    pub(crate) disk: Arc<Disk>,
}

impl Film {
    /// One frame of a scene as it is. In a workbook it is the sheet `RENDER`.
    pub fn still(scene: impl Scene, size: Size) -> Self {
        let stock = Stock::new(size, scene.palette(), Naming::Single);
        Self::of_states(stock, Numbers::all(1, 1), DEFAULT_FPS, move |_| scene.clone())
    }

    /// `frames` frames (at least one), shown ten a second, with one step between each and the next.
    pub fn sequence(mut scene: impl Scene, size: Size, frames: u32) -> Self {
        let stock = Stock::new(size, scene.palette(), Naming::Frames);
        Self::of_states(stock, Numbers::all(1, frames.max(1).into()), DEFAULT_FPS, move |number| {
            if number > 1 {
                scene.step(Input::default());
            }
            scene.clone()
        })
    }

    /// The size of every frame.
    pub fn size(&self) -> Size {
        self.stock.size
    }

    /// The colours that the frames' numbers stand for.
    pub fn palette(&self) -> &Palette {
        &self.stock.palette
    }

    /// Draws the frames one at a time, on this thread.
    pub fn frames(self) -> impl Iterator<Item = Frame> {
        self.shots.map(move |shot| {
            let mut frame = Frame::new(self.stock.size);
            (shot.draw)(&mut frame);
            frame
        })
    }

    /// `state` gives the scene for each number, and is asked for them in order.
    pub(crate) fn of_states<S: Scene>(
        stock: Stock,
        numbers: Numbers,
        fps: f64,
        mut state: impl FnMut(u64) -> S + Send + 'static,
    ) -> Self {
        let shots = numbers.labels(fps).map(move |label| {
            let scene = state(label.number);
            Shot { label, draw: Box::new(move |frame| scene.draw(frame)) }
        });
        Self { stock, numbers, shots: Box::new(shots), pages: None, disk: Arc::default() }
    }
}
