//! The effect on the user's names, formulas and links of removing or replacing sheets and names.

use std::collections::{HashMap, HashSet};

use super::references::{self, Reference};
use super::shared_formulas::TABLE_PREFIX;
use super::splice::Splice;
use crate::book::formula::{self, Target};
use crate::book::package::DefinedName;
use crate::ownership::{Ownership, command_of};
use crate::problem::{Fault, Message, Place, Problem, Result};

const MAY_USE_IT: &str = "works out an address, and so may use it";
const KEEP_IT: &str = "write to another workbook";

/// What a run does to a sheet or a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// The sheet or name is written, perhaps over another; or the name refers to cells that are written.
    Changed,
    Removed,
}

/// The error for a run that would break or take away something of the user's.
pub fn refusal(place: &Place, cause: String, remedy: &'static str) -> Problem {
    place.problem(Fault::Refused, cause, Message::from(remedy) + ", or use `force` to lose it")
}

pub struct Dependents<'a> {
    splice: &'a Splice,
    ownership: &'a Ownership,
    /// The sheets and names that are affected. Each value has the name in its original case.
    effects: HashMap<Target, (Effect, &'a str)>,
    /// The first thing of the user's that would be lost.
    pub loss: Option<Problem>,
    /// Indices of the workbook's names that are removed.
    pub dropped_names: HashSet<usize>,
    /// The first cell of the user's whose stored result may now be wrong.
    pub stale: Option<Place>,
}

impl<'a> Dependents<'a> {
    pub fn of(splice: &'a Splice, ownership: &'a Ownership) -> Result<Self> {
        let mut effects = HashMap::new();
        for name in splice.dropped.iter().map(|&position| &*splice.base.sheets[position].name) {
            effects.insert(Target::Sheet(name.to_lowercase()), (Effect::Removed, name));
        }
        for sheet in &splice.sheets {
            effects.insert(Target::Sheet(sheet.name.to_lowercase()), (Effect::Changed, &*sheet.name));
        }
        for name in splice.names.iter().filter(|name| name.sheet.is_none()) {
            effects.insert(Target::Name(name.name.to_lowercase()), (Effect::Changed, &*name.name));
        }
        let mut dependents =
            Self { splice, ownership, effects, loss: None, dropped_names: HashSet::new(), stale: None };
        dependents.resolve_names();
        dependents.follow_references()?;
        dependents.follow_macros();
        Ok(dependents)
    }

    fn add_loss(&mut self, place: &Place, cause: String, remedy: &'static str) {
        self.loss.get_or_insert_with(|| refusal(place, cause, remedy));
    }

    /// Decides which of the workbook's names are removed, and which stay but change in value.
    fn resolve_names(&mut self) {
        let splice = self.splice;
        let written: HashSet<Target> = self.effects.keys().cloned().collect();
        let mut users = vec![];
        for (index, name) in splice.base.names.iter().enumerate() {
            if let Some(position) = name.sheet.filter(|position| splice.dropped.contains(position)) {
                self.dropped_names.insert(index);
                if !name.is_built_in() {
                    let cause = format!("this sheet has a name of your own, {}, which would go with it", name.name);
                    self.add_loss(&splice.place().sheet(&splice.base.sheets[position].name), cause, "rename the sheet");
                }
            } else if splice.records.iter().any(|record| self.ownership.has_name(name, Some(&record.command))) {
                self.dropped_names.insert(index);
                self.effects.entry(Target::Name(name.name.to_lowercase())).or_insert((Effect::Removed, &name.name));
            } else if name.sheet.is_none() && written.contains(&Target::Name(name.name.to_lowercase())) {
                self.dropped_names.insert(index);
                self.add_name_clash(name);
            } else {
                users.push((index, name, formula::targets(&name.formula)));
            }
        }
        if let Some((Effect::Removed, target)) = self.effect(&Target::Dynamic)
            && let Some((_, name, _)) = users.iter().find(|(_, _, targets)| targets.contains(&Target::Dynamic))
        {
            let cause = format!("this run would remove {target}, and the name {} {MAY_USE_IT}", name.name);
            self.add_loss(splice.place(), cause, KEEP_IT);
        }
        // A name may refer to another name, so iterate to a fixed point.
        loop {
            let effect_of = |targets: &[Target]| {
                let effects = || {
                    targets.iter().filter(|target| **target != Target::Dynamic).filter_map(|target| self.effect(target))
                };
                effects().find(|(effect, _)| *effect == Effect::Removed).or(effects().next())
            };
            let next = users.iter().enumerate().find_map(|(at, (_, _, targets))| Some((at, effect_of(targets)?)));
            let Some((at, (effect, target))) = next else { break };
            let (index, name, _) = users.remove(at);
            self.effects.insert(Target::Name(name.name.to_lowercase()), (effect, &name.name));
            if effect == Effect::Removed {
                self.dropped_names.insert(index);
                let cause = format!("this run would remove {target}, but the name {} refers to it", name.name);
                self.add_loss(splice.place(), cause, "change or delete that name");
            }
        }
    }

    /// Records that this run needs a name that the workbook already has.
    fn add_name_clash(&mut self, name: &DefinedName) {
        let place = self.splice.place();
        if self.ownership.has_name(name, None) {
            let cause = format!("another command defined the name {}, and a workbook has only one", name.name);
            self.add_loss(place, cause, "write to `@new-workbook`");
        } else {
            self.add_loss(place, format!("the workbook has a name {} of its own", name.name), "rename it");
        }
    }

    /// The effect on a target, and the target's description; none if it is unaffected.
    fn effect(&self, target: &Target) -> Option<(Effect, String)> {
        let described = |kind| self.effects.get(target).map(|(effect, name)| (*effect, format!("the {kind} {name}")));
        match target {
            Target::Sheet(_) => described("sheet"),
            Target::Name(_) => described("name"),
            Target::Dynamic => self
                .removed()
                .next()
                .map(|target| (Effect::Removed, target.1))
                .or(Some((Effect::Changed, String::new()))),
            Target::SheetRange(first, last) => {
                let ends = [first, last].into_iter().filter_map(|end| self.effect(&Target::Sheet(end.clone())));
                let worst = ends.max_by_key(|(effect, _)| *effect == Effect::Removed);
                worst.or_else(|| self.spans_new_sheets(first, last).then(|| (Effect::Changed, String::new())))
            }
        }
    }

    /// The removed sheets and then the removed user-facing names, each with its description.
    fn removed(&self) -> impl Iterator<Item = (&'a str, String)> {
        let is_gone = |target| matches!(self.effects.get(&target), Some((Effect::Removed, _)));
        let base = &self.splice.base;
        let sheets = base.sheets.iter().filter(move |sheet| is_gone(Target::Sheet(sheet.name.to_lowercase())));
        let is_user_facing = |name: &str| command_of(name).is_none() && !name.starts_with(TABLE_PREFIX);
        let names = base.names.iter().filter(move |name| is_gone(Target::Name(name.name.to_lowercase())));
        let names = names.filter(move |name| is_user_facing(&name.name));
        let sheets = sheets.map(|sheet| (&*sheet.name, format!("the sheet {}", sheet.name)));
        sheets.chain(names.map(|name| (&*name.name, format!("the name {}", name.name))))
    }

    /// A macro may concatenate a name, so a string literal that is only a prefix of the name counts too.
    fn follow_macros(&mut self) {
        const MIN_PREFIX_LENGTH: usize = 3;
        if self.removed().next().is_none() {
            return;
        }
        let texts = references::macro_texts(&self.splice.base);
        let is_named = |name: &str| {
            let may_name = |text: &String| {
                let text = text.trim_start_matches('\'');
                text.len() >= MIN_PREFIX_LENGTH && name.starts_with(text)
                    || formula::targets(text).contains(&Target::Sheet(name.into()))
            };
            texts.as_ref().is_none_or(|texts| texts.iter().any(may_name))
        };
        let used = self.removed().find(|(name, _)| is_named(&name.to_lowercase()));
        if let Some((_, target)) = used {
            let cause = format!("this run would remove {target}, which a macro may use");
            self.add_loss(self.splice.place(), cause, KEEP_IT);
        }
    }

    fn spans_new_sheets(&self, first: &str, last: &str) -> bool {
        let position = |name: &str| self.splice.base.sheets.iter().position(|sheet| sheet.name.to_lowercase() == name);
        position(first)
            .zip(position(last))
            .is_some_and(|(first, last)| self.splice.dropped.range(first.min(last)..last).count() > 0)
    }

    fn follow_references(&mut self) -> Result<()> {
        let package = &self.splice.base;
        let untouched: HashSet<&str> = self.ownership.untouched_sheets().into_iter().collect();
        let untouched = package.sheets.iter().filter(|sheet| untouched.contains(&*sheet.name));
        let mut skipped = self.splice.dropped_parts()?;
        skipped.extend(untouched.map(|sheet| sheet.rel.part.to_lowercase()));

        let effects = &self.effects;
        let may_matter = |target: &Target| match target {
            Target::Sheet(_) | Target::Name(_) => effects.contains_key(target),
            Target::SheetRange(..) | Target::Dynamic => true,
        };
        for Reference { sheet, at, what, has_result, target } in references::find(package, &skipped, &may_matter)? {
            let is_dynamic = target == Target::Dynamic;
            let Some((effect, target)) = self.effect(&target) else { continue };
            let on_sheet = self.splice.place().sheet(sheet.as_deref().unwrap_or_default());
            let place = at.map_or(on_sheet.clone(), |at| on_sheet.cell(at));
            if has_result {
                self.stale.get_or_insert(place.clone());
            }
            if effect == Effect::Removed {
                let holder = sheet.map_or(what.to_owned(), |sheet| format!("{what} on {sheet}"));
                let (link, remedy) = if is_dynamic { (MAY_USE_IT, KEEP_IT) } else { ("refers to it", "change that") };
                self.add_loss(&place, format!("this run would remove {target}, but {holder} {link}"), remedy);
            }
        }
        Ok(())
    }
}
