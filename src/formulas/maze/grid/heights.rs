//! The picture of a grid with heights, for a walk or a game.

use crate::engine::calc::Number;
use crate::engine::maze::fixed::Picture;
use crate::engine::maze::fixed::cells::CellArt;
use crate::engine::maze::fixed::units::CELL;
use crate::engine::maze::fixed::view::View;
use crate::engine::maze::render::{Look, Scenery};
use crate::expr::integer::{IntExpr, Pool};
use crate::expr::{Num, Range};
use crate::formulas::maze::heights::PictureSheets;
use crate::formulas::maze::level::{Billboard, Camera, NO_SPRITE};
use crate::formulas::worksheet::FormulaSheet;
use crate::pixel::Size;

pub struct GridView<'a, 'p> {
    pub art: &'a CellArt,
    pub scenery: &'a Scenery,
    /// The place of the top left cell of the ring round the level, and the look of each cell from there.
    pub first: IntExpr<'p>,
    pub looks: Range<f64>,
    pub facing: ([IntExpr<'p>; 2], IntExpr<'p>),
}

impl<'p> GridView<'_, 'p> {
    /// Each cell's colour in reading order, and the working sheets.
    pub fn draw(
        &self,
        pool: &'p Pool,
        size: Size,
        camera: &Camera,
        placed: &[Billboard],
    ) -> (Vec<Num>, [FormulaSheet; 2]) {
        let mut sheets = PictureSheets::new(pool, size.width());
        let units = |pos: &[Num; 2]| pos.each_ref().map(|cells| pool.integer((cells * CELL as f64).int()));
        let look_at = |cell: IntExpr<'p>| pool.integer(self.looks.nth((cell + 1).expr()));
        let space = self.art.seen_from(&mut sheets, (self.first, units(&camera.pos)), self.facing, &look_at);
        let billboard = |own: &Billboard| {
            let sprite = pool.integer(own.sprite.clone());
            space.billboard(units(&own.pos), sprite, sprite.above(NO_SPRITE as i64))
        };
        let billboards: Vec<_> = placed.iter().filter(|_| self.scenery.look != Look::Classic).map(billboard).collect();
        let view = View::new(space.eye, &self.art.strips, self.scenery.lens, size);
        let picture = Picture::new(&mut sheets, &space, view, &billboards);
        let colour = |cell: usize| pool.briefly(|| picture.colour(cell % size.width(), cell / size.width()));
        ((0..size.cells()).map(colour).collect(), sheets.finish())
    }
}
