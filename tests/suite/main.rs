//! Tests from outside: each runs the command or the library, decodes what it wrote, and compares that with an
//! answer found another way. They are one program, because each would take as long to link.

mod aseprite;
mod borders;
mod camera;
mod compiled;
mod controls;
mod costly;
mod dependents;
mod docs;
mod faults;
mod files;
mod fuzz;
mod game;
mod idle;
mod into;
mod judges;
mod layers;
mod life;
#[cfg(unix)]
mod live;
mod memory;
mod mystery;
mod outputs;
mod ownership;
mod page;
mod paint;
mod pictures;
mod printing;
mod quiz;
mod reading;
mod returning;
mod samples;
mod segments;
mod several;
mod state;
mod strangers;
mod support;
mod tables;
mod tiled;
mod tiles;
mod turns;
mod video;
mod weighing;
mod xlsb;
