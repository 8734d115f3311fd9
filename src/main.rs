//! The `sheetcast` command.

fn main() -> std::process::ExitCode {
    sheetcast::cli::main()
}
