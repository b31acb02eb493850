//! The scenes of the predict drill: one builder for each rule about the ground. A builder picks
//! sizes on both sides of its threshold, and knows nothing of the answer. Every rule here holds
//! under both sets of rules, so none is about worms, which only the Article rules walk through.

use super::arena::{Arena, BACK, BOTTOM, Dice, FRONT, TOP};
use crate::sim::{Kind, Rect};

const HOPPERS: &[Kind] = &[Kind::Sheep, Kind::Skunk, Kind::Mole];
const OTHERS: &[Kind] = &[Kind::OldWoman, Kind::SallyArmy, Kind::Cow];
const ALL: &[Kind] = &Kind::ALL;

/// The most that a small terminal shows at a dot a pixel.
pub const LARGEST_AREA_PX: (i32, i32) = (100, 68);

/// The claims that the course's puzzles teach, as docs/rules.md numbers them.
pub const COURSE_CLAIMS: [u8; 14] = [1, 3, 4, 6, 7, 8, 11, 13, 14, 17, 18, 19, 22, 23];

/// A rule, and how to ask about it.
#[derive(Debug)]
pub struct GroundRule {
    /// Its name in the record of progress, which must never change.
    pub key: &'static str,
    pub name: &'static str,
    /// The claims that it teaches, as docs/rules.md numbers them.
    pub claims: &'static [u8],
    pub animals: &'static [Kind],
    /// It asks whether the animal gets across, and not what it does first.
    pub is_crossing: bool,
    pub lesson: &'static str,
    build: fn(&mut Sketch),
}

impl GroundRule {
    const fn new(
        key: &'static str,
        name: &'static str,
        claims: &'static [u8],
        animals: &'static [Kind],
        build: fn(&mut Sketch),
        lesson: &'static str,
    ) -> Self {
        Self { key, name, claims, animals, is_crossing: false, lesson, build }
    }

    pub fn sketch<'a>(&self, dice: &'a mut Dice) -> Sketch<'a> {
        let arena = Arena::new(dice.one_of(self.animals), dice);
        let mut sketch = Sketch {
            arena,
            dice,
            measurements: Vec::new(),
            spot: 0,
            far: 0,
            lowest: 0,
            highest: 5,
        };
        (self.build)(&mut sketch);
        sketch
    }
}

#[rustfmt::skip]
pub static GROUND_RULES: [GroundRule; 19] = [
    GroundRule::new("the near probe", "pebbles", &[1, 2], HOPPERS, near_probe,
        "Sheep, skunks and moles hop 20 px before anything 1 to 5 px up. They walk under what is \
         6 to 8 px up."),
    GroundRule::new("the far probe", "rocks ahead", &[2, 3], HOPPERS, far_probe,
        "Sheep, skunks and moles hop 50 px before anything 9 to 13 px up, whatever is under it."),
    GroundRule::new("drops", "drops", &[4], ALL, low_drop,
        "Every animal walks down a drop of 3 px, and hops at a deeper one."),
    GroundRule::new("downhill", "downhill", &[5], ALL, downhill,
        "An animal hops if one stride takes it down more than 3 px. Sheep, skunks and cows stride \
         2 px, the rest 1 at most. Under a roof, a mole manages 7 down."),
    GroundRule::new("the roof's height", "a roof overhead", &[6], HOPPERS, roof_height,
        "Land 49 to 53 px above a sheep, skunk or mole puts it in walk mode: it never hops."),
    GroundRule::new("walk mode", "walk mode", &[7, 8], ALL, walk_mode,
        "Under a roof, sheep, skunks and moles turn at walls and walk off cliffs. The others take \
         no notice of a roof."),
    GroundRule::new("who has probes", "who feels ahead", &[8], ALL, who_has_probes,
        "Only sheep, skunks and moles feel ahead, and hop at what they find."),
    GroundRule::new("a roof pixel at a cliff", "a speck over a cliff", &[9], &[Kind::Sheep], roof_pixel,
        "One speck of roof stops a sheep's hop if it is 2 px past the cliff. Right over the edge, \
         the sheep is out from under it too soon."),
    GroundRule::new("leaving a roof", "leaving a roof", &[10], HOPPERS, leaving_a_roof,
        "Out from under a roof, a sheep, skunk or mole still hops at a pebble, unless that is \
         nearer than 14 px by then."),
    GroundRule::new("close to a wall", "close to a wall", &[11], HOPPERS, close_wall,
        "Within 13 px of a wall, a sheep, skunk or mole doesn't hop at it. It walks into it, and \
         turns."),
    GroundRule::new("gaps in walk mode", "gaps under a roof", &[15], HOPPERS, roofed_gap,
        "Under a roof, a sheep, skunk or mole walks over a gap of 6 px, and falls into one of 8."),
    GroundRule::new("narrow dips", "narrow dips", &[16], HOPPERS, dip,
        "A sheep, skunk or mole walks over a dip 6 px wide, and hops at one of 8."),
    GroundRule { is_crossing: true, ..GroundRule::new("wide gaps", "wide gaps", &[17], OTHERS, wide_gap,
        "Old women, Sally Armies and cows always hop over a gap of 12 px, and always fall into \
         one of 19. In between, it is luck.") },
    GroundRule::new("steps", "steps", &[18], ALL, step,
        "A mole steps up 8 px, and the others 4. A higher step turns them back, and blows up a cow."),
    GroundRule::new("a cow on a slope", "a cow on a slope", &[19], &[Kind::Cow], cow_slope,
        "A cow strides 2 px, and steps up 4 at most. On a steeper slope it explodes."),
    GroundRule::new("uphill", "uphill", &[20], HOPPERS, uphill,
        "Sheep, skunks and moles hop at a hill, but walk up it under a roof. On a thin strip, \
         only the skunk hops."),
    GroundRule::new("a hop after a climb", "a hop after a climb", &[21], HOPPERS, climb,
        "A sheep, skunk or mole hops before a step. If it starts within 13 px of one 4 px high, \
         it climbs first, and then hops."),
    GroundRule::new("low ceilings", "low ceilings", &[22], ALL, ceiling,
        "An animal is 5 px high. A step that leaves it less room than that stops it."),
    GroundRule::new("thin shelves", "thin ceilings", &[23], &[Kind::Mole, Kind::Mole, Kind::Sheep, Kind::Cow], shelves,
        "Only the mole steps high enough, 8 px, to go right through a thin ceiling."),
];

/// An arena that describes what is put on it, and keeps track of what must be on show.
pub struct Sketch<'a> {
    pub arena: Arena,
    dice: &'a mut Dice,
    pub measurements: Vec<String>,
    /// How far ahead the thing in question starts.
    pub spot: i32,
    far: i32,
    lowest: i32,
    highest: i32,
}

impl Sketch<'_> {
    /// An animal that gets this far ahead has walked past it all.
    pub fn end(&self) -> i32 {
        self.far + 14
    }

    pub fn area(&self) -> Rect {
        let bottom = self.lowest - 4;
        let top = (self.highest + 4).max(20).min(bottom + LARGEST_AREA_PX.1 - 1);
        self.arena.rect(-11..=self.far + 8, bottom..=top)
    }

    fn show(&mut self, ahead: i32, height: i32) {
        self.far = self.far.max(ahead);
        self.lowest = self.lowest.min(height);
        self.highest = self.highest.max(height);
    }

    fn tell(&mut self, measurement: impl Into<String>) {
        self.measurements.push(measurement.into());
    }

    fn is_hopper(&self) -> bool {
        HOPPERS.contains(&self.arena.kind)
    }

    /// Picks the spot.
    fn within(&mut self, nearest: i32, furthest: i32) -> i32 {
        self.spot = self.dice.within(nearest..=furthest);
        self.show(self.spot, 0);
        self.spot
    }

    fn close_by(&mut self) -> i32 {
        self.within(14, 25)
    }

    /// Picks a spot out of every probe's reach, so that either kind of hop could come.
    fn far_off(&mut self) -> i32 {
        self.within(56, 66)
    }

    fn speck(&mut self, ahead: i32, height: i32) {
        self.arena.land(ahead..=ahead, height..=height);
        self.show(ahead, height);
        self.tell(format!("a speck {ahead} px ahead and {height} px up"));
    }

    fn post(&mut self, ahead: i32, width: i32, height: i32) {
        self.arena.land(ahead..=ahead + width - 1, 1..=height);
        self.show(ahead + width, height);
        self.tell(format!("a wall {ahead} px ahead, {height} px high and {width} thick"));
    }

    fn step(&mut self, ahead: i32, height: i32) {
        self.arena.land(ahead..=FRONT, 1..=height);
        self.show(ahead, height + 5);
        self.tell(format!("a step {ahead} px ahead, {height} px high"));
    }

    /// `edge` is the last column of ground.
    fn cliff(&mut self, edge: i32) {
        self.arena.air(edge + 1..=FRONT, BOTTOM..=0);
        self.show(edge, -5);
        self.tell(format!("a cliff's edge {edge} px ahead"));
    }

    fn gap(&mut self, ahead: i32, width: i32, depth: Option<i32>) {
        self.arena.air(ahead..=ahead + width - 1, depth.map_or(BOTTOM, |depth| 1 - depth)..=0);
        self.show(ahead + width, -5);
        let deep = depth.map_or(String::new(), |depth| format!(" and {depth} deep"));
        self.tell(format!("a gap {ahead} px ahead, {width} px wide{deep}"));
    }

    fn roof(&mut self, lowest: i32, highest: i32) {
        self.arena.land(BACK..=FRONT, lowest..=highest);
        self.show(0, highest);
        self.tell(if lowest == highest {
            format!("a thin roof, {lowest} px up")
        } else {
            format!("a roof, {lowest} to {highest} px up")
        });
    }

    /// This roof keeps walk mode on through any step.
    fn thick_roof(&mut self) {
        self.roof(42, 64);
    }

    /// From `foot`, the ground changes by `slope` in each of that many columns.
    fn ramp(&mut self, foot: i32, slope: i32, columns: i32) {
        for column in 1..=columns {
            let from = foot + column - 1;
            let height = slope * column;
            if slope > 0 {
                self.arena.land(from..=FRONT, 1..=height);
            } else {
                self.arena.air(from..=FRONT, height + 1..=0);
            }
        }
        self.show(foot + columns, slope * columns + if slope > 0 { 5 } else { 0 });
        let way = if slope > 0 { "up" } else { "down" };
        self.tell(format!("a slope {foot} px ahead: {} px {way} for each 1 along", slope.abs()));
    }
}

fn near_probe(sketch: &mut Sketch) {
    let ahead = sketch.far_off();
    let height = sketch.dice.one_of(&[1, 3, 5, 5, 5, 6, 6, 6, 7]);
    sketch.speck(ahead, height);
}

fn far_probe(sketch: &mut Sketch) {
    let ahead = sketch.far_off();
    let height = sketch.dice.one_of(&[8, 8, 9, 9, 13, 14]);
    if height < 10 && sketch.dice.toss() {
        sketch.post(ahead, 1, height);
    } else {
        sketch.speck(ahead, height);
    }
}

fn low_drop(sketch: &mut Sketch) {
    let ahead = sketch.close_by();
    let depth = sketch.dice.within(3..=4);
    sketch.arena.air(ahead..=FRONT, 1 - depth..=0);
    sketch.show(ahead, -depth);
    sketch.tell(format!("a drop of {depth} px, {ahead} px ahead"));
}

fn downhill(sketch: &mut Sketch) {
    let foot = sketch.close_by();
    let steeper = sketch.dice.within(0..=1);
    if sketch.arena.kind == Kind::Mole && sketch.dice.toss() {
        sketch.roof(24, 64);
        sketch.ramp(foot, -7 - steeper, 3);
    } else {
        let slope = steeper + if sketch.arena.kind.pace().pixel() < 2 { 3 } else { 1 };
        // It goes no deeper, or a hopper's probes would have a say.
        sketch.ramp(foot, -slope, 12 / slope);
    }
}

fn roof_height(sketch: &mut Sketch) {
    let height = sketch.dice.one_of(&[48, 48, 49, 49, 53, 54]);
    sketch.roof(height, height);
    if sketch.dice.toss() {
        let edge = sketch.close_by();
        sketch.cliff(edge);
    } else {
        let ahead = sketch.far_off();
        sketch.speck(ahead, 11);
    }
}

fn walk_mode(sketch: &mut Sketch) {
    sketch.roof(47, 55);
    let ahead = sketch.within(24, 36);
    if sketch.dice.within(0..=2) == 0 {
        let height = sketch.dice.within(10..=20);
        sketch.post(ahead, 4, height);
    } else {
        sketch.cliff(ahead);
    }
}

fn who_has_probes(sketch: &mut Sketch) {
    let ahead = sketch.far_off();
    let height = sketch.dice.one_of(&[2, 11]);
    sketch.speck(ahead, height);
}

/// Leaves out 1 px past the edge, where the answer hangs on the animal's last stride.
fn roof_pixel(sketch: &mut Sketch) {
    let edge = sketch.close_by();
    let past = sketch.dice.one_of(&[0, 2]);
    sketch.cliff(edge);
    sketch.speck(edge + past, 51);
}

fn leaving_a_roof(sketch: &mut Sketch) {
    let ahead = sketch.within(36, 46);
    let end = ahead - sketch.dice.one_of(&[17, 19, 22, 24]);
    sketch.arena.land(BACK..=end, 51..=51);
    sketch.show(end, 51);
    sketch.tell(format!("a roof 51 px up, which ends {end} px ahead"));
    sketch.speck(ahead, 2);
}

fn close_wall(sketch: &mut Sketch) {
    let ahead = if sketch.dice.toss() { sketch.within(10, 13) } else { sketch.within(17, 24) };
    let height = sketch.arena.kind.highest_step_px() + sketch.dice.one_of(&[1, 12]);
    sketch.post(ahead, 4, height);
}

/// Leaves out a width of 7 px, where the answer hangs on the animal's last stride.
fn roofed_gap(sketch: &mut Sketch) {
    sketch.roof(47, 55);
    let ahead = sketch.close_by();
    let width = sketch.dice.one_of(&[6, 8]);
    sketch.gap(ahead, width, None);
}

/// Leaves out a width of 7 px, as [`roofed_gap`] does.
fn dip(sketch: &mut Sketch) {
    let ahead = sketch.close_by();
    let width = sketch.dice.one_of(&[6, 8]);
    sketch.gap(ahead, width, Some(4));
}

/// Leaves out the widths at which one result is so rare that a player would call the other certain.
fn wide_gap(sketch: &mut Sketch) {
    let ahead = sketch.within(8, 15);
    let width = sketch.dice.one_of(&[11, 12, 14, 15, 19, 20]);
    sketch.gap(ahead, width, None);
}

fn step(sketch: &mut Sketch) {
    if sketch.is_hopper() {
        sketch.thick_roof();
    }
    let ahead = sketch.close_by();
    let higher = sketch.dice.within(0..=1);
    sketch.step(ahead, sketch.arena.kind.highest_step_px() + higher);
}

fn cow_slope(sketch: &mut Sketch) {
    let foot = sketch.close_by();
    let slope = sketch.dice.one_of(&[1, 2, 3, 3]);
    sketch.ramp(foot, slope, 24 / slope);
}

fn uphill(sketch: &mut Sketch) {
    match sketch.dice.within(0..=3) {
        0 => {
            let foot = sketch.within(46, 52);
            sketch.ramp(foot, 1, 20);
        }
        1 => {
            let foot = sketch.close_by();
            sketch.ramp(foot, 1, 20);
            for ahead in BACK..=FRONT {
                sketch.arena.land(ahead..=ahead, (ahead + 8 - foot).clamp(0, 20) + 12..=TOP);
            }
            sketch.show(0, 53);
            sketch.tell("solid land overhead, all the way up");
        }
        _ => {
            sketch.arena.air(BACK..=FRONT, -11..=0);
            for ahead in -12..=120 {
                sketch.arena.land(ahead..=ahead, ahead..=ahead);
            }
            sketch.within(20, 20);
            sketch.show(0, -12);
            sketch.show(0, 38);
            sketch.tell("a thin strip: 1 px up for each 1 along");
        }
    }
}

fn climb(sketch: &mut Sketch) {
    let ahead =
        if sketch.dice.within(0..=2) > 0 { sketch.within(8, 13) } else { sketch.within(24, 30) };
    let height = sketch.dice.one_of(&[3, 4, 4, 4]);
    sketch.step(ahead, height);
}

fn ceiling(sketch: &mut Sketch) {
    let ahead = sketch.close_by();
    let height = sketch.dice.within(1..=3);
    let room = sketch.dice.within(4..=5);
    sketch.step(ahead, height);
    sketch.roof(height + room + 1, 64);
}

fn shelves(sketch: &mut Sketch) {
    for shelf in 1..=10 {
        sketch.arena.land(BACK..=FRONT, 7 * shelf..=7 * shelf);
    }
    sketch.show(0, 56);
    sketch.tell("thin ceilings, one every 7 px up");
    let ahead = sketch.close_by();
    sketch.post(ahead, 1, 2);
}
