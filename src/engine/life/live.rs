//! Life in an interactive session.

use super::painter::Painter;
use super::simulation::Life;
use super::surface::Edge;
use crate::engine::live::{Live, Status};
use crate::engine::moves::{Move, TICKS_PER_SECOND};
use crate::pixel::{Frame, Palette, Size};

pub struct LiveLife {
    life: Life,
    painter: Painter,
    generations_per_tick: f64,
    is_paused: bool,
    /// Generations waiting to be stepped, with any fraction.
    due: f64,
}

impl LiveLife {
    pub fn new(life: Life, painter: Painter, generations_per_second: f64, is_paused: bool) -> Self {
        let generations_per_tick = generations_per_second / f64::from(TICKS_PER_SECOND);
        Self { life, painter, generations_per_tick, is_paused, due: 0.0 }
    }

    fn step(&mut self) {
        self.painter.watch(&self.life);
        self.life.advance(1);
    }
}

impl Live for LiveLife {
    fn press(&mut self, key: char) {
        match key {
            ' ' => self.is_paused = !self.is_paused,
            'n' | '.' | 'd' => {
                self.is_paused = true;
                self.due += 1.0;
            }
            _ => {}
        }
    }

    fn tick(&mut self) {
        if !self.is_paused {
            self.due += self.generations_per_tick;
        }
        while self.is_busy() {
            self.step();
            self.due -= 1.0;
        }
    }

    fn is_busy(&self) -> bool {
        self.due >= 1.0
    }

    /// Any move is one generation.
    fn play(&mut self, _: Move) {
        self.step();
    }

    fn moves(&self) -> &[Move] {
        &[]
    }

    fn palette(&self) -> Palette {
        self.painter.palette().clone()
    }

    fn draw(&mut self, max_size: Size) -> Frame {
        let home = self.life.home;
        let is_open = self.life.edge() == Edge::Open;
        let fit = |side: i64, max: usize| if is_open { max } else { (side as usize).min(max) };
        let size =
            Size::new(fit(home.width, max_size.width()), fit(home.height, max_size.height())).unwrap_or(max_size);
        self.life.window = home.resized(size.width() as i64, size.height() as i64);
        self.painter.frame(&self.life, size)
    }

    fn status(&self) -> Status {
        let generation = self.life.generation;
        let alive = self.life.population();
        Status {
            help: format!("generation {generation}  alive {alive}  space pause  n step"),
            numbers: vec![("generation", generation as f64), ("alive", alive as f64)],
            recorded: vec![("generations", generation.to_string())],
            ..Status::default()
        }
    }
}
