//! The parts of a mission's script that make its scheme.

use crate::file::Result;
use crate::map::ini::{Ini, IniSection};
use crate::sim::{Border, MineFuse, Scheme};

/// In `MineFuse`, this stands for a random fuse.
const RANDOM_FUSE: i32 = 4;

pub fn has_border(ini: &Ini) -> Result<bool> {
    environment(ini).map_or(Ok(false), |section| section.is_on("IndestructableBorder"))
}

/// The scheme, but for its animals, which belong to a team.
pub fn read(ini: &Ini) -> Result<Scheme> {
    let mut scheme = Scheme::default();
    if has_border(ini)? {
        scheme.border = Some(Border::Walls);
    }
    if let Some(section) = environment(ini) {
        scheme.hard_land = section.is_on("IndestructableLandscape")?;
        if let Some(friction) = number(section, "Friction")? {
            scheme.friction = nearest(friction, Scheme::MAX_FRICTION);
        }
    }
    if let Some(section) = ini.section("Options") {
        read_options(section, &mut scheme)?;
    }
    Ok(scheme)
}

fn environment<'a>(ini: &'a Ini) -> Option<&'a IniSection<'a>> {
    // The game spells it so.
    ini.section("Enviroment").or(ini.section("Environment"))
}

fn read_options(section: &IniSection, scheme: &mut Scheme) -> Result<()> {
    if let Some(damage) = number(section, "FallDamage")? {
        scheme.fall_damage = nearest(damage, u8::MAX);
    }
    if let Some(seconds) = number(section, "LandRetreatTime")? {
        scheme.retreat_seconds = nearest(seconds, u8::MAX);
    }
    match number(section, "TurnTime")? {
        // A turn with no time is one with no limit.
        Some(..=0) => scheme.turn_seconds = Scheme::MAX_TURN_SECONDS,
        Some(seconds) => scheme.turn_seconds = nearest(seconds, Scheme::MAX_TURN_SECONDS),
        None => {}
    }
    match number(section, "MineFuse")? {
        Some(RANDOM_FUSE | ..0) => scheme.mine_fuse = MineFuse::Random,
        Some(seconds) => {
            scheme.mine_fuse = MineFuse::Seconds(nearest(seconds, u8::MAX));
        }
        None => {}
    }
    Ok(())
}

fn number(section: &IniSection, key: &str) -> Result<Option<i32>> {
    section.number(key, i32::MIN, i32::MAX)
}

/// The value from 0 to `most` that is nearest to `number`.
fn nearest<T: TryFrom<i32> + Ord + Copy>(number: i32, most: T) -> T {
    T::try_from(number.max(0)).map_or(most, |value| value.min(most))
}
