//! The command: flags in, messages out.

mod args;
mod batch;
mod call;
mod check;
mod inference;
mod inputs;
mod play;
mod record;
mod report;
mod screen;
mod watch;
mod wording;
mod write;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::problem::{Fault, Problem, Result};
use crate::settings::Command;
use call::Call;
use write::BatchResult;

/// Asks a game to end, so that it can write its recording first.
static STOP: AtomicBool = AtomicBool::new(false);

/// Runs the command on a command line, whose first word is the program. It takes over the process's signals.
pub fn main(mut words: Vec<OsString>) -> ExitCode {
    crate::platform::keep_freed_memory();
    let preloaded = inference::insert_command(&mut words);
    let matches = report::parse_or_exit(&words);
    let Some((name, matches)) = matches.subcommand() else { return ExitCode::from(2) };
    let Ok(command) = Command::parse(name) else { return print_reference(matches) };
    crate::platform::enable_colours();
    prepare_for_interruption();
    match Call::new(command, matches).and_then(|call| dispatch(&call.with_preloaded(preloaded))) {
        Ok(status) => status,
        Err(problem) => {
            report::eprint("error", wording::problem(&problem));
            ExitCode::from(if problem.fault() == Fault::Call { 2 } else { 1 })
        }
    }
}

fn print_reference(matches: &clap::ArgMatches) -> ExitCode {
    let mut interface = args::interface();
    let mut text = vec![];
    if let Ok(Some(&shell)) = matches.try_get_one::<clap_complete::Shell>("shell") {
        clap_complete::generate(shell, &mut interface, "sheetcast", &mut text);
    } else {
        interface.build();
        // Writing to memory cannot fail.
        let _ = clap_mangen::Man::new(interface.clone()).render(&mut text);
        for command in interface.get_subcommands().filter(|command| command.get_name() != "help") {
            let name = command.get_name().to_uppercase();
            let page = clap_mangen::Man::new(command.clone());
            let mut options = vec![];
            let _ = page.render_options_section(&mut options);
            text.extend(
                format!(".SH \"SHEETCAST {name}\"\n{}\n", command.get_before_help().unwrap_or_default()).bytes(),
            );
            text.extend(String::from_utf8_lossy(&options).replace(".SH ", ".SS ").bytes());
        }
    }
    report::print_verbatim(String::from_utf8_lossy(&text).trim_end());
    ExitCode::SUCCESS
}

fn prepare_for_interruption() {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crate::util::guard::is_guarded() {
            screen::restore();
            print_panic(panic);
        }
    }));
    // Without the handler a temporary file could stay behind, which is no reason not to run.
    let _ = ctrlc::set_handler(|| {
        if !screen::is_active() || STOP.swap(true, Ordering::SeqCst) {
            screen::restore();
            crate::platform::clean_up_and_exit(130);
        }
    });
    // A limit on file size then fails the write, like a full disk, where it would have killed the process.
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no code of ours.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

fn dispatch(call: &Call<'_>) -> Result<ExitCode> {
    if call.job.command == Command::Play {
        return play::run(call).map(|()| ExitCode::SUCCESS);
    }
    let calls = call.for_each_input()?;
    let mut opens = call.has("open");
    let mut run = || {
        let done = match calls.as_deref() {
            _ if call.job.command == Command::Check => check::run(call, calls.as_deref()),
            Some(calls) => batch::write(calls, opens),
            None => write::one(call, opens, "").map(|path| BatchResult { written: vec![path], faults: vec![] }),
        };
        opens &= done.is_err();
        done
    };
    if !call.has("watch") {
        return Ok(run()?.status());
    }
    if call.is_piped() {
        return Err(Problem::call("--watch: standard output holds one file", "give -o a file's name"));
    }
    watch::repeat(&call.job, || run().map(|done| done.written)).map(|()| ExitCode::SUCCESS)
}
