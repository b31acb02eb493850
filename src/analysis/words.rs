//! Events, inputs and times in plain words.

use crate::file::count;
use crate::sim::{
    Action, Actor, Animal, BlastCause, Event, EventKind, FRAMES_PER_SECOND, Facing, Heading,
    HopCause, Point, Refusal, State, TurnCause, Vector,
};

/// `0:24.68`, or `1:00:24.68` from an hour on.
pub fn clock(frame: u32) -> String {
    let (seconds, hundredths) =
        (frame / FRAMES_PER_SECOND, frame % FRAMES_PER_SECOND * 100 / FRAMES_PER_SECOND);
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

/// What a mask or a probe touched: "land", or the target that `worm` names.
pub fn obstacle(worm: Option<usize>) -> String {
    worm.map_or("land".into(), |target| format!("target {target}"))
}

/// What the actor did, without its name.
pub fn event(event: &Event) -> String {
    let facing = event.actor.map_or("", |actor| actor.facing.name());
    let (ahead, height) = event
        .actor
        .zip(event.pixel())
        .map_or((0, 0), |(actor, pixel)| ahead_and_height(actor, pixel));
    let obstacle = || obstacle(event.worm);
    let or_worm = |land: &str| if event.worm.is_some() { obstacle() } else { land.into() };
    match event.what {
        EventKind::Release => format!("released, facing {facing}"),
        EventKind::Fall { roof: Some(_) } => "walks off the edge: walk mode".into(),
        EventKind::Fall { roof: None } => "falls: nothing holds it".into(),
        EventKind::Land { .. } => "lands".into(),
        EventKind::Bounce { .. } => format!("bounces off {}", or_worm("a wall")),
        EventKind::Hop { cause: HopCause::Near | HopCause::Far, .. } => {
            format!("hops: {} {ahead} px ahead at height {height}", obstacle())
        }
        EventKind::Hop { cause: HopCause::Edge, .. } => match event.worm {
            Some(target) => format!("hops off target {target}"),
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
        EventKind::Drown => "drowns".into(),
        EventKind::Explode { tambourine: Some(number), .. } => {
            format!("tambourine {number} explodes")
        }
        EventKind::Explode { cause: BlastCause::Space, .. } => "Space: explodes".into(),
        EventKind::Explode { cause: BlastCause::Fuse, .. } => "explodes: the fuse ran out".into(),
        EventKind::Explode { cause: BlastCause::Wall, .. } => "explodes on a wall".into(),
        EventKind::Explode { cause: BlastCause::Target, .. } => "explodes on a target".into(),
        EventKind::WalkMode { roof: Some(_) } => {
            format!("walk mode: {} at height {height}", or_worm("roof"))
        }
        EventKind::WalkMode { roof: None } => "walk mode ends".into(),
        EventKind::Damage { target, hp } => format!("target {target} loses {hp} hp"),
        EventKind::Poison { target, hp } => format!("poisons target {target}: {hp} hp"),
        EventKind::TargetDrowns { target } => format!("target {target} drowns"),
        EventKind::Paint { land, pixels } => format!(
            "the pencil {} {}",
            if land { "adds" } else { "removes" },
            count(pixels as usize, "pixel")
        ),
        EventKind::Ignored(why) => format!("ignored: {}", refusal(why)),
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
    #[test]
    fn the_clock_shows_hundredths_and_hours() {
        assert_eq!([31, 1234, 180_001].map(super::clock), ["0:00.62", "0:24.68", "1:00:00.02"]);
    }
}
