//! The few rules that look best for a shot, by estimates, out of some hundreds.

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::ops::Range;

use rayon::prelude::*;

use super::cue::{Cue, FRAMES_PER_TENTH};
use super::estimate::Estimates;
use super::rule::{Rule, Slip, Watcher};
use super::track::Track;
use super::{Guess, Results};
use crate::analysis::{Score, Shot};
use crate::job::Progress;
use crate::sim::{Kind, Point};

/// Times are tried this many tenths of a second apart.
const TIME_STRIDE_TENTHS: usize = 2;
/// Nobody counts further than this while they watch.
const MOST_HOPS: u8 = 5;
const MOST_CHANCES: u8 = 3;
/// The distances that cues go by, in worm-widths.
const CLOSEST_WIDTHS: [i32; 3] = [10, 6, 3];
const PASSING_WIDTHS: [i32; 15] = [0, -1, 1, -2, 2, -3, 3, -4, 4, -6, 6, -8, 8, -10, 10];
/// Places are tried beside this many enemies, and this many cues are also tried after some hops.
const REFINED: usize = 3;
/// A skunk's gas is tried this many tenths of a second after its release.
const EARLY_GAS_TENTHS: u32 = 5;
/// Each thing to keep in mind costs a rule this share of its score.
const COMPLEXITY_COST: f64 = 0.01;

/// A rule, and how it did in some tries.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Candidate {
    pub rule: Rule,
    pub results: Results,
    /// Where the animal is at the end of its best try.
    pub blast_at: Point,
}

impl Candidate {
    /// Its mean score, less a little for being hard to follow.
    pub fn merit(&self) -> f64 {
        let mean = self.results.mean_score();
        mean - COMPLEXITY_COST * f64::from(self.rule.complexity()) * mean.abs().max(1.0)
    }
}

/// Best first; of equals, the first given.
pub fn sort(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
}

pub struct Shortlister<'a> {
    shot: &'a Shot,
    /// The shot under each seed, with the guesses taking turns.
    runs: Vec<(Shot, Slip, Guess)>,
    /// Whether to take it that any blast which reaches `Me` kills it.
    pub fears_for_me: bool,
    estimates: &'a Estimates,
    progress: &'a Progress,
}

impl<'a> Shortlister<'a> {
    pub fn new(
        shot: &'a Shot,
        seeds: Range<u64>,
        slip_frames: u32,
        estimates: &'a Estimates,
        progress: &'a Progress,
    ) -> Self {
        let guesses = Guess::all_for(shot).into_iter().cycle();
        let run = |(seed, guess): (u64, Guess)| {
            (guess.applied_to(&shot.with_seed(seed)), Slip { frames: slip_frames, seed }, guess)
        };
        Self {
            shot,
            runs: seeds.zip(guesses).map(run).collect(),
            fears_for_me: false,
            estimates,
            progress,
        }
    }

    /// The best rule of each sort, best first.
    pub fn shortlist(&self) -> Vec<Candidate> {
        let firsts = self.first_presses();
        let mut all: Vec<_> =
            firsts.par_iter().flat_map(|&first| self.rules_after(first)).collect();
        sort(&mut all);
        all
    }

    /// The one that looks best, for much less work. A mole is judged by its tunnel, without digging.
    pub fn glance(mut self) -> Candidate {
        // With one mass, a search over the whole map has a third as many blasts to estimate.
        self.runs.iter_mut().for_each(|(_, _, guess)| *guess = Guess::MIDDLE);
        let mut all = match self.kind() {
            Kind::Mole => self.leaps(),
            Kind::Skunk => {
                let firsts = self.first_presses().into_iter().take(3);
                firsts.flat_map(|first| self.rules_after(first)).collect()
            }
            _ => self.rules_after(None),
        };
        sort(&mut all);
        all.first().copied().unwrap_or_default()
    }

    fn kind(&self) -> Kind {
        self.shot.release().kind
    }

    fn tracks(&self, track: impl Fn(Watcher, Slip) -> Track + Sync) -> Vec<Track> {
        let of_run = |&(ref shot, slip, guess): &(Shot, Slip, Guess)| {
            let mut track = track(Watcher::of(shot, self.progress)?, slip);
            track.guess = guess;
            Some(track)
        };
        self.runs.par_iter().filter_map(of_run).collect()
    }

    fn first_presses(&self) -> Vec<Option<Cue>> {
        let mut firsts = vec![None];
        match self.kind() {
            Kind::Skunk => {
                firsts.push(Some(Cue::Time(EARLY_GAS_TENTHS)));
                firsts.extend(chances(&self.tracks(Track::of_first_press)).map(Some));
            }
            Kind::Mole => {
                let leaps = self.leaps().into_iter().filter(|it| it.results.mean_score() > 0.0);
                firsts.extend(leaps.take(REFINED).map(|leap| leap.rule.first));
            }
            _ => {}
        }
        firsts
    }

    /// The best cue of each sort for a mole's leap.
    fn leaps(&self) -> Vec<Candidate> {
        let tracks = self.tracks(Track::of_first_press);
        let worth = |track: &Track, index: usize| {
            self.estimates.leap(&track.moments[index].animal, self.progress)
        };
        let try_cue = |cue| {
            let rule = Rule { first: Some(cue), ..Rule::default() };
            self.try_on(&tracks, rule, Some(cue), &worth)
        };
        best_of_each_sort(&tracks, try_cue)
    }

    /// The best cue of each sort for the blast, and no cue, after a first press at `first`.
    fn rules_after(&self, first: Option<Cue>) -> Vec<Candidate> {
        let tracks = self.tracks(|watcher, slip| Track::of_last_press(watcher, first, slip));
        let worth = |track: &Track, index: usize| {
            let moment = &track.moments[index];
            let at = moment.animal.at();
            let to_me = moment.me.map_or(Score::ZERO, |me| {
                self.estimates.to_me(self.kind(), at, me, self.fears_for_me)
            });
            moment.score + self.estimates.blast(self.kind(), at, track.guess, self.progress) + to_me
        };
        let may_give_up = tracks.iter().any(|track| track.unpressed.hurts_own());
        let try_cue = |last: Option<Cue>| {
            let ending =
                |gives_up| self.try_on(&tracks, Rule { first, last, gives_up }, last, &worth);
            let plain = ending(false);
            // Giving up is too vague to be the advice, so it only backs up a cue that mostly works.
            let safe = (may_give_up && last.is_some()).then(|| ending(true));
            let safe = safe.filter(|safe| safe.results.hit() >= 0.5);
            safe.filter(|safe| safe.merit() > plain.merit()).unwrap_or(plain)
        };
        let mut rules = best_of_each_sort(&tracks, |cue| try_cue(Some(cue)));
        // Two times are too much to count.
        rules.retain(|it| {
            !matches!((first, it.rule.last), (Some(Cue::Time(_)), Some(Cue::Time(_))))
        });
        rules.push(try_cue(None));
        rules
    }

    /// How `rule` does, where `cue` is its press that `tracks` are for. `worth` gives the final
    /// score of that press at an index of a track.
    fn try_on(
        &self,
        tracks: &[Track],
        rule: Rule,
        cue: Option<Cue>,
        worth: &impl Fn(&Track, usize) -> Score,
    ) -> Candidate {
        let is_first = cue.is_some() && rule.last.is_none();
        let worms = self.shot.before().worms();
        let mut candidate =
            Candidate { rule, blast_at: self.shot.release().at, ..Candidate::default() };
        let mut best = Score::ZERO;
        for track in tracks {
            let safe_end = track.safe_end.filter(|_| rule.gives_up);
            let at_cue = cue.and_then(|cue| {
                let index =
                    track.find(cue, worms).filter(|&it| safe_end.is_none_or(|end| it <= end))?;
                Some(
                    index.saturating_add_signed(track.slip.at(cue, self.kind(), is_first) as isize),
                )
            });
            let index = at_cue.or(safe_end).filter(|&index| index < track.moments.len());
            let mut score = index.map_or(track.unpressed, |index| worth(track, index));
            if at_cue.is_none() && safe_end.is_some() {
                score = score.min(Score::ZERO);
            }
            candidate.results += Results::of(score);
            if score > best {
                best = score;
                candidate.blast_at = index.map_or(track.end_at, |it| track.moments[it].animal.at());
            }
        }
        candidate
    }
}

fn chances(tracks: &[Track]) -> impl Iterator<Item = Cue> + use<> {
    let most = tracks.iter().filter_map(Track::last_sight).map(|sight| sight.chances).max();
    (1..=most.unwrap_or(0).min(MOST_CHANCES)).map(Cue::Chance)
}

/// Tries the plain cues first, and then finer ones beside the enemies where those did best.
fn best_of_each_sort(
    tracks: &[Track],
    try_cue: impl Fn(Cue) -> Candidate + Sync,
) -> Vec<Candidate> {
    let try_all = |cues: Vec<Cue>| -> Vec<(Cue, Candidate)> {
        cues.into_par_iter().with_min_len(16).map(|cue| (cue, try_cue(cue))).collect()
    };
    let best_first = |tried: &mut Vec<(Cue, Candidate)>| {
        tried.sort_by(|(_, a), (_, b)| b.merit().total_cmp(&a.merit()));
    };
    let last_sights = || tracks.iter().filter_map(Track::last_sight);
    let tenths = last_sights().map(|sight| sight.age / FRAMES_PER_TENTH).max().unwrap_or(0);
    let hops = last_sights().map(|sight| sight.hops).max().unwrap_or(0).min(MOST_HOPS);
    let enemies: BTreeSet<_> = tracks.iter().flat_map(Track::enemies_near).collect();

    let mut cues: Vec<_> = (2..=tenths).step_by(TIME_STRIDE_TENTHS).map(Cue::Time).collect();
    cues.extend((1..=hops).flat_map(|hop| [Cue::Landing(hop), Cue::HopTop(hop)]));
    cues.extend(chances(tracks));
    for &worm in &enemies {
        cues.extend(CLOSEST_WIDTHS.map(|widths| Cue::Closest { worm, widths, hops: 0 }));
    }
    let mut tried = try_all(cues);
    best_first(&mut tried);

    let mut anchors = Vec::new();
    for worm in tried.iter().filter_map(|(cue, _)| cue.worm()) {
        if anchors.len() < REFINED && !anchors.contains(&worm) {
            anchors.push(worm);
        }
    }
    let mut cues = Vec::new();
    for worm in anchors {
        for widths in PASSING_WIDTHS {
            cues.extend([false, true].map(|is_level| Cue::Passes {
                worm,
                widths,
                is_level,
                hops: 0,
            }));
        }
    }
    tried.extend(try_all(cues));
    best_first(&mut tried);

    let places = tried.iter().map(|&(cue, _)| cue).filter(|cue| cue.worm().is_some());
    let waiting = |cue: Cue| (1..=hops).filter_map(move |count| cue.after_hops(count));
    let cues = places.take(REFINED).flat_map(waiting).collect();
    tried.extend(try_all(cues));
    best_first(&mut tried);

    let mut sorts = Vec::new();
    tried.retain(|(cue, _)| {
        let sort = (discriminant(cue), cue.worm());
        let is_new = !sorts.contains(&sort);
        sorts.extend(is_new.then_some(sort));
        is_new
    });
    tried.into_iter().map(|(_, candidate)| candidate).collect()
}
