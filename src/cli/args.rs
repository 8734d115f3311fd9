//! The command line: each command, and its flags from the table of settings.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, value_parser};

use crate::export::Medium;
use crate::formulas::selftest;
use crate::settings::{Command, SETTINGS, Setting};
use crate::templates::{Starter, escape};

/// Each command's purpose, and an example.
const ABOUT: [(Command, &str, &str); 9] = [
    (Command::Render, "Draw one frame", "render grid.xlsx -o frame.xlsx"),
    (Command::Export, "Draw a sequence of frames", "export grid.xlsx --tour -o walk.gif"),
    (
        Command::Life,
        "Run Life, Wireworld or a rule of your own, a sheet for each generation",
        "life life.xlsx -n 50 -o generations.xlsx",
    ),
    (
        Command::Compile,
        "Make a workbook that runs by itself, on formulas alone",
        "compile dungeon.xlsx -o playable.xlsx",
    ),
    (Command::Play, "Play it in the terminal", "play dungeon.xlsx --record run.txt"),
    (Command::New, "Write a starter workbook", "new grid -o grid.xlsx"),
    (Command::Import, "Turn another tool's file into a workbook to edit", "import doom.wad --level E1M1 -o e1m1.xlsx"),
    (Command::Check, "Say what was read and guessed, draw it small, and list every problem", "check grid.xlsx"),
    (
        Command::Mystery,
        "Make a picture that pupils reveal by answering questions",
        "mystery cat.png --questions quiz.xlsx -o lesson.xlsx",
    ),
];

pub fn interface() -> clap::Command {
    let shell = Arg::new("shell")
        .required(true)
        .value_parser(value_parser!(clap_complete::Shell))
        .help("The shell to complete in");
    clap::Command::new("sheetcast")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A spreadsheet as a framebuffer: draw a map in cells, and get frames back in cells")
        .before_help("Example: sheetcast new grid -o grid.xlsx; sheetcast grid.xlsx")
        .override_usage("sheetcast <COMMAND> [OPTIONS]\n       sheetcast <INPUT> [OPTIONS]    (render, life or export, to suit the file)")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(ABOUT.map(|(command, about, example)| clap::Command::new(Command::ALL[command as usize].1).defer(with_flags).about(about).before_help(format!("Example: sheetcast {example}"))))
        .subcommand(clap::Command::new("completions").about("Print shell completions").before_help("Example: sheetcast completions bash").arg(shell))
        .subcommand(clap::Command::new("manual").about("Print the manual page, in roff").before_help("Example: sheetcast manual | man -l -"))
}

/// Called only for the command that is run, since making every command's flags would slow each start.
fn with_flags(subcommand: clap::Command) -> clap::Command {
    use Command::{Check, Compile, Export, Import, Life, Mystery, New, Play, Render};
    let Ok(command) = Command::parse(subcommand.get_name()) else { return subcommand };
    let path = |name: &'static str, value, help| {
        Arg::new(name)
            .long(name)
            .value_name(value)
            .value_parser(value_parser!(PathBuf))
            .help(help)
            .help_heading("Output")
    };
    let switch = |name: &'static str, help| {
        Arg::new(name).long(name).action(ArgAction::SetTrue).help(help).help_heading("Output")
    };
    let path_input = Arg::new("input").value_parser(value_parser!(PathBuf));
    let input = match command {
        New => Arg::new("input")
            .value_name("KIND")
            .value_parser(PossibleValuesParser::new(
                Starter::ALL.iter().map(|kind| kind.1).chain([escape::NAME, selftest::NAME]),
            ))
            .help("What to start with"),
        Import => path_input.value_name("FILE").help("An OBJ mesh, a Doom WAD, a Tiled map, or a picture of tiles"),
        Mystery => path_input
            .value_name("PICTURE")
            .help("A picture, a workbook of painted cells, or anything else that render draws"),
        Play => {
            path_input.value_name("INPUT").help("A workbook, CSV, text, pattern or level file; - for standard input")
        }
        _ => {
            let kinds = match command {
                Life => "Workbook, CSV, text or pattern",
                Compile => "Workbook, CSV, text, pattern or level",
                _ => "Workbook, CSV, text, pattern, level, picture or video",
            };
            let help = format!("{kinds} files, or a folder of them; - for standard input");
            path_input.value_name("INPUT").action(ArgAction::Append).help(help)
        }
    };
    let output_help = match command {
        // clap takes `{n}` for a line break, unless a style, which shows as nothing, is inside it.
        Render | Export | Life => {
            "An .xlsx, .png, .gif or .mp4 file, or - for the terminal; {\x1b[0mn} in the name gives a file for each frame, and {name} for each input [default: <input>-<command>.xlsx]"
        }
        New => "The workbook to write [default: <KIND>-new.xlsx]",
        Mystery => {
            "The lesson to write; the teacher's key goes beside it, with -key in its name [default: <questions>-mystery.xlsx]"
        }
        Check => "The workbook that --sectors writes [default: <input>-check.xlsx]",
        Compile => "The workbook to write; {name} in it gives one for each input [default: <input>-compile.xlsx]",
        _ => "The workbook to write [default: <input>-<command>.xlsx]",
    };
    let output = path("output", "PATH", output_help).short('o');
    let formats = Medium::all().filter(|(_, medium)| command.makes_frames() || matches!(medium, Medium::Workbook));
    let format = Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .value_parser(PossibleValuesParser::new(formats.map(|(extension, _)| extension)))
        .ignore_case(true)
        .help("With -o -, write a file of this kind to standard output")
        .help_heading("Output");
    let writers = &[Render, Export, Life, Compile, New, Import, Mystery];
    let own: [(&[Command], Arg); 10] = [
        (writers, output.clone()),
        (writers, format),
        (&[Check], output.requires("sectors")),
        (
            &[Render, Export, Life, Compile, Import, Mystery],
            path("into", "BOOK", "Write into this xlsx or xlsm workbook, which may be the input")
                .conflicts_with("output"),
        ),
        (
            &[Render, Export, Life, Compile, Check],
            switch("watch", "Do it again whenever the input is saved; with no output named, in the terminal"),
        ),
        (writers, switch("open", "Open the result in its usual program")),
        (&[Check], switch("json", "Print one JSON object")),
        (&[Check], switch("sectors", "Write a segment map's split table and occupancy block")),
        (&[Play, Export], path("record", "FILE", "Write the moves to this file, for export --moves '@FILE'")),
        (
            &[New],
            path("pictures", "FILE", "Three pictures of your own for the match game")
                .num_args(3)
                .help_heading("Making"),
        ),
    ];
    let flags = SETTINGS.iter().filter(|setting| setting.is_flag_of(command));
    subcommand
        .args_override_self(true)
        .arg(input.required(true))
        .args(own.into_iter().filter(|(commands, _)| commands.contains(&command)).map(|(_, arg)| arg))
        .args(flags.map(|setting| flag(setting, command)))
}

fn flag(setting: &'static Setting, command: Command) -> Arg {
    let help = setting.help(command).worded(super::wording::flag);
    let arg = Arg::new(setting.name).long(setting.name).help(help).help_heading(setting.group);
    let arg = match setting.alias() {
        Some(letter) if letter.len() == 1 => arg.short(letter.chars().next()),
        Some(alias) => arg.alias(alias),
        None => arg,
    };
    match setting.value {
        // `--hud=no` turns off what a sheet, or play, turns on.
        "" => arg.num_args(0..=1).require_equals(true).default_missing_value("yes").value_name("yes|no"),
        value => arg.value_name(value).allow_hyphen_values(true),
    }
}
