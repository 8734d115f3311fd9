//! The command while it runs: played on a pseudo-terminal, watching a file, killed, and out of disk.

use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::support::*;

/// Waits for something to come true. The limit is only there to end a test that has failed.
fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(60), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A running command, with all that it has printed. It is killed when dropped.
struct Running(Child, Arc<Mutex<Vec<u8>>>);

impl Running {
    fn new(child: Child, mut output: impl Read + Send + 'static) -> Self {
        let running = Self(child, Arc::default());
        let (printed, mut buffer) = (running.1.clone(), [0; 65536]);
        std::thread::spawn(move || {
            while let Ok(count @ 1..) = output.read(&mut buffer) {
                printed.lock().unwrap().extend(&buffer[..count]);
            }
        });
        running
    }

    fn piped(folder: &Folder, line: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        Self::new(folder.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap(), reader)
    }

    /// Waits for some text, and gives all up to its end, which is then forgotten.
    fn until(&self, text: &str) -> String {
        let end = || self.1.lock().unwrap().windows(text.len()).position(|window| window == text.as_bytes());
        eventually(text, || end().is_some());
        let end = end().unwrap() + text.len();
        String::from_utf8_lossy(self.1.lock().unwrap().drain(..end).as_slice()).into_owned()
    }

    fn signal(&mut self, signal: i32) {
        unsafe { libc::kill(self.0.id() as i32, signal) };
        self.0.wait().unwrap();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Terminal(std::fs::File);

impl Terminal {
    fn run(folder: &Folder, line: &str) -> (Self, Running) {
        let (mut master, mut slave) = (0, 0);
        assert_eq!(
            unsafe {
                libc::openpty(&mut master, &mut slave, std::ptr::null_mut(), std::ptr::null_mut(), std::ptr::null_mut())
            },
            0
        );
        let [master, slave] = [master, slave].map(|descriptor| unsafe { std::fs::File::from_raw_fd(descriptor) });
        let (terminal, mut command) = (Self(master), folder.command(line));
        terminal.resize(80, 25);
        command.stdin(slave.try_clone().unwrap()).stdout(slave.try_clone().unwrap()).stderr(slave);
        let take_terminal = || {
            unsafe { libc::setsid() };
            unsafe { libc::ioctl(0, libc::TIOCSCTTY as _, 0) };
            Ok(())
        };
        let running =
            Running::new(unsafe { command.pre_exec(take_terminal) }.spawn().unwrap(), terminal.0.try_clone().unwrap());
        (terminal, running)
    }

    fn resize(&self, ws_col: u16, ws_row: u16) {
        unsafe {
            libc::ioctl(
                std::os::fd::AsRawFd::as_raw_fd(&self.0),
                libc::TIOCSWINSZ,
                &libc::winsize { ws_col, ws_row, ws_xpixel: 0, ws_ypixel: 0 },
            )
        };
    }

    fn keys(&mut self, keys: &str) {
        self.0.write_all(keys.as_bytes()).unwrap();
    }

    fn is_line_by_line(&self) -> bool {
        let mut modes = unsafe { std::mem::zeroed() };
        unsafe { libc::tcgetattr(std::os::fd::AsRawFd::as_raw_fd(&self.0), &mut modes) };
        modes.c_lflag & libc::ICANON != 0
    }
}

#[test]
fn a_game_fits_its_window_and_replays_from_its_recording() {
    let folder = Folder::new();
    folder.write("map.txt", "1111111\n1P...z1\n1..i..1\n1111111\n");
    let (mut terminal, game) = Terminal::run(&folder, "play map.txt --record run.txt");
    assert_eq!(game.until("q quit").matches('▀').count(), 80 * 24);
    assert!(!terminal.is_line_by_line());
    terminal.resize(70, 21);
    game.until("\x1b[2J");
    assert_eq!(game.until("q quit").matches('▀').count(), 70 * 20);
    for keys in ["w", "\x1b[C", "f", "a"].repeat(3) {
        terminal.keys(keys);
        game.until("q quit");
    }
    terminal.keys("p\x03");
    game.until("\x1b[?25h\x1b[?1049l");
    game.until("wrote run.txt");
    assert!(terminal.is_line_by_line());
    // The frame was saved at some tick of the game, after the keys had changed the picture.
    folder.ok("export map.txt --moves @run.txt --size 70x40 --hud --fps 60 -o ticks.xlsx");
    let (saved, ticks) = (folder.fills("map-play-1.xlsx", "RENDER", (70, 40)), folder.sheet_names("ticks.xlsx"));
    assert!(saved != folder.fills("ticks.xlsx", &ticks[0], (70, 40)));
    assert!(ticks.iter().rev().any(|tick| folder.fills("ticks.xlsx", tick, (70, 40)) == saved));
}

#[test]
fn a_question_is_answered_in_the_terminal_and_in_its_recording() {
    let folder = Folder::new();
    let legend = "Symbol,Kind,Asks,Answer\nQ,door,Столица?,Quito";
    folder.book("game.xlsx", &[("MAP", &csv("111111\n1PQ..1\n111111")), ("LEGEND", legend), ("CONFIG", "heading,0")]);
    let (mut terminal, game) = Terminal::run(&folder, "play game.xlsx --game --record run.txt");
    game.until("q quit");
    for (keys, shown) in [("e", "Столица?"), ("Lima\r", "not right"), ("e", "Столица?"), ("quiz\x7fto\r", "Right!")]
    {
        terminal.keys(keys);
        game.until(shown);
    }
    terminal.keys("wwq");
    game.until("wrote run.txt");
    assert_eq!(folder.render("game.xlsx --moves @run.txt"), folder.render("game.xlsx --game --moves 'e [Quito] ww'"));
}

#[test]
fn turns_wait_for_keys_and_a_save_reloads_the_level() {
    let folder = Folder::new();
    let (mut terminal, mut game) = Terminal::run(&folder, "play room.txt --turns --record run.txt --seed 5");
    game.until("q quit");
    folder.write("room.txt", ROOM.replace('2', "3"));
    game.until("reloaded");
    terminal.keys("wwdq");
    game.until("wrote run.txt");
    game.signal(0);
    assert!(String::from_utf8(folder.read("run.txt")).unwrap().contains("forward\nforward\nright\n# made by"));
    assert_eq!(folder.render("room.txt --moves @run.txt"), folder.render("room.txt --moves wwd"));
}

#[test]
fn life_pauses_and_the_match_game_keeps_its_score() {
    let folder = Folder::new();
    let (mut terminal, life) = Terminal::run(&folder, &format!("play '{}' --turns", project("workbooks/life.xlsx")));
    life.until("generation 0 ");
    terminal.keys("nnn");
    life.until("generation 3 ");
    terminal.keys(" ");
    life.until("generation 1");

    folder.copy_in(&project("workbooks/match.xlsx"), "match.xlsx");
    let before = folder.parts("match.xlsx");
    // Seed 0 throws one pair in its first three.
    for (keys, score) in [("fffq", "1"), ("fffq", "2"), ("rq", "0")] {
        let (mut terminal, mut game) = Terminal::run(&folder, "play match.xlsx --turns --seed 0");
        game.until("q quit");
        terminal.keys(keys);
        game.signal(0);
        assert_eq!(folder.values("match.xlsx")[0].1[&(0, 12)], score);
    }
    assert!(folder.parts("match.xlsx") == before);
}

#[test]
fn a_long_run_shows_a_bar_on_a_terminal() {
    let folder = Folder::new();
    let (_terminal, run) = Terminal::run(&folder, "export room.txt --spin --frames 1000000 -o long.gif");
    assert!(run.until("/1000000").contains('░'));
}

#[test]
fn watching_follows_saves_and_gets_past_bad_ones() {
    let folder = Folder::new();
    folder.book("book.xlsx", &[("MAP", &csv(ROOM))]);
    let watch = Running::piped(&folder, "render book.xlsx --into book.xlsx --watch");
    watch.until("wrote");
    let whole = folder.read("book.xlsx");
    folder.write("book.xlsx", &whole[..500]);
    assert!(!watch.until("cut short").contains("wrote"), "it took its own write for a save");
    folder.write("~$book.xlsx", "");
    folder.book("next.xlsx", &[("MAP", &csv(&ROOM.replace("1..1..1", "1.3...1")))]);
    let wanted = folder.render("next.xlsx");
    std::fs::rename(folder.path("next.xlsx"), folder.path("book.xlsx")).unwrap();
    watch.until("open in a spreadsheet program");
    std::fs::remove_file(folder.path("~$book.xlsx")).unwrap();
    watch.until("wrote");
    assert_eq!(folder.fills("book.xlsx", "RENDER", (96, 64)), wanted);
}

fn has_temporary(folder: &Folder) -> bool {
    folder.files().iter().any(|name| name.ends_with(".tmp"))
}

#[test]
fn killed_at_any_moment_the_workbook_is_the_old_one_or_the_whole_new_one() {
    let (folder, line) = (Folder::new(), "export room.txt --spin --frames 300 --into book.xlsx");
    folder.book("book.xlsx", &[("Mine", "1")]);
    let old = folder.read("book.xlsx");
    // This run has a hundred times more to write when it is killed.
    for written in [0, 1 << 10, 1 << 16, 1 << 19] {
        let earlier = folder.files();
        let mut run = Running::piped(&folder, "export room.txt --spin --frames 30000 --into book.xlsx");
        let is_far_enough = |name: &String| {
            name.ends_with(".tmp")
                && !earlier.contains(name)
                && folder.path(name).metadata().is_ok_and(|file| file.len() >= written)
        };
        eventually("part of a workbook", || folder.files().iter().any(is_far_enough));
        run.signal(libc::SIGKILL);
        assert!(folder.read("book.xlsx") == old);
    }
    let mut run = Running::piped(&folder, line);
    eventually("a change to the workbook", || folder.read("book.xlsx") != old);
    run.signal(libc::SIGKILL);
    let killed = folder.read("book.xlsx");
    folder.write("book.xlsx", &old);
    folder.ok(line);
    assert!(killed == folder.read("book.xlsx"));
}

#[test]
fn an_interrupted_or_overtaken_run_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.book("book.xlsx", &[("Mine", "1")]);
    let mut run = Running::piped(&folder, "export room.txt --spin --frames 1000000 -o long.gif");
    eventually("a temporary file", || has_temporary(&folder));
    run.signal(libc::SIGINT);
    assert_eq!(folder.files(), ["book.xlsx", "room.txt"]);

    let run = Running::piped(&folder, "export room.txt --spin --frames 9000 --into book.xlsx");
    eventually("a temporary file", || has_temporary(&folder));
    folder.book("book.xlsx", &[("Mine", "saved meanwhile")]);
    run.until("changed while we worked");
    assert_eq!((folder.files().len(), folder.sheet_names("book.xlsx").len()), (2, 1));
}

#[test]
fn when_no_more_can_be_written_nothing_is_harmed() {
    let folder = Folder::new();
    folder.book("book.xlsx", &[("Mine", "1")]);
    let old = folder.read("book.xlsx");
    for output in ["--into book.xlsx", "-o new.xlsx", "-o new.gif"] {
        let limit_size = || {
            unsafe { libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: 30_000, rlim_max: 30_000 }) };
            Ok(())
        };
        let mut command = folder.command(&format!("export room.txt --spin {output}"));
        let output = unsafe { command.pre_exec(limit_size) }.output().unwrap();
        assert!(output.status.code() == Some(1) && printed(&output).contains("cannot write"), "{}", printed(&output));
        assert!(folder.files() == ["book.xlsx", "room.txt"] && folder.read("book.xlsx") == old);
    }
}
