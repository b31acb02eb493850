//! When to press Space, as a rule that a person can follow, and what following it gives.
//!
//! Estimates shortlist a few rules. Those are played across the model's guesses, and the best is
//! the advice. Its figures come from playing it again, under seeds that had no part in the choice.

mod cue;
mod estimate;
mod guess;
mod results;
mod rule;
mod shortlist;
mod track;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;

pub use guess::Guess;
use rayon::prelude::*;
pub use results::{Results, how_often};
pub use rule::Rule;
pub(super) use shortlist::Candidate;

use super::words::Names;
use super::{Course, Harm, Shot};
use crate::job::Progress;
use crate::sim::World;
use estimate::Estimates;
use rule::Watcher;
use shortlist::Shortlister;

/// Rules are shortlisted, and then played, under seeds from here on: far above any that figures
/// are reported for.
const SHORTLISTING_SEEDS: u64 = 1 << 50;
const CHOOSING_SEEDS: u64 = 1 << 51;
/// If the best rule costs our side this much on average, a more timid one is looked for too.
const HEAVY_LOSS_HP: f64 = 25.0;
/// A death is sure if, under every guess, it comes at least this share as often as is assumed.
const SURE_SHARE: f64 = 0.75;
/// Advice leans on the guesses if across them it keeps less than this share of its score.
const STURDY_SHARE: f64 = 0.9;
/// Advice that works less often than this has no typical result.
const USUAL_SHARE: f64 = 0.75;

/// How many runs go into a piece of advice.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The runs on which rules are shortlisted.
    tracks: u64,
    /// How many rules are then played, and how often each.
    finalists: usize,
    plays: u64,
    /// The advice is played under this many seeds for each guess, at most.
    seeds_a_guess: u64,
}

impl Effort {
    /// For a first answer.
    pub const QUICK: Self = Self { tracks: 7, finalists: 3, plays: 7, seeds_a_guess: 6 };
    pub const FULL: Self = Self { tracks: 28, finalists: 5, plays: 42, seeds_a_guess: 32 };
}

/// A rule, and what it gives someone who follows it with a slip.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub rule: Rule,
    /// "detonate as it passes 2 worm-widths left of Boggy"
    pub words: String,
    /// How it does in the model as replays play it.
    pub results: Results,
    /// How it does across the range of the model's guesses.
    pub across_guesses: Results,
    /// What the tries that work most often do; or all tries, if none works.
    pub typical: Harm,
    pub course: Course,
    /// The fewest points that a try which works scores, or 0 if none does.
    pub least_points: i64,
}

impl Advice {
    /// Figures are for this many seeds, unless someone says otherwise.
    pub const SEEDS: u64 = 200;
    /// The figures of a first answer are for this many.
    pub const FIRST_SEEDS: u64 = 12;

    pub fn helps(&self) -> bool {
        self.results.mean_score() > 0.0
    }

    /// "Typically: kills Boggy", or "When it works: kills Boggy" if it often doesn't.
    pub fn typical_words(&self) -> String {
        let is_usual = self.results.hit() >= USUAL_SHARE || self.results.hits == 0;
        let when = if is_usual { "Typically" } else { "When it works" };
        format!("{when}: {}", self.typical.words())
    }

    /// What it is ranked by: its results across the guesses, unless those that it promises are worse.
    pub fn cautious_results(&self) -> Results {
        let by_mean = |a: &Results, b: &Results| a.mean_score().total_cmp(&b.mean_score());
        std::cmp::min_by(self.results, self.across_guesses, by_mean)
    }

    /// "about 45 if the game differs from our guesses", if that is much less than is promised.
    pub fn doubt(&self) -> Option<String> {
        let across = self.across_guesses;
        let at_most = across.mean_score() + across.noise().hypot(self.results.noise());
        let leans_on_guesses = self.helps() && at_most < STURDY_SHARE * self.results.mean_score();
        let points = across.mean_score().round() as i64;
        leans_on_guesses.then(|| format!("about {points} if the game differs from our guesses"))
    }
}

/// Gives advice on shots that are released into one world.
pub struct Adviser<'a> {
    estimates: Estimates,
    slip_frames: u32,
    progress: &'a Progress,
}

/// One try by a rule.
struct RuleTry {
    presses: Vec<u32>,
    harm: Harm,
}

impl<'a> Adviser<'a> {
    /// A press on sight is off by up to `slip_frames`, either way.
    pub fn new(world: &World, slip_frames: u32, progress: &'a Progress) -> Self {
        Self { estimates: Estimates::of(world, progress), slip_frames, progress }
    }

    /// The best rule for `shot`, with its figures for the seeds 0 to `seeds - 1`.
    pub fn advise(&self, shot: &Shot, effort: Effort, seeds: u64) -> Advice {
        let shot = shot.clone().out_of_the_crowd();
        let rule = self.choose(&shot, effort).rule;
        self.advise_to(rule, &[shot], effort, seeds)
    }

    /// The rule that does best across the guesses.
    pub(super) fn choose(&self, shot: &Shot, effort: Effort) -> Candidate {
        let seeds = SHORTLISTING_SEEDS..SHORTLISTING_SEEDS + effort.tracks;
        let mut shortlister = self.shortlister(shot, seeds);
        let best = self.best_played(shot, shortlister.shortlist(), effort);
        if best.results.mean_own_hp() < HEAVY_LOSS_HP || shot.before().me().is_none() {
            return best;
        }
        // Estimates don't follow `Me` through the air, so they may have missed that it drowns.
        shortlister.fears_for_me = true;
        let mut both = [best, self.best_played(shot, shortlister.shortlist(), effort)];
        shortlist::sort(&mut both);
        both[0]
    }

    /// Plays the first few of a shortlist, and returns the best with its results.
    fn best_played(&self, shot: &Shot, mut finalists: Vec<Candidate>, effort: Effort) -> Candidate {
        // Estimates can flatter a press, so doing nothing always gets a fair trial.
        let idle = finalists.iter().position(|it| it.rule.first.or(it.rule.last).is_none());
        let idle = idle.map(|index| finalists.remove(index));
        finalists.truncate(effort.finalists);
        finalists.extend(idle);
        finalists.par_iter_mut().for_each(|finalist| {
            let seeds = CHOOSING_SEEDS..CHOOSING_SEEDS + effort.plays;
            finalist.results =
                self.across_guesses(finalist.rule, std::slice::from_ref(shot), seeds);
        });
        shortlist::sort(&mut finalists);
        finalists.first().copied().unwrap_or_default()
    }

    /// The rule that looks best under these seeds, by estimates alone.
    pub(super) fn glance(&self, shot: &Shot, seeds: Range<u64>) -> Candidate {
        self.shortlister(shot, seeds).glance()
    }

    fn shortlister<'b>(&'b self, shot: &'b Shot, seeds: Range<u64>) -> Shortlister<'b> {
        Shortlister::new(shot, seeds, self.slip_frames, &self.estimates, self.progress)
    }

    /// How `rule` does under these seeds, as the guesses take turns, and so do the `stances`.
    pub(super) fn across_guesses(
        &self,
        rule: Rule,
        stances: &[Shot],
        seeds: Range<u64>,
    ) -> Results {
        let guesses = Guess::all_for(&stances[0]);
        let under = |seed: u64| {
            let shot = guesses[seed as usize % guesses.len()].applied_to(stance(stances, seed));
            let shot = shot.with_seed(seed);
            Results::of(shot.score(&self.presses(rule, &shot, seed), self.progress))
        };
        seeds.into_par_iter().map(under).sum()
    }

    /// What `rule` gives under the seeds 0 to `seeds - 1`. The first of the `stances` is the shot,
    /// and the others are where a player may stand who means to stand there.
    pub(super) fn advise_to(
        &self,
        rule: Rule,
        stances: &[Shot],
        effort: Effort,
        seeds: u64,
    ) -> Advice {
        let shot = &stances[0];
        let presses = |shot: &Shot, seed| self.presses(rule, shot, seed);
        let results = Results::over(shot, seeds, presses, self.progress);

        let kept = 0..effort.seeds_a_guess;
        let plays_under = |guess: Guess, stances: &[Shot]| -> Vec<RuleTry> {
            let play = |seed| self.play(rule, &guess.applied_to(stance(stances, seed)), seed);
            kept.clone().into_par_iter().map(play).collect()
        };
        let assumed = plays_under(Guess::ASSUMED, &stances[..1]);
        let guesses = Guess::all_for(shot);
        let guessed: Vec<_> = guesses.into_par_iter().map(|it| plays_under(it, stances)).collect();
        let deaths =
            |plays: &[RuleTry], worm| plays.iter().filter(|it| it.harm.kills(worm)).count();
        let is_sure = |worm| {
            let enough = SURE_SHARE * deaths(&assumed, worm) as f64;
            guessed.iter().all(|plays| deaths(plays, worm) as f64 >= enough)
        };

        let points = |play: &RuleTry| play.harm.score().points;
        let least_points = assumed.iter().map(points).filter(|&it| it > 0).min();
        let mut ranked: Vec<_> = kept.clone().zip(&assumed).collect();
        ranked.retain(|(_, play)| least_points.is_none() || points(play) > 0);
        // These few tries may lean another way than all that the figures come from.
        let is_usual = |play: &RuleTry| results.is_usual(play.harm.score());
        if ranked.iter().any(|(_, play)| is_usual(play)) {
            ranked.retain(|(_, play)| is_usual(play));
        }
        let (seed, typical) = most_typical(ranked);
        Advice {
            rule,
            words: rule.words(shot.release().kind, Names::of(shot.before().worms())),
            results,
            across_guesses: guessed.iter().flatten().map(|it| Results::of(it.harm.score())).sum(),
            typical: typical.harm.clone().doubted(is_sure),
            course: shot.with_seed(seed).course(&typical.presses, self.progress),
            least_points: least_points.unwrap_or(0),
        }
    }

    /// The frames on which someone presses who follows `rule` under `seed`, which `shot` must have.
    pub fn presses(&self, rule: Rule, shot: &Shot, seed: u64) -> Vec<u32> {
        rule.presses(shot, self.slip_frames, seed, self.progress)
    }

    fn play(&self, rule: Rule, shot: &Shot, seed: u64) -> RuleTry {
        let shot = shot.with_seed(seed);
        let presses = self.presses(rule, &shot, seed);
        RuleTry { harm: shot.harm(&presses, self.progress), presses }
    }
}

/// The middling one of the commonest kind of try. Tries are of a kind if the same worms meet the
/// same fates. `tries` are by seed, and there is at least one.
fn most_typical(mut tries: Vec<(u64, &RuleTry)>) -> (u64, &RuleTry) {
    let kind = |play: &RuleTry| -> Vec<_> {
        play.harm.losses().iter().map(|loss| (loss.worm, loss.fate)).collect()
    };
    tries.sort_by_cached_key(|(_, play)| (kind(play), play.harm.score()));
    let kinds = tries.chunk_by(|(_, a), (_, b)| kind(a) == kind(b));
    // Of kinds that are as common as each other, the lesser is promised.
    let weight = |tries: &&[(u64, &RuleTry)]| (tries.len(), Reverse(tries[0].1.harm.score()));
    let commonest = kinds.max_by_key(weight).unwrap_or(&tries);
    commonest[(commonest.len() - 1) / 2]
}

fn stance(stances: &[Shot], seed: u64) -> &Shot {
    &stances[seed as usize % stances.len()]
}

impl Shot {
    /// The share of the seeds 0 to `seeds - 1` in which Space can turn the animal round.
    pub fn reversal_share(&self, seeds: u64, progress: &Progress) -> f64 {
        let can_be_reversed = |seed: &u64| {
            let shot = self.with_seed(*seed);
            let Some(mut watcher) = Watcher::of(&shot, progress) else { return false };
            while watcher.awaits_first_press() {
                if watcher.attempt.effect().is_some_and(|effect| effect.reverses()) {
                    return true;
                }
                watcher.step();
            }
            false
        };
        (0..seeds).into_par_iter().filter(can_be_reversed).count() as f64 / seeds.max(1) as f64
    }
}
