//! The minimap in the panel, centred on the player.

use super::{Console, PANEL_COLUMNS};
use crate::book::model::style::centred;
use crate::expr::{Num, Text, text};
use crate::formulas::symbols::Symbol;
use crate::pixel::Rgb;

/// The panel keeps room for four lines of help.
const HELP_PIXELS: usize = 64;
/// From east, clockwise.
const ARROWS: &str = "→↘↓↙←↖↑↗";
const FLOOR_COLOUR: Rgb = Rgb::hex(0xF4F0E4);
pub const PLAYER_COLOUR: Rgb = Rgb::hex(0x00E0FF);

/// What a sealed game shows of a cell that the player has not seen.
pub const UNSEEN_ON_PLAN: &str = "";

/// A symbol's text on the minimap. The trailing space stops it from becoming a number. A blank is a dot, since some
/// programs save a lone space as an empty cell.
pub fn on_plan(symbol: &str) -> String {
    if symbol.is_empty() { "·".into() } else { format!("{symbol}\u{a0}") }
}

impl Console {
    /// The number of minimap lines on each side of the player's.
    fn plan_reach(&self) -> usize {
        let lines_of_help = HELP_PIXELS.div_ceil(self.line_pixels());
        self.lines.saturating_sub(self.used_lines + lines_of_help + 1) / 2
    }

    /// How far east and south of the player each cell of the plan is, in reading order.
    pub fn plan_offsets(&self) -> impl Iterator<Item = [i64; 2]> + use<> {
        let (across, down) = (PANEL_COLUMNS as i64 / 2, self.plan_reach() as i64);
        (-down..=down).flat_map(move |south| (-across..=across).map(move |east| [east, south]))
    }

    /// Draws the minimap. `eighths` is the player's heading in eighths of a turn from east. `cells` has the [`on_plan`]
    /// text for each of [`Self::plan_offsets`].
    pub fn plan(&mut self, symbols: &[Symbol], eighths: Num, cells: Vec<Text>) {
        let lines = 2 * self.plan_reach() + 1;
        let format = centred().font_size(8);
        let player = centred().bold().font_size(11).fill(PLAYER_COLOUR);
        for (index, (offset, symbol)) in self.plan_offsets().zip(cells).enumerate() {
            let (line, col) = (index / PANEL_COLUMNS, index % PANEL_COLUMNS);
            let (format, shown) =
                if offset == [0, 0] { (player, text(ARROWS).mid(&eighths + 1.0, 1.0)) } else { (format, symbol) };
            self.stage.ui.show(self.in_panel(line, col..col + 1), shown, format);
        }
        let all = self.in_panel(0, 0..1).union(self.in_panel(lines - 1, 0..PANEL_COLUMNS));
        for (symbol, fill) in Symbol::colours(symbols).chain([("", FLOOR_COLOUR)]) {
            self.stage.ui.worksheet.colour_by_value(all, on_plan(symbol), fill);
        }
        self.used_lines += lines;
    }
}
