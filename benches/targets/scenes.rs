use std::path::{Path, PathBuf};

use ruminate::internals::{
    Action, Border, Checksums, Facing, Input, Kind, Luck, Map, MapSource, Point, Rect, Release,
    Replace, Replay, Run, Stroke, Style, Terrain, World, Worm, footing, generate, mix, to_ron,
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

/// An animal every 90 frames, of each kind in turn, among 20 worms, on whatever ground is left.
/// Blasts would soon leave none, so a stroke of new land comes with each.
pub fn busy(terrain: Terrain, frames: u32) -> Replay {
    let mut empty = replay_on(terrain.clone(), Vec::new());
    // The worms must last the hour, so walls keep them from the water.
    empty.scheme.water = Some(terrain.height());
    empty.scheme.border = Some(Border::Walls);
    let ground =
        |n| footing::nearest(&empty.terrain_in_play(), Point::new(n * terrain.width() / 21, 400));
    let places = (1..=20).filter_map(ground);
    empty.worms = places.map(|at| Worm::new(at.moved(0, -4), 1_000_000)).collect();
    let mut world = empty.world(0);
    let mut luck = Luck::new(2, 0);
    let mut events = Vec::new();
    let mut inputs = Vec::new();
    for frame in (0..frames).step_by(90) {
        while world.frame() < frame {
            events.clear();
            world.tick(&mut events);
        }
        let width = i64::from(terrain.width());
        let height = i64::from(terrain.height());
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
    Replay { inputs: inputs.into(), ..empty }
}

/// On a detailed map in 64 colours: rough stones of eight hues, each lit from above and grainy.
pub fn in_colour(replay: Replay) -> Replay {
    const HUES: [[i32; 3]; 8] = [
        [150, 104, 62],
        [128, 88, 54],
        [170, 124, 78],
        [112, 100, 92],
        [140, 128, 116],
        [96, 70, 48],
        [158, 92, 60],
        [110, 124, 70],
    ];
    let colour_at = |at: Point| {
        let course = at.y / 14;
        let along = at.x + 11 * course;
        let hue = HUES[mix((course as u64) << 32 | (along / 26) as u64) as usize % HUES.len()];
        let grain = (mix((at.y as u64) << 32 | at.x as u64) % 4) as i32;
        let shade = match at.y % 14 {
            _ if along % 26 == 0 => 0,
            0 => 0,
            1..5 => 4 + grain,
            _ => 1 + grain,
        };
        hue.map(|level| (level * (8 + shade) / 12) as u8)
    };
    Replay { colours: Map::of(replay.terrain.clone()).painted(colour_at).colours, ..replay }
}

/// With its map as a PNG beside it, or inside it if it has colours.
pub fn saved(mut replay: Replay, folder: &Path, name: &str) -> PathBuf {
    let path = folder.join(name).with_extension("ron");
    if replay.colours.is_none() {
        Map::of(replay.terrain.clone())
            .save(&path.with_extension("png"), Replace::IfThere)
            .unwrap();
        replay.map = MapSource::File(path.with_extension("png"));
    }
    std::fs::write(&path, to_ron(&replay, &Checksums::without_states(&replay), &path).unwrap())
        .unwrap();
    path
}

/// The first row of the plain's land.
pub const GROUND_Y: i32 = 500;

pub fn plain() -> Terrain {
    let mut plain = Terrain::new(1920, 696).unwrap();
    plain.fill(Rect { top: GROUND_Y, ..plain.bounds() }, true);
    plain
}

pub fn release(kind: Kind, x: i32) -> Action {
    Action::Release(Release::new(kind, Point::new(x, GROUND_Y - 1), Facing::Right))
}

/// As many skunks and worms as there can be, side by side among 200 mines and 200 drums, and all the
/// skunks gassing.
pub fn crowd() -> Replay {
    let spread = || (0..1000).map(|n| 20 + n * 1880 / 1000);
    let skunks = spread().map(|x| Input { frame: 0, action: release(Kind::Skunk, x) });
    let presses = (0..1000).map(|n| Input { frame: 1 + n / 10, action: Action::Space });
    let mut replay = Replay {
        worms: spread().map(|x| Worm::new(Point::new(x, GROUND_Y - 1), 1_000_000)).collect(),
        mines: spread().step_by(5).map(|x| Point::new(x, GROUND_Y - 1)).collect(),
        drums: spread().skip(2).step_by(5).map(|x| Point::new(x, GROUND_Y - 1)).collect(),
        ..replay_on(plain(), skunks.chain(presses).collect())
    };
    replay.terrain.border = Border::Cavern;
    replay
}

/// Each as long and as wide as a stroke can be, and rubbed out by the next.
pub fn strokes() -> Replay {
    let stroke = |frame: u32| {
        let y = 100 + frame as i32 / 2 % 500;
        let path = vec![Point::new(0, y), Point::new(1919, y), Point::new(0, y + 60)];
        let stroke = Stroke { land: frame.is_multiple_of(2), size_px: Stroke::MAX_SIZE_PX, path };
        Input { frame, action: Action::Paint(stroke) }
    };
    let sheep = Release::new(Kind::Sheep, Point::new(900, 20), Facing::Right);
    let last = Input { frame: 10_000, action: Action::Release(sheep) };
    replay_on(plain(), (0..10_000).map(stroke).chain([last]).collect())
}
