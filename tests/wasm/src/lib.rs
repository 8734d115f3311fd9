//! The library as a WebAssembly module, which `compare.mjs` calls.

use std::sync::Mutex;

use sheetcast::{Job, Problem};

/// The call, a word to a line; then the input; then any workbook to write into.
static GIVEN: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());
static RESULT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Room for the caller to put the next of those in.
#[unsafe(no_mangle)]
pub extern "C" fn give(length: usize) -> *mut u8 {
    let mut given = GIVEN.lock().unwrap();
    given.push(vec![0; length]);
    given.last_mut().unwrap().as_mut_ptr()
}

/// Gives the length of the result, which is the message if the job fails.
#[unsafe(no_mangle)]
pub extern "C" fn run() -> usize {
    let given = std::mem::take(&mut *GIVEN.lock().unwrap());
    let mut result = RESULT.lock().unwrap();
    *result = write(&given).unwrap_or_else(|problem| problem.to_string().into_bytes());
    result.len()
}

#[unsafe(no_mangle)]
pub extern "C" fn result() -> *const u8 {
    RESULT.lock().unwrap().as_ptr()
}

fn write(given: &[Vec<u8>]) -> Result<Vec<u8>, Problem> {
    let words: Vec<&str> = std::str::from_utf8(&given[0]).unwrap().lines().collect();
    let [format, command, input, flags @ ..] = &words[..] else { panic!("too few words") };
    let job = match *command {
        "render" => Job::render(input),
        "export" => Job::export(input),
        "life" => Job::life(input),
        "compile" => Job::compile(input),
        "import" => Job::import(input),
        "new" => Job::starter(input),
        _ => panic!("no such command"),
    };
    let mut job = job.with_file(input, given[1].clone());
    for flag in flags {
        let (name, value) = flag.split_once('=').unwrap_or((flag, "yes"));
        job = job.set(name, value)?;
    }
    let mut bytes = vec![];
    match given.get(2) {
        Some(workbook) => job.write_into(workbook.clone(), &mut bytes)?,
        None => job.write_to(&mut bytes, format)?,
    };
    Ok(bytes)
}
