//! Other takes, playing at the same time as the one on show.

use super::{Memo, Player, Seeker};
use crate::replay::Take;
use crate::scene::Trails;
use crate::sim::{Rules, Target};
use crate::timeline::Timeline;

/// More can't be told apart.
const MOST_GHOSTS: usize = 8;

#[derive(Default)]
pub struct Ghosts {
    /// The take on show may be among them: it becomes a ghost when another is switched to.
    pub names: Vec<String>,
    pub list: Vec<Ghost>,
    /// The document, its count of changes, and the names.
    made_for: Option<(u64, u64, Vec<String>)>,
    setting: Option<(u64, Rules, Vec<Target>)>,
}

pub struct Ghost {
    pub take: Take,
    pub timeline: Timeline,
    /// The first frame whose inputs differ from those of the take on show.
    pub departs_at: Option<u32>,
    seeker: Seeker,
    trails: Memo<u64, Trails>,
}

impl Ghosts {
    pub fn are_busy(&self) -> bool {
        self.list.iter().any(|ghost| ghost.seeker.is_busy() || ghost.trails.is_busy())
    }

    pub fn last_frame(&self) -> u32 {
        self.list.iter().map(|ghost| ghost.timeline.last_motion()).max().unwrap_or(0)
    }

    /// Those that have reached `frame`, in order; the rest are left empty so that each keeps its colour.
    pub fn at<'a>(
        &'a self,
        world: &'a crate::sim::World,
        none: &'a crate::analysis::Paths,
    ) -> Vec<crate::scene::Ghost<'a>> {
        let drawn = |ghost: &'a Ghost| crate::scene::Ghost {
            name: &ghost.take.name,
            // A ghost that coincides with the real animal isn't drawn.
            world: if ghost.seeker.is_at(&ghost.timeline, world.frame()) {
                ghost.seeker.playhead.world()
            } else {
                world
            },
            trails: ghost.trails.get().map_or(none, |trails| &trails.paths),
        };
        self.list.iter().map(drawn).collect()
    }
}

impl Player {
    /// Turns one take's ghost on or off; with no name, those of all.
    pub fn toggle_ghost(&mut self, name: Option<&str>) -> Result<(), String> {
        let shown = self.replay().take.clone();
        let (takes, names) = (self.document.takes(), &mut self.ghosts.names);
        match name {
            _ if takes.len() == 1 => return Err("there is no other take to play as a ghost".into()),
            None if self.ghosts.list.is_empty() => {
                *names = takes.iter().map(|it| it.name.clone()).collect()
            }
            None => names.clear(),
            Some(name) if name == shown => return Err("that take is the one on show".into()),
            Some(name) if self.document.take(name).is_none() => {
                return Err(format!("there is no take `{name}`"));
            }
            Some(name) if names.iter().any(|other| other == name) => names.retain(|it| it != name),
            Some(name) => names.extend([name.into(), shown]),
        }
        self.update_ghosts();
        self.say(match self.ghosts.list.len() {
            0 => "No ghosts.".into(),
            ghosts => format!("Playing {}.", crate::file::count(ghosts, "ghost")),
        });
        Ok(())
    }

    pub(super) fn update_ghosts(&mut self) {
        let (document, ghosts) = (&self.document, &mut self.ghosts);
        let wanted = Some((self.files.serial, document.changes(), ghosts.names.clone()));
        if ghosts.made_for != wanted {
            let (shown, replay) = (document.shown_take(), document.on_show());
            let setting = Some((replay.seed, replay.rules, replay.targets.clone()));
            let is_same_setting = ghosts.setting == setting;
            let mut old = std::mem::take(&mut ghosts.list);
            let is_ghost =
                |take: &&Take| take.name != shown.name && ghosts.names.contains(&take.name);
            for take in document.takes().iter().filter(is_ghost).take(MOST_GHOSTS) {
                let departs_at = take.differs_from(shown);
                let kept =
                    old.extract_if(.., |ghost| is_same_setting && ghost.take == *take).next();
                ghosts.list.push(match kept {
                    Some(kept) => Ghost { departs_at, ..kept },
                    None => {
                        let timeline = document.timeline_of(take);
                        let (seeker, trails) = (Seeker::new(&timeline), Memo::default());
                        Ghost { take: take.clone(), timeline, departs_at, seeker, trails }
                    }
                });
            }
            (ghosts.made_for, ghosts.setting) = (wanted, setting);
        }
        for Ghost { timeline, seeker, trails, .. } in &mut ghosts.list {
            seeker.sync(timeline, &self.playback, &mut self.patience);
            let playhead = &seeker.playhead;
            trails.renew(
                self.playback.stretch(),
                |it| it.cover(playhead),
                |_| {
                    let playhead = playhead.clone();
                    move |progress: &crate::job::Progress| {
                        Trails::behind(&playhead.for_job(progress))
                    }
                },
            );
            trails.wait(&mut self.patience);
        }
    }
}
