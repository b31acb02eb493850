//! Events, inputs and times in plain words.

use std::ops::RangeInclusive;

use crate::file::{count, printable};
use crate::sim::{
    Action, Actor, Animal, BlastCause, Event, EventKind, FRAMES_PER_SECOND, Facing, Heading,
    HopCause, Point, Refusal, Side, State, TurnCause, Vector, Worm,
};

/// `0:24.68`, or `1:00:24.68` from an hour on.
pub fn clock(frame: u32) -> String {
    let seconds = frame / FRAMES_PER_SECOND;
    let hundredths = frame % FRAMES_PER_SECOND * 100 / FRAMES_PER_SECOND;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}.{hundredths:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}.{hundredths:02}"),
    }
}

pub fn who(actor: Actor) -> String {
    format!("{} {}", actor.kind.name(), actor.id)
}

/// How far `pixel` is from the front foot, and its height over the ground, whose top is 0.
pub fn ahead_and_height(actor: Actor, pixel: Point) -> (i32, i32) {
    let mask = Animal::mask_at(actor.at);
    let ahead = match actor.facing {
        Facing::Right => pixel.x - mask.right,
        Facing::Left => mask.left - pixel.x,
    };
    (ahead, mask.bottom + 1 - pixel.y)
}

/// The names of worms that have none of their own, by index. They are never written to a file.
#[rustfmt::skip]
const GIVEN_NAMES: [&str; 26] = [
    "Alfie", "Bertie", "Clover", "Dolly", "Ernie", "Flo", "Gus", "Hattie", "Iggy", "Jasper", "Kit",
    "Lottie", "Mabel", "Ned", "Olive", "Pip", "Quincy", "Rufus", "Sid", "Tilly", "Una", "Vic",
    "Wilf", "Xena", "Yoyo", "Ziggy",
];

/// What the worms of one world are called.
#[derive(Clone, Copy, Debug)]
pub struct Names<'a> {
    worms: &'a [Worm],
}

impl<'a> Names<'a> {
    /// What `Me` is called, if it has no name of its own.
    pub const ME: &'static str = "Me";

    pub fn of(worms: &'a [Worm]) -> Self {
        Self { worms }
    }

    /// The name of the worm with this index: its own, or else one that it is always given. It is
    /// safe to print.
    pub fn worm(self, index: usize) -> String {
        match self.worms.get(index) {
            Some(Worm { name: Some(name), .. }) if !name.trim().is_empty() => {
                printable(name).into_owned()
            }
            Some(Worm { side: Side::Me, .. }) => Self::ME.into(),
            _ => self.given_name(index),
        }
    }

    /// "Alfie" for worm 0 and "Alfie 2" for worm 26, with "Jr" if another worm has that name.
    fn given_name(self, index: usize) -> String {
        let mut name = String::from(GIVEN_NAMES[index % GIVEN_NAMES.len()]);
        if index >= GIVEN_NAMES.len() {
            name += &format!(" {}", index / GIVEN_NAMES.len() + 1);
        }
        while self.worms.iter().any(|worm| worm.name.as_deref() == Some(&name)) {
            name += " Jr";
        }
        name
    }

    /// What a mask or a probe touched: `worm`, or else the land, which `land` describes.
    pub fn obstacle(self, worm: Option<usize>, land: &str) -> String {
        worm.map_or(land.into(), |index| self.worm(index))
    }

    /// "just left of Boggy" or "9 worm-widths right of Boggy", for a place `aside_px` to the right of
    /// this worm. A player has no ruler but the worm itself.
    pub fn beside(self, worm: usize, aside_px: i32) -> String {
        const JUST_BESIDE_PX: i32 = 40;
        let width = Worm::mask_at(Point::default()).width();
        let side = if aside_px < 0 { "left" } else { "right" };
        match aside_px.abs() {
            ..=JUST_BESIDE_PX => format!("just {side} of {}", self.worm(worm)),
            px => format!("{} worm-widths {side} of {}", (px + width / 2) / width, self.worm(worm)),
        }
    }

    /// What the actor of `event` did, without the actor's name.
    pub fn event(self, event: &Event) -> String {
        describe(event, self)
    }
}

/// "on frame 238" or "from frame 149 to 161".
pub fn frames(frames: &RangeInclusive<u32>) -> String {
    if frames.start() == frames.end() {
        format!("on frame {}", frames.start())
    } else {
        format!("from frame {} to {}", frames.start(), frames.end())
    }
}

/// `text`, with a capital to start a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

fn describe(event: &Event, names: Names) -> String {
    let facing = event.actor.map_or("", |actor| actor.facing.name());
    let (ahead, height) = event
        .actor
        .zip(event.pixel())
        .map_or((0, 0), |(actor, pixel)| ahead_and_height(actor, pixel));
    let or_worm = |land: &str| names.obstacle(event.worm, event.drum.map_or(land, |_| "a drum"));
    match event.what {
        EventKind::Release => format!("released, facing {facing}"),
        EventKind::Fall { roof: Some(_) } => "walks off the edge: walk mode".into(),
        EventKind::Fall { roof: None } => "falls: nothing holds it".into(),
        EventKind::Land { .. } => "lands".into(),
        EventKind::Bounce { .. } => format!("bounces off {}", or_worm("a wall")),
        EventKind::Hop { cause: HopCause::Near | HopCause::Far, .. } => {
            // A name can end in a digit, which would run into the distance.
            let comma = if event.worm.is_some() { "," } else { "" };
            format!("hops: it sees {}{comma} {ahead} px ahead, {height} px up", or_worm("land"))
        }
        EventKind::Hop { cause: HopCause::Edge, .. } => match event.worm {
            Some(worm) => format!("hops off {}", names.worm(worm)),
            None if event.drum.is_some() => "hops off a drum".into(),
            None => "hops: the ground ends".into(),
        },
        EventKind::Hop { cause: HopCause::Climb, .. } => {
            format!("hops: it climbed {}", or_worm("a step"))
        }
        EventKind::Hop { cause: HopCause::Wall, .. } => {
            format!("hops away from {}", or_worm("the wall"))
        }
        EventKind::Hop { cause: HopCause::Slope, .. } => "hops: the ground slopes up".into(),
        EventKind::Turn { cause: TurnCause::Wall, .. } => {
            format!("turns {facing} at {}", or_worm("a wall"))
        }
        EventKind::Turn { cause: TurnCause::Bounce, .. } => {
            format!("turns {facing} on the bounce: luck")
        }
        EventKind::Turn { cause: TurnCause::Landing, .. } => {
            format!("turns {facing} on landing: luck")
        }
        EventKind::Turn { cause: TurnCause::Space(Heading::BackwardRising), .. } => {
            "Space while rising backward: turns".into()
        }
        EventKind::Turn { cause: TurnCause::Space(_), .. } => {
            "Space while falling backward: turns".into()
        }
        EventKind::Turn { cause: TurnCause::Fuse, .. } => {
            "the fuse ends while it flies backward: turns".into()
        }
        EventKind::Gas { pressed: None } => "the fuse starts the gas".into(),
        EventKind::Gas { pressed: Some(Heading::BackwardRising) }
            if !event.rules.table().any_gas_reverses =>
        {
            "Space while still rising: gas, but no turn".into()
        }
        EventKind::Gas { pressed: Some(Heading::BackwardRising | Heading::BackwardFalling) } => {
            format!("gasses, now facing {facing}")
        }
        EventKind::Gas { pressed: Some(_) } => "Space while going forward: gas".into(),
        EventKind::Leap { pressed: None } => format!("the fuse makes it leap, to the {facing}"),
        EventKind::Leap { pressed: Some(Heading::Forward | Heading::Grounded) } => {
            "Space while going forward: leaps".into()
        }
        EventKind::Leap { .. } => format!("leaps backward, to the {facing}"),
        EventKind::Dig => "digs in".into(),
        EventKind::Through { lift_px, .. } => format!("steps {lift_px} px up, through the land"),
        EventKind::Drown => "drowns".into(),
        EventKind::Explode { tambourine: Some(_), .. } => "a tambourine explodes".into(),
        EventKind::Explode { cause: BlastCause::Space, .. } => "Space: explodes".into(),
        EventKind::Explode { cause: BlastCause::Fuse, .. } => "explodes: the fuse ran out".into(),
        EventKind::Explode { cause: BlastCause::Wall, .. } => "explodes on a wall".into(),
        EventKind::Explode { cause: BlastCause::Worm, .. } => "explodes on a worm".into(),
        EventKind::WalkMode { roof: Some(_) } => {
            format!("walk mode: {} is {height} px up", or_worm("a roof"))
        }
        EventKind::WalkMode { roof: None } => "walk mode ends".into(),
        EventKind::Damage { worm, hp } => format!("{} loses {hp} hp", names.worm(worm)),
        EventKind::Poison { worm, hp } => format!("poisons {}: {hp} hp", names.worm(worm)),
        EventKind::Thrown { worm, velocity, .. } => {
            format!("throws {} {}", names.worm(worm), direction(velocity))
        }
        EventKind::FallDamage { worm, hp, .. } => {
            format!("{} loses {hp} hp in the fall", names.worm(worm))
        }
        EventKind::Rest { worm, thrown_from: None, .. } => format!("{} lands", names.worm(worm)),
        EventKind::Rest { worm, at, thrown_from: Some(from) } => match distance_px(from, at) {
            0 => format!("{} lands where it stood", names.worm(worm)),
            px => format!("{} is thrown {px} px", names.worm(worm)),
        },
        EventKind::WormDrowns { worm, thrown_from: None, .. } => {
            format!("{} drowns", names.worm(worm))
        }
        EventKind::WormDrowns { worm, at, thrown_from: Some(from) } => {
            format!("{} is thrown {} px, and drowns", names.worm(worm), distance_px(from, at))
        }
        EventKind::MineLit { worm, .. } => format!("{} lights a mine", names.worm(worm)),
        EventKind::HazardExplodes { kind, .. } => format!("a {} explodes", kind.name()),
        EventKind::HazardSinks { kind, .. } => format!("a {} sinks", kind.name()),
        EventKind::Paint { land, pixels } => format!(
            "the pencil {} {}",
            if land { "adds" } else { "removes" },
            count(pixels as usize, "pixel")
        ),
        EventKind::Ignored(why) => format!("ignored: {}", refusal(why)),
    }
}

/// The length of the straight line between two places.
pub fn distance_px(from: Point, to: Point) -> i64 {
    (i64::from(to.x - from.x).pow(2) + i64::from(to.y - from.y).pow(2)).isqrt()
}

/// "up", "left", "up and to the right" and so on.
pub fn direction(Vector { x, y }: Vector) -> String {
    let sideways = if x.0 < 0 { "left" } else { "right" };
    let vertical = if y.0 < 0 { "up" } else { "down" };
    if x.0.abs() > 3 * y.0.abs() {
        format!("to the {sideways}")
    } else if y.0.abs() > 3 * x.0.abs() {
        vertical.into()
    } else {
        format!("{vertical} and to the {sideways}")
    }
}

pub fn refusal(refusal: Refusal) -> String {
    match refusal {
        Refusal::InsideLand { kind, at } => {
            format!("the {} would be inside land at {at}", kind.name())
        }
        Refusal::Crowded { limit } => format!("{limit} animals are alive already"),
        Refusal::NobodyUsesSpace => "no living animal can use Space".into(),
        Refusal::WouldBury { animal } => format!("the stroke would bury animal {animal}"),
        Refusal::WouldBuryWorm => "the stroke would bury a worm".into(),
        Refusal::WouldBuryHazard { kind } => format!("the stroke would bury a {}", kind.name()),
    }
}

pub fn action(action: &Action) -> String {
    match action {
        Action::Space => "Space".into(),
        Action::Release(release) => {
            let herd =
                if release.herd > 1 { format!(" ×{}", release.herd) } else { String::new() };
            let drop = match release.velocity {
                Vector::ZERO => String::new(),
                Vector { x, y } => format!(", v {x:+.1} {y:+.1}"),
            };
            format!(
                "{}{herd} at {} facing {}{drop}",
                release.kind.name(),
                release.at,
                release.facing.name()
            )
        }
        Action::Paint(stroke) => {
            let start = stroke.path.first().copied().unwrap_or_default();
            format!("{} land at {start}", if stroke.land { "add" } else { "remove" })
        }
    }
}

pub fn motion(animal: &Animal, walk_mode: bool) -> &'static str {
    match (animal.state, animal.heading()) {
        (State::Walking, _) if walk_mode => "in walk mode",
        (State::Walking, _) => "walking",
        (State::Digging, _) => "digging",
        (State::Flying, Heading::BackwardRising) => "rising backward",
        (State::Flying, Heading::BackwardFalling) => "falling backward",
        (State::Flying, _) => "in the air",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_worms_are_given_one_name_and_an_own_name_comes_first() {
        let mut worms = vec![Worm::new(Point::default(), 100); 60];
        worms[1].name = Some("Alfie".into());
        worms[2].side = Side::Me;
        let names: Vec<_> = (0..worms.len()).map(|index| Names::of(&worms).worm(index)).collect();
        assert_eq!(names[..4], ["Alfie Jr", "Alfie", "Me", "Dolly"]);
        assert_eq!(names[55], "Dolly 3");
        assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), worms.len());
    }

    #[test]
    fn the_clock_shows_hundredths_and_hours() {
        assert_eq!([31, 1234, 180_001].map(clock), ["0:00.62", "0:24.68", "1:00:00.02"]);
    }
}
