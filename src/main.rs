//! The `sheetcast` command.

fn main() -> std::process::ExitCode {
    sheetcast::cli::main(std::env::args_os().collect())
}
