//! The events of a game's own rules, in real time.

use glam::DVec2;

use super::actions::PICK_UP_REACH;
use super::interactions::TALKING_REACH;
use super::progress::Progress;
use super::rule_state::{RuleState, middle_of, step_of};
use super::state::{Phase, State};
use crate::engine::game::interpreter::{FINISH_LEVEL, Interpreter, LOSE, Requests, Subject, WIN};
use crate::engine::game::rulebook::{Event, FLOOR};
use crate::engine::game::story::reply_index_of;
use crate::engine::game::{Mode, TICKS_PER_TURN};
use crate::engine::maze::geometry::grid::Square;
use crate::engine::maze::geometry::{Pose, Walls, direction, heading_of, way_of};
use crate::engine::maze::level::{Kind, Thing};
use crate::engine::moves::Input;

/// `use` looks along the heading in steps of this many cells, which is fine enough to find a cell's corner.
const LOOKING_STEP: f64 = 0.1;

impl State {
    pub fn has_rules(&self) -> bool {
        !self.world.story.rulebook.is_empty() && self.rules().mode != Mode::Walk
    }

    pub(super) fn are_monsters_afraid(&self) -> bool {
        self.world.story.rulebook.fear.is_some_and(|fear| self.own.counters[fear] > 0)
    }

    /// The middle of the player's cell; on a segment map, the thing that the player is on, if any.
    pub(super) fn point_underfoot(&self) -> Option<DVec2> {
        let pos = self.player.pose.pos;
        if matches!(self.level().walls, Walls::Grid(_)) {
            return Some(middle_of(pos));
        }
        let is_on = |thing: &&Thing| {
            !thing.is_solid() && thing.pos.distance(pos) < PICK_UP_REACH && self.is_level_with(thing.room)
        };
        self.props().find(is_on).map(|thing| thing.pos)
    }

    /// Runs the interpreter, and carries out what the rules ask for. `step` moves the player to `this`.
    fn interpret(
        &mut self,
        this: Option<DVec2>,
        apply: impl FnOnce(&mut Interpreter<'_, i64>, &mut RuleState<'_>) -> bool,
    ) -> bool {
        let world = self.world.clone();
        let mut interpreter = Interpreter::new(&world.story.rulebook);
        interpreter.draws = self.own.draws;
        let mut game = RuleState::new(self);
        let has_applied = apply(&mut interpreter, &mut game);
        let Requests { end, page, jump, jump_level, steps } = interpreter.requests;
        // As in turns, a rule for `start` or `turn` cannot leave the level.
        let stays = jump_level as usize == game.state.level_index;
        let jump = (jump > 0 && (stays || this.is_some())).then(|| game.point(jump));
        self.own.draws = interpreter.draws;
        match (end, jump) {
            (WIN, _) => self.phase = Phase::Won,
            (LOSE, _) => self.phase = Phase::Lost,
            (FINISH_LEVEL, _) => self.leave_level(),
            (_, Some(point)) if !stays => self.start_level(jump_level as usize, Some(point)),
            (_, Some(point)) if self.move_to(point) => self.own.underfoot = Some(point),
            _ if steps => _ = this.map(|point| self.move_to(point)),
            _ => {}
        }
        self.say(page);
        has_applied
    }

    /// False if a monster is there, or it is off the map.
    fn move_to(&mut self, point: DVec2) -> bool {
        let has_room = self.monster_at(point).is_none() && self.piece_at(point).is_some();
        if has_room {
            self.player.pose.pos = point;
            self.land();
        }
        has_room
    }

    /// Applies the first rule that fits an event at a point. `piece` is what was there, if that has changed.
    fn apply_first(&mut self, event: Event, (point, way): (DVec2, i64), piece: Option<u32>, reply: i64) -> bool {
        self.interpret(Some(point), |interpreter, game| {
            interpreter.reply = reply;
            let subject = Subject { place: game.place(point), step: way, piece: piece.map(i64::from) };
            interpreter.apply_first(game, &[(event, true)], &subject)
        })
    }

    fn apply_all(&mut self, event: Event) {
        self.interpret(None, |interpreter, game| {
            interpreter.apply_all(game, event, true);
            true
        });
    }

    /// Begins a level that the player has come to, at `point` or else at its start.
    pub(super) fn start_level(&mut self, index: usize, point: Option<DVec2>) {
        let heading = self.player.pose.heading;
        self.begin_level(index);
        if !self.has_rules() {
            return;
        }
        if point.is_some_and(|point| self.move_to(point)) {
            self.player.pose.heading = heading;
        }
        self.own.checkpoint = Some((self.player.clone(), self.progress.clone(), self.own.counters.clone()).into());
        self.forget_events();
        self.apply_all(Event::Start);
    }

    /// After the player is put down, so that it counts as no step.
    pub(super) fn forget_events(&mut self) {
        (self.own.underfoot, self.own.last_bump) = (self.point_underfoot(), None);
    }

    fn restart_level(&mut self) {
        let Some((player, progress, counters)) = self.own.checkpoint.as_deref().cloned() else { return };
        let lives = std::mem::replace(&mut self.player, player).lives;
        self.player.lives = lives;
        (self.progress, self.own.counters) = (Progress { page: 0, ..progress }, counters);
        self.own.changed_levels.remove(&self.level_index);
        self.start_level(self.level_index, None);
    }

    /// The first thing or wall in reach, and the way to it; or else the cell ahead.
    fn point_ahead(&self) -> (DVec2, i64) {
        let Pose { pos, heading } = self.player.pose;
        let way = way_of(heading);
        if matches!(self.level().walls, Walls::Segments(_)) {
            let near = self.props().filter(|thing| self.is_near_and_in_view(thing)).map(|thing| thing.pos);
            return (near.min_by(|a, b| a.distance(pos).total_cmp(&b.distance(pos))).unwrap_or(pos), way);
        }
        // A thing's middle is half a cell past its cell's edge.
        let steps = 1..((TALKING_REACH - 0.5) / LOOKING_STEP) as u32;
        let mut cells = steps.map(|step| middle_of(pos + direction(heading) * f64::from(step) * LOOKING_STEP));
        let has_something = |&cell: &DVec2| self.monster_at(cell).is_some() || self.piece_at(cell) != Some(FLOOR);
        (
            cells.find(|cell| *cell != middle_of(pos) && has_something(cell)).unwrap_or(middle_of(pos) + step_of(way)),
            way,
        )
    }

    /// Applies the rules for a key. Returns the part of the input that they do not replace.
    pub(super) fn take_key(&mut self, input: Input) -> Input {
        let was_strafing = std::mem::replace(&mut self.own.was_strafing, input.strafe != 0.0);
        let pressed = Input { strafe: if was_strafing { 0.0 } else { input.strafe }, ..input };
        let reply = self.world.story.reply(self.progress.page, reply_index_of(pressed));
        if input.restart {
            self.restart_level();
        } else if reply > 0 {
            self.progress.page = 0;
            self.apply_first(Event::Reply, self.point_ahead(), None, reply);
        } else if !input.operate || self.progress.page > 0 || !self.apply_first(Event::Use, self.point_ahead(), None, 0)
        {
            return input;
        }
        Input::default()
    }

    /// Applies a `bump` rule if the player, who was at `from`, has been stopped on a grid.
    pub(super) fn bump(&mut self, input: Input, from: DVec2) {
        let Pose { pos, heading } = self.player.pose;
        let step = direction(heading) * input.forward + direction(heading).perp() * input.strafe;
        let Walls::Grid(grid) = &self.level().walls else { return };
        let way = way_of(heading_of(step));
        let point = middle_of(pos) + step_of(way);
        let is_stopped = step != DVec2::ZERO && (pos - from).dot(step_of(way)) < step.dot(step_of(way)) / 2.0;
        let is_open = grid.square_at(point).is_some_and(|square| square == Square::FLOOR);
        if !is_stopped || is_open && self.monster_at(point).is_none() {
            return;
        }
        let last_bump = self.own.last_bump.replace((point, self.tick));
        if last_bump.is_none_or(|(last, tick)| last != point || self.tick > tick + u64::from(TICKS_PER_TURN)) {
            self.apply_first(Event::Bump, (point, way), None, 0);
        }
    }

    pub(super) fn kill_at(&mut self, pos: DVec2, piece: u32) {
        let point = if matches!(self.level().walls, Walls::Grid(_)) { middle_of(pos) } else { pos };
        self.apply_first(Event::Kill, (point, way_of(self.player.pose.heading)), Some(piece), 0);
    }

    /// The end of a tick: pickups, an `enter` rule, an exit, and then the rules of a `turn`.
    pub(super) fn end_tick_with_rules(&mut self) {
        let (level, now) = (self.level_index, self.point_underfoot());
        let before = std::mem::replace(&mut self.own.underfoot, now);
        let piece = now.and_then(|point| self.piece_at(point));
        self.touch_things(|kind| kind != Kind::Exit);
        if let Some(point) = now.filter(|_| now != before && self.phase == Phase::Playing) {
            let way = way_of(before.map_or(self.player.pose.heading, |before| heading_of(point - before)));
            self.apply_first(Event::Enter, (point, way), piece, 0);
        }
        let goes_on = |state: &Self| state.phase == Phase::Playing && state.level_index == level;
        if goes_on(self) {
            self.touch_things(|kind| kind == Kind::Exit);
        }
        if goes_on(self) && self.tick.is_multiple_of(TICKS_PER_TURN.into()) {
            self.apply_all(Event::Turn);
        }
    }
}
