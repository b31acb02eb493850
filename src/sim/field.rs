//! Everything in a world but its animals: what they act on, and what they leave behind.

use super::event::Log;
use super::gas::Gas;
use super::tambourine::Tambourine;
use super::worm::Worms;
use super::{
    Actor, Animal, Blast, BlastCause, Digest, EventKind, Point, Rect, Rules, Solid, Terrain, Worm,
};

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub terrain: Terrain,
    pub rules: Rules,
    pub worms: Worms,
    /// Whether worms stop animals. It is kept at hand, since every test of a mask asks.
    pub has_solid_worms: bool,
    /// Scales the hoppers' hop speeds. It is 100 in every replay, so it is not hashed.
    pub hop_percent: u8,
    pub gas: Gas,
    pub tambourines: Vec<Tambourine>,
    /// Recent blasts and their frames. They affect nothing, so they are not hashed.
    pub afterglow: Vec<(u32, Blast)>,
}

impl Field {
    pub fn new(terrain: Terrain, rules: Rules, worms: &[Worm]) -> Self {
        let worms = Worms::new(worms, &terrain);
        Self {
            terrain,
            rules,
            has_solid_worms: rules.table().worms_are_solid && !worms.list.is_empty(),
            worms,
            hop_percent: 100,
            gas: Gas::default(),
            tambourines: Vec::new(),
            afterglow: Vec::new(),
        }
    }

    pub fn solid_to<'a>(&'a self, animal: &'a Animal) -> Solid<'a> {
        Solid { field: self, animal }
    }

    pub fn is_still(&self) -> bool {
        self.tambourines.is_empty() && self.gas.is_empty() && self.worms.are_still()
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
        self.blast(Blast::of(animal), animal.actor(), log);
        self.gas.scatter(animal.id);
        if animal.kind.drops_tambourines() {
            self.tambourines.extend(Tambourine::fan(animal));
        }
    }

    pub fn blast(&mut self, blast: Blast, by: Actor, log: &mut Log) {
        self.worms.damage(&blast, by, log);
        self.cut(blast.centre, blast.crater_px);
        self.afterglow.retain(|(frame, _)| log.frame - frame < Blast::GLOW_FRAMES);
        self.afterglow.push((log.frame, blast));
    }

    /// Takes a disc out of the land, and counts the pixels lost.
    pub fn cut(&mut self, centre: Point, diameter_px: i32) -> u32 {
        let pixels = self.terrain.fill_disc(centre, diameter_px, false);
        if pixels > 0 {
            self.worms.disturb(Rect::around(centre, diameter_px / 2), &self.terrain);
        }
        pixels
    }

    pub fn hash_into(&self, digest: &mut Digest) {
        digest.words(&[self.terrain.hash() as i64, self.tambourines.len() as i64]);
        for tambourine in &self.tambourines {
            tambourine.hash_into(digest);
        }
        self.worms.hash_into(digest);
        self.gas.hash_into(digest);
        // The first rules were hashed before there were others.
        if self.rules != Rules::Article {
            digest.words(&[self.rules as i64]);
        }
    }
}
