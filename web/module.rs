//! The library as a WebAssembly module. `src/engine/module.ts` is the other side.

use std::cell::RefCell;

use sheetcast::page::{Reply, Workspace};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn progress(done: f64, total: f64);
}

#[derive(Default)]
struct Exchange {
    workspace: Workspace,
    /// A request's JSON, and then its bytes.
    given: Vec<Vec<u8>>,
    /// It is kept until the next request, for the caller to copy.
    reply: Reply,
    /// The address and length of the reply's JSON, and of its bytes.
    places: [usize; 4],
}

thread_local! {
    static EXCHANGE: RefCell<Exchange> = RefCell::default();
}

/// Room for the caller to put the next part of a request in.
#[unsafe(no_mangle)]
pub extern "C" fn give(length: usize) -> *mut u8 {
    EXCHANGE.with_borrow_mut(|exchange| {
        let mut room = vec![0; length];
        let address = room.as_mut_ptr();
        exchange.given.push(room);
        address
    })
}

/// Answers the request that was given, and says where the reply is.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> *const usize {
    EXCHANGE.with_borrow_mut(|Exchange { workspace, given, reply, places }| {
        *reply = Reply::default();
        let bytes = given.pop().unwrap_or_default();
        let request = given.pop().unwrap_or_default();
        *reply = workspace.answer(&request, bytes, &|done, total| progress(done as f64, total as f64));
        *places = [reply.json.as_ptr() as usize, reply.json.len(), reply.bytes.as_ptr() as usize, reply.bytes.len()];
        places.as_ptr()
    })
}
