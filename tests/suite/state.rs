//! The rules of the games, judged by their numbers and not by their pictures.

use sheetcast::{Fault, GridMap, Job, Session, Size};

use crate::support::*;

/// A corridor that runs east, with the player at its west end and then these, a cell each.
fn corridor(things: &[&str]) -> Job {
    let mut map = GridMap::room(Size::new(things.len() + 3, 3).unwrap());
    for (x, what) in (1..).zip([&["start"], things].concat()) {
        map.put(x, 1, what).unwrap();
    }
    map.job().set("heading", "E").unwrap()
}

fn after(job: Job, moves: &str) -> Session {
    let mut game = job.session().unwrap();
    game.play(moves).unwrap();
    game
}

fn numbers<const N: usize>(game: &Session, names: [&str; N]) -> [f64; N] {
    names.map(|name| game.number(name).unwrap())
}

#[test]
fn a_map_built_in_code_is_the_one_that_is_typed() {
    let folder = Folder::new();
    folder.write("map.txt", "11111111\n1P.hDz51\n11111111\n");
    let built = corridor(&["floor", "medkit", "door", "zombie", "5"]);
    let moves = "forward 2, use, forward 0.5";
    let typed = Job::render(folder.path("map.txt")).set("heading", "E").unwrap().set("moves", moves).unwrap();
    assert_eq!(after(built, moves).draw(Size::default()), typed.film().unwrap().frames().next().unwrap());

    let mut map = GridMap::room(Size::new(3, 3).unwrap());
    for (x, what) in [(3, "wall"), (1, "dragon"), (1, "10")] {
        assert_eq!(map.put(x, 1, what).unwrap_err().fault(), Fault::Call);
    }
}

#[test]
fn walls_and_shut_doors_stop_the_player_a_quarter_of_a_cell_away() {
    let job = || corridor(&["door", "floor"]);
    assert_eq!(numbers(&after(job(), "forward 9"), ["x", "y"]), [1.75, 1.5]);
    assert_eq!(numbers(&after(job(), "use, forward 9, left 30"), ["x", "heading"]), [3.75, 330.0]);
}

#[test]
fn shots_cost_ammunition_and_two_kill_a_zombie() {
    let job = || corridor(&["floor", "zombie", "ammo", "shotgun"]);
    assert_eq!(numbers(&after(job(), "fire"), ["ammo", "monsters"]), [29.0, 1.0]);
    assert_eq!(numbers(&after(job(), "fire 2"), ["ammo", "monsters"]), [28.0, 0.0]);
    assert_eq!(numbers(&after(job(), "fire 2, forward 4"), ["ammo"]), [48.0]);
    assert_eq!(numbers(&after(job().set("zombie-health", 31).unwrap(), "fire 2"), ["monsters"]), [1.0]);
    assert_eq!(numbers(&after(job().set("god", true).unwrap(), "wait 30, fire"), ["ammo", "health"]), [30.0, 100.0]);
}

#[test]
fn each_fireball_takes_15_and_three_deaths_end_the_game() {
    let mut game = corridor(&["floor", "floor", "imp"]).session().unwrap();
    let mut history = vec![];
    for _ in 0..200 * 60 {
        history.push(numbers(&game, ["lives", "health", "lost"]));
        game.tick();
    }
    history.dedup();
    let life = |lives: f64| [100.0, 85.0, 70.0, 55.0, 40.0, 25.0, 10.0].map(|health| [lives, health, 0.0]);
    let mut expected = vec![];
    for lives in [3.0, 2.0, 1.0] {
        expected.extend(life(lives));
        expected.push([lives - 1.0, 0.0, 0.0]);
    }
    expected.push([0.0, 0.0, 1.0]);
    assert_eq!(history, expected);
}

#[test]
fn an_exit_leads_to_the_next_level_and_the_last_wins() {
    let folder = Folder::new();
    let level = csv("11111\n1P.X1\n11111");
    folder.book("two.xlsx", &[("MAP", &level), ("MAP2", &level)]);
    let mut game = after(Job::export(folder.path("two.xlsx")), "forward 1.55");
    assert_eq!(numbers(&game, ["level", "won"]), [2.0, 0.0]);
    game.play("forward 2").unwrap();
    assert_eq!(numbers(&game, ["level", "won"]), [2.0, 1.0]);
}

#[test]
fn keys_and_moves_are_replayed_by_their_recording() {
    for name in ["dungeon", "tiles", "match", "life"] {
        let input = project(&format!("workbooks/{name}.xlsx"));
        let mut game = Job::export(&input).set("seed", 5).unwrap().session().unwrap();
        for key in "wwdfw fe.sn".chars() {
            game.press(key);
            (0..7).for_each(|_| game.tick());
        }
        game.play("fire, forward 1").unwrap();
        let replay = Job::render("in.xlsx").with_file("in.xlsx", std::fs::read(&input).unwrap());
        let replay = replay.with_file("run", game.recording()).set("moves", "@run").unwrap();
        let last = replay.film().unwrap().frames().next().unwrap();
        assert!(last == game.draw(Size::new(last.width(), last.height()).unwrap()), "{name}");
    }
}

#[test]
fn a_wrong_move_makes_none() {
    let mut game = corridor(&["floor"]).session().unwrap();
    assert_eq!(game.play("forward 1, jump").unwrap_err().fault(), Fault::Call);
    assert_eq!((game.number("x"), game.number("score")), (Some(1.5), None));
}

#[test]
fn nothing_on_a_map_built_in_code_is_guessed() {
    assert_eq!(numbers(&corridor(&["zombie"; 4]).session().unwrap(), ["monsters"]), [4.0]);
    let mut map = GridMap::room(Size::new(7, 5).unwrap());
    for y in 0..5 {
        map.put(6, y, "exit").unwrap();
    }
    map.put(3, 3, "start").unwrap().put(1, 2, "start").unwrap();
    let job = map.job().set("heading", "E").unwrap();
    let notes = job.clone().set("frames", 1).unwrap().write_to(vec![], "png").unwrap();
    assert_eq!(notes.iter().map(ToString::to_string).collect::<Vec<_>>(), ["the tour reached the exit"]);
    assert_eq!(numbers(&after(job, "forward 8"), ["y", "won"]), [2.5, 1.0]);
}

#[test]
fn a_tour_that_starts_on_the_exit_is_over_at_once() {
    let job = corridor(&["exit", "floor"]).set("pos", "2.5,1.5").unwrap().set("heading", "N").unwrap();
    assert_eq!(job.film().unwrap().frames().take(99).count(), 2);
}

#[test]
fn a_starter_can_be_played_but_has_no_frames() {
    assert_eq!(Job::starter("match").session().unwrap().number("score"), Some(0.0));
    assert_eq!(Job::starter("grid").film().err().unwrap().fault(), Fault::Call);
}
