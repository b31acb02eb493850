//! Everything in a world but its animals: what they act on, and what they leave behind.

use super::event::Log;
use super::gas::Gas;
use super::roster::Roster;
use super::tambourine::Tambourine;
use super::worm::Worms;
use super::{
    Actor, Animal, Blast, BlastCause, Digest, EventKind, Hazard, HazardKind, Point, Rect, Rules,
    Scheme, Setup, Solid, Terrain,
};

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub terrain: Terrain,
    pub rules: Rules,
    pub scheme: Scheme,
    pub worms: Worms,
    pub mines: Roster<Hazard>,
    pub drums: Roster<Hazard>,
    /// Scales the hoppers' hop speeds. It is 100 in every replay, so it is not hashed.
    pub hop_percent: u8,
    /// A worm's mass, in hundredths. It is 100 in every replay, so it is not hashed.
    pub mass_percent: u8,
    pub gas: Gas,
    pub tambourines: Vec<Tambourine>,
    /// Recent blasts and their frames. They affect nothing, so they are not hashed.
    pub afterglow: Vec<(u32, Blast)>,
}

impl Field {
    pub fn new(setup: &Setup) -> Self {
        let Setup { terrain, rules, worms, .. } = *setup;
        let (scheme, mines, drums) = if rules.table().bodies_are_loose {
            (setup.scheme, setup.mines, setup.drums)
        } else {
            (Scheme::NORMAL, &[][..], &[][..])
        };
        let mut field = Self {
            terrain: terrain.in_play(rules, &scheme),
            rules,
            scheme,
            worms: Worms::new(worms.into()),
            mines: Roster::of(HazardKind::Mine, mines),
            drums: Roster::of(HazardKind::Drum, drums),
            hop_percent: 100,
            mass_percent: 100,
            gas: Gas::default(),
            tambourines: Vec::new(),
            afterglow: Vec::new(),
        };
        field.disturb(Rect::EVERYWHERE);
        field.wake_mines_in_range();
        field
    }

    pub fn solid_to<'a>(&'a self, animal: &'a Animal) -> Solid<'a> {
        Solid { field: self, animal, bodies: Some(&Rect::EVERYWHERE) }
    }

    /// Whether `area` has no land, water, drum or living worm in it.
    pub fn is_open_air(&self, area: Rect) -> bool {
        area.bottom < self.terrain.water
            && !self.terrain.touches(area)
            && self.drums.remaining_in(area).next().is_none()
            && !self.worms.any_living_in(area)
    }

    pub fn is_still(&self) -> bool {
        self.tambourines.is_empty() && self.gas.is_empty() && self.bodies_are_still()
    }

    /// Whether every worm, mine and drum is at rest, with no fuse lit.
    #[inline]
    pub fn bodies_are_still(&self) -> bool {
        self.worms.awake().is_empty()
            && self.mines.awake().is_empty()
            && self.drums.awake().is_empty()
    }

    /// Everything moves before anything explodes, so no blast depends on the order of the lists.
    pub fn tick_bodies(&mut self, seed: u64, log: &mut Log) {
        self.move_hazards(HazardKind::Drum, log);
        self.move_hazards(HazardKind::Mine, log);
        self.move_worms(seed, log);
        self.burn_fuses(HazardKind::Mine, log);
        self.burn_fuses(HazardKind::Drum, log);
    }

    pub fn tick_tambourines(&mut self, log: &mut Log) {
        if !self.tambourines.is_empty() {
            let mut flying = std::mem::take(&mut self.tambourines);
            flying.retain_mut(|tambourine| tambourine.tick(self, log));
            self.tambourines = flying;
        }
    }

    pub fn detonate(&mut self, animal: &mut Animal, cause: BlastCause, log: &mut Log) {
        log.push(animal.actor(), EventKind::Explode { cause, tambourine: None });
        self.blast(Blast::of(animal), Some(animal.actor()), log);
        self.gas.scatter(animal.id);
        if animal.kind.drops_tambourines() {
            self.tambourines.extend(Tambourine::fan(animal));
        }
    }

    pub fn blast(&mut self, blast: Blast, by: Option<Actor>, log: &mut Log) {
        self.cut(blast.centre, blast.crater_px);
        self.hit_worms(&blast, by, log);
        self.hit_hazards(&blast, log.frame);
        self.afterglow.retain(|(frame, _)| log.frame - frame < Blast::GLOW_FRAMES);
        self.afterglow.push((log.frame, blast));
    }

    /// Takes a disc out of the land, and counts the pixels lost.
    pub fn cut(&mut self, centre: Point, diameter_px: i32) -> u32 {
        if self.terrain.is_hard() {
            return 0;
        }
        let pixels = self.terrain.fill_disc(centre, diameter_px, false);
        if pixels > 0 {
            self.disturb(Rect::around(centre, diameter_px / 2));
        }
        pixels
    }

    /// Wakes whatever has lost its ground, after the land has changed inside `area`.
    pub fn disturb(&mut self, area: Rect) {
        let area = area.grown(1);
        self.disturb_worms(area);
        self.mines.disturb(area, &self.terrain);
        self.drums.disturb(area, &self.terrain);
    }

    pub fn hash_into(&self, digest: &mut Digest) {
        digest.words(&[self.terrain.hash() as i64, self.tambourines.len() as i64]);
        for tambourine in &self.tambourines {
            tambourine.hash_into(digest);
        }
        self.worms.hash_into(self.rules, digest);
        self.gas.hash_into(digest);
        // The first rules were hashed before there were others.
        if self.rules != Rules::OldArticle {
            digest.words(&[self.rules as i64]);
        }
        if !self.rules.is_older() {
            digest.words(&[self.terrain.border as i64]);
            self.scheme.hash_into(digest);
            self.mines.hash_into(digest);
            self.drums.hash_into(digest);
        }
    }
}
