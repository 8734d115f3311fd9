//! Rules that are valid, but are most likely slips.

use super::names::{Scope, suggestion};
use crate::book::table::Row;
use crate::engine::game::rulebook::{Action, Counter, Event, Expression, Operator, Rule, Rulebook};
use crate::problem::{Diagnostic, Place};

type Rows<'a> = [(Row<'a>, Rule)];

fn reads(expression: &Expression, counter: Counter) -> bool {
    expression.counters().any(|own| own == counter)
}

/// Where a rule reads a counter. Adding to it, as in `gold = gold + 1`, makes no use of it.
fn column_that_uses(rule: &Rule, counter: Counter) -> Option<&'static str> {
    let is_used_in =
        |action: &Action| matches!(action, Action::Set(set, value) if *set != counter && reads(value, counter));
    if reads(&rule.test, counter) { Some("If") } else { rule.actions.iter().any(is_used_in).then_some("Then") }
}

/// A counter that is only read, only set or only listed is usually another one misspelt. `listings` are the cells on
/// `COUNTERS`, in the order of the rulebook's list.
pub fn of_counters(rows: &Rows<'_>, listings: &[Place], rulebook: &Rulebook, scope: &Scope<'_>) -> Vec<Diagnostic> {
    let lint = |(index, name): (usize, &String)| {
        let counter = Counter::Own(index);
        let sets =
            |rule: &Rule| rule.actions.iter().any(|action| matches!(action, Action::Set(own, _) if *own == counter));
        let first_use = rows.iter().find_map(|(row, rule)| Some(row.place(column_that_uses(rule, counter)?)));
        let first_set = rows.iter().find(|(_, rule)| sets(rule)).map(|(row, _)| row.place("Then"));
        let listing = rulebook.listed.iter().position(|listed| listed.counter == counter).map(|row| &listings[row]);
        let hint = suggestion(name, scope.counter_names()).map(|hint| format!("; {hint}")).unwrap_or_default();
        match (first_use, first_set, listing) {
            _ if rulebook.fear == Some(index) => None,
            (None, None, Some(place)) => Some(place.warning(format!("no rule reads or sets {name}{hint}"))),
            // With a start of its own it is a constant.
            (Some(place), None, _) if rulebook.own_starts[index] == 0 => {
                Some(place.warning(format!("{name} is read and never set, so it is always 0{hint}")))
            }
            (None, Some(place), None) => {
                let hint = if hint.is_empty() { "; to show it, list it on COUNTERS" } else { &hint };
                Some(place.warning(format!("{name} is set, and never read or shown{hint}")))
            }
            _ => None,
        }
    };
    scope.own_counters.iter().enumerate().filter_map(lint).collect()
}

/// Why an event never happens to what a row names.
fn why_never(rule: &Rule, scope: &Scope<'_>) -> Option<&'static str> {
    let pieces = || rule.subjects().into_iter().flatten().map(|&piece| &scope.game.pieces[piece as usize]);
    rule.subjects()?;
    match rule.event {
        Event::Bump if pieces().all(|piece| !piece.blocks) => Some("this does not block the way, so use enter"),
        Event::Kill if pieces().all(|piece| !piece.is_monster) => Some("only a monster can be killed"),
        Event::Start | Event::Turn | Event::Enter if pieces().all(|piece| piece.is_monster) => {
            Some("What is the cell that the player is on, and that is never a monster")
        }
        _ => None,
    }
}

/// Whether a test looks like an action, as `gold = gold + 1` does.
fn is_like_action(test: &Expression) -> bool {
    test.parts().into_iter().any(|part| match part {
        Expression::Binary(Operator::Equal, sides) => {
            matches!(sides[0], Expression::Counter(own) if reads(&sides[1], own))
        }
        _ => false,
    })
}

pub fn of_rows(rows: &Rows<'_>, scope: &Scope<'_>) -> Vec<Diagnostic> {
    let mut lints = vec![];
    for (index, (row, rule)) in rows.iter().enumerate() {
        let mut lint = |column: &str, what: String| lints.push(row.place(column).warning(what));
        let hides = |(earlier, own): &&(Row<'_>, Rule)| {
            let is_same = !earlier.has("What") || earlier.text("What") == row.text("What");
            own.event == rule.event && !earlier.has("If") && is_same && !matches!(own.event, Event::Start | Event::Turn)
        };
        if let Some((earlier, _)) = rows[..index].iter().find(hides) {
            lint("When", format!("this row never applies, since {} comes first and has no If", earlier.at("When")));
        } else if let Some(reason) = why_never(rule, scope) {
            lint("What", format!("this row never applies: {reason}"));
        }
        if is_like_action(&rule.test) {
            lint("If", "this looks like an action, which belongs under Then".into());
        }
        let said = row.text("Says");
        let names_counter =
            |(name, _): (&str, &str)| scope.counter_names().any(|own| own.eq_ignore_ascii_case(name.trim()));
        if said.split_once('=').is_some_and(names_counter) || said.starts_with("this becomes") {
            lint("Says", "this looks like an action, which belongs under Then".into());
        } else if said.contains('|') {
            lint("Says", "in a rule, | is shown as it is; a line break starts a new page".into());
        }
    }
    lints
}
