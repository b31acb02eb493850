//! Edits to the worms: adding one, changing one, and changing whose turn it is.

use super::piece::{Piece, ground_at};
use crate::analysis::next_turn;
use crate::analysis::words::Names;
use crate::document::Change;
use crate::replay::check_worm_name;
use crate::sim::{Arsenal, Point, Scheme, Side, Worm};
use crate::tui::keys::argument::PieceKind;
use crate::tui::keys::worm_at::WormAt;
use crate::tui::keys::{Answer, Edit};
use crate::tui::layers::question::QuestionBox;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::Stage;

/// A worm that is placed by hand gets the first of these that is free.
const NAMES: [&str; 12] = [
    "Boggy", "Spadge", "Nobby", "Clod", "Wiggles", "Mulch", "Pip", "Squirm", "Loam", "Twiglet",
    "Bait", "Noodle",
];

pub fn add(stage: &Stage, at: Point) -> Step {
    let worms = &stage.replay().worms;
    let mut worm = Worm::new(at, Worm::DEFAULT_HP);
    let is_free = |name: &&str| worms.iter().all(|worm| worm.name.as_deref() != Some(name));
    worm.name = NAMES.into_iter().find(is_free).map(Into::into);
    put(stage, worms.len(), worm)
}

/// Adds or changes the worm that `:worm` asks for. Returns its index, and the edit.
pub fn put_as_typed(stage: &Stage, typed: &WormAt) -> CommandResult<(usize, Step)> {
    let worms = &stage.replay().worms;
    let ground = ground_at(&stage.replay().terrain_in_play(), PieceKind::Worm, typed.at);
    let there = near(worms, typed.at, 2).or_else(|| near(worms, *ground.as_ref().ok()?, 0));
    let mut worm = match there {
        Some(index) => worms[index].clone(),
        None => Worm::new(ground?, Worm::DEFAULT_HP),
    };
    if let Some(hp) = typed.hp {
        set_hp(&mut worm, hp);
    }
    worm.side = typed.side.unwrap_or(worm.side);
    if let Some(name) = &typed.name {
        worm.name = checked_name(name)?;
    }
    let index = there.unwrap_or(worms.len());
    Ok((index, put(stage, index, worm)))
}

/// Removes the worm at `at`, or else puts one on the ground there.
pub fn toggle(stage: &Stage, at: Point) -> CommandResult {
    stage.check_caught_up()?;
    let Some(index) = near(stage.world().worms(), at, 2) else {
        return Ok(put_as_typed(stage, &WormAt { at, hp: None, side: None, name: None })?.1);
    };
    let piece = Piece::worm(index);
    let said = format!("Removed {}.", piece.name(stage.replay()));
    Ok(Step::edit(piece.removed(stage.replay()), said))
}

/// The nearest of the worms that are within `px` of `at`.
pub fn near(worms: &[Worm], at: Point, px: i32) -> Option<usize> {
    let near = worms.iter().enumerate().filter(|(_, worm)| worm.mask().grown(px).contains(at));
    near.min_by_key(|(_, worm)| worm.mask().centre().steps_to(at)).map(|(index, _)| index)
}

pub fn set_hp(worm: &mut Worm, hp: u32) {
    worm.hp = hp;
    worm.hp_is_unknown = false;
}

/// Its hp as a figure, or "?".
pub fn shown_hp(worm: &Worm) -> String {
    if worm.hp_is_unknown { "?".into() } else { worm.hp.to_string() }
}

pub fn checked_name(name: &str) -> CommandResult<Option<std::sync::Arc<str>>> {
    check_worm_name(name).map_err(|error| error.summary())?;
    Ok((!name.is_empty()).then(|| name.into()))
}

/// Makes `worm` the one at `index`, or adds it if that is past the end. An earlier `Me` becomes a
/// friend of a new one. Once a turn has been played, an enemy that becomes `Me` brings its team.
pub fn put(stage: &Stage, index: usize, worm: Worm) -> Step {
    let mut worms = stage.replay().worms.clone();
    let old = worms.get(index);
    if old == Some(&worm) {
        return Step::Stay;
    }
    let side = worm.side;
    let was_an_enemy = old.is_some_and(|old| old.side == Side::Enemy);
    let hands_over = side == Side::Me && was_an_enemy && is_mid_match(stage);
    if hands_over {
        next_turn::swap_sides(&mut worms);
    }
    let is_nameless_me = side == Side::Me && worm.name.is_none();
    let hp = shown_hp(&worm);
    match worms.get_mut(index) {
        Some(old) => *old = worm,
        None => worms.push(worm),
    }
    if side == Side::Me {
        next_turn::make_me(&mut worms, index);
    }
    if hands_over {
        return hand_over(stage, worms);
    }
    let what = match side {
        Side::Enemy => "an enemy",
        Side::Friend => "a friend",
        Side::Me => "your own worm",
    };
    let name = if is_nameless_me { "That".into() } else { Names::of(&worms).worm(index) };
    let said = format!("{name} is {what}, with {hp} hp.");
    let me = Worm::index_of_me(&worms);
    asking_first(stage, me, Step::edit(Change::Worms(worms), said))
}

pub fn swap_sides(stage: &Stage) -> CommandResult {
    let mut worms = stage.replay().worms.clone();
    if !has_teams(&worms) {
        return Err("There are no sides to swap until you have a worm, and an enemy.".into());
    }
    if stage.document().provenance().is_next_turn() && !has_inputs(stage) {
        next_turn::send_me_to_the_back(&mut worms);
    }
    next_turn::swap_sides(&mut worms);
    Ok(hand_over(stage, worms))
}

pub fn has_teams(worms: &[Worm]) -> bool {
    let has = |is_own| worms.iter().any(|worm| worm.side.is_own() == is_own);
    has(true) && has(false)
}

/// The edit to `worms`, whose sides have been swapped.
fn hand_over(stage: &Stage, worms: Vec<Worm>) -> Step {
    let me = Worm::index_of_me(&worms);
    let shooter = me.map(|me| Names::of(&worms).worm(me)).unwrap_or_default();
    let mut edit = Step::edit(Change::Worms(worms), format!("Sides swapped: {shooter} shoots."));
    let scheme = stage.replay().scheme;
    // The scheme's animals were the other team's.
    if scheme.animals != Arsenal::ALL {
        let every_animal = Change::Scheme(Scheme { animals: Arsenal::ALL, ..scheme });
        edit = Step::All(vec![edit, Step::edit(every_animal, ""), Step::JoinEdits]);
    }
    asking_first(stage, me, edit)
}

fn has_inputs(stage: &Stage) -> bool {
    stage.document().tries().iter().any(|try_| !try_.inputs.is_empty())
}

fn is_mid_match(stage: &Stage) -> bool {
    let has_played = has_inputs(stage) || stage.document().provenance().is_next_turn();
    has_played && next_turn::are_sides_settled(&stage.replay().worms)
}

/// The older physics moves `Me` to each release, so there another `Me` changes what was played.
fn asking_first(stage: &Stage, me: Option<usize>, edit: Step) -> Step {
    let replay = stage.replay();
    if !replay.rules.is_older() || me == replay.me() || !has_inputs(stage) {
        return edit;
    }
    let text = format!(
        "In this older replay, whoever is Me fires the shots that are already recorded, so they \
         may end differently. To play the reply, go to the end and choose Next turn ({}).",
        Edit::NextTurn
    );
    let question = QuestionBox::new("Change what was played?", text);
    Step::open(question.or(&[Answer::Yes], "Change it", edit))
}
