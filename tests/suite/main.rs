//! Tests from outside: each runs the command or the library, decodes what it wrote, and compares that with an
//! answer found another way. They are one program, because each would take as long to link.

mod camera;
mod compiled;
mod docs;
mod faults;
mod fuzz;
mod game;
mod into;
mod judges;
mod life;
#[cfg(unix)]
mod live;
mod outputs;
mod pictures;
mod reading;
mod samples;
mod segments;
mod support;
mod tiles;
mod xlsb;
