//! The command's own jobs, from a program: `cargo run --example maze_tour`.

use sheetcast::{Job, Problem};

fn main() -> Result<(), Problem> {
    Job::starter("maze").set("cells", "11x11")?.set("seed", 7)?.set("force", true)?.save("example-maze.xlsx")?;
    let tour = Job::export("example-maze.xlsx").set("size", "160x100")?.set("minimap", true)?;
    for note in tour.save("example-maze.gif")? {
        eprintln!("note: {note}");
    }
    println!("the way out takes {} frames", tour.film()?.frames().count());
    Ok(())
}
