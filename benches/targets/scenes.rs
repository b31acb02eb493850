use std::path::{Path, PathBuf};

use ruminate::internals::{
    Action, Checksums, Facing, Input, Kind, Luck, MapSource, Point, Release, Replace, Replay, Run,
    Stroke, Style, Terrain, World, footing, generate, save_map, to_ron,
};

/// 1920 by 696, with a border, so that a sheep has nowhere to leave by.
pub fn cavern() -> Terrain {
    generate(Style::Cavern, 3, 1920, 696).unwrap()
}

pub fn replay_on(terrain: Terrain, inputs: Vec<Input>) -> Replay {
    Replay { inputs: inputs.into(), ..Replay::new(MapSource::Packed("bench".into()), terrain, 0) }
}

/// The first seed under which a sheep hops about for the whole of its 20 s.
pub fn hopping_sheep() -> Replay {
    let terrain = cavern();
    let at = footing::nearest(&terrain, Point::new(300, 500)).unwrap();
    let mut replay = replay_on(
        terrain,
        vec![Input {
            frame: 0,
            action: Action::Release(Release::new(Kind::Sheep, at, Facing::Right)),
        }],
    );
    replay.seed = (0..).find(|&seed| Run::watch(&replay, seed, |_, _| {}).frame() == 1000).unwrap();
    replay
}

/// An animal every 90 frames, of each kind in turn, on whatever ground is left. Blasts would soon
/// leave none, so a stroke of new land comes with each.
pub fn busy(terrain: Terrain, frames: u32) -> Replay {
    let (mut world, mut luck, mut events) =
        (World::new(terrain.clone(), 0, Default::default(), &[]), Luck::new(2, 0), Vec::new());
    let mut inputs = Vec::new();
    for frame in (0..frames).step_by(90) {
        while world.frame() < frame {
            events.clear();
            world.tick(&mut events);
        }
        let (width, height) = (i64::from(terrain.width()), i64::from(terrain.height()));
        let mut spot = || {
            Point::new(
                luck.between(200, width - 200) as i32,
                luck.between(height / 4, height * 9 / 10) as i32,
            )
        };
        let middle = spot();
        let mut add = |world: &mut World, action: Action| {
            world.apply(&action, &mut events);
            inputs.push(Input { frame, action });
        };
        add(
            &mut world,
            Action::Paint(Stroke {
                land: true,
                size_px: 63,
                path: vec![middle.moved(-100, 0), middle.moved(100, 0)],
            }),
        );
        let at = std::iter::repeat_with(&mut spot)
            .take(100)
            .find_map(|near| footing::nearest(world.terrain(), near))
            .unwrap();
        let number = world.released() as usize;
        add(
            &mut world,
            Action::Release(Release::new(
                Kind::ALL[number % 6],
                at,
                [Facing::Left, Facing::Right][number / 6 % 2],
            )),
        );
    }
    replay_on(terrain, inputs)
}

/// With its map as a PNG beside it.
pub fn saved(mut replay: Replay, folder: &Path, name: &str) -> PathBuf {
    let path = folder.join(name).with_extension("ron");
    save_map(&replay.terrain, &path.with_extension("png"), Replace::IfThere).unwrap();
    replay.map = MapSource::File(path.with_extension("png"));
    std::fs::write(&path, to_ron(&replay, &Checksums::without_states(&replay), &path).unwrap())
        .unwrap();
    path
}
