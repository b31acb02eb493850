use std::io::{self, Write};

use super::args::ReplayName;
use crate::file::Result;
use crate::replay::Run;
use crate::sim::{Point, Vector, World};

/// Print CSV, with a row for each living animal in each frame
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruminate trace tour > tour.csv")]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = self.replay.load()?;
        writeln!(out, "frame,animal,kind,x,y,vx,vy,facing,state,walk_mode,fuse_frames")?;
        Run::play(&replay, replay.seed, |world, _| write_rows(world, out))?;
        Ok(())
    }
}

fn write_rows(world: &World, out: &mut impl Write) -> io::Result<()> {
    let frame = world.frame();
    for animal in world.animals() {
        let id = animal.id;
        let kind = animal.kind.id();
        let Point { x, y } = animal.at();
        let Vector { x: vx, y: vy } = animal.speed();
        let facing = animal.facing.name();
        let state = animal.state.name();
        let walk_mode = world.solid_to(animal).in_walk_mode();
        let fuse = animal.fuse_frames;
        writeln!(out, "{frame},{id},{kind},{x},{y},{vx},{vy},{facing},{state},{walk_mode},{fuse}")?;
    }
    Ok(())
}
