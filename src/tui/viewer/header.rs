//! What the top line says.

use super::Viewer;
use crate::replay::{MAIN_TAKE, Verdict};
use crate::scene::ColourRole;
use crate::sim::Rules;
use crate::tui::keys::{self, Files, Look};
use crate::tui::player::Sharing;
use crate::tui::widgets::header::Header;
use crate::tui::widgets::text::clipped;

impl Viewer {
    pub(super) fn header(&self, link_is_slow: bool) -> Header<'_> {
        let (player, faint, lit) = (&self.player, ColourRole::Muted, ColourRole::Accent);
        let (replay, camera) = (player.replay(), &player.scene.follower.camera);
        let progress = |(doing, percent): (&str, u64)| match percent {
            0 => (format!("{doing}…"), lit),
            _ => (format!("{doing} {percent}%"), lit),
        };
        let indexing = player.timeline().indexed_up_to().map(|frame| {
            let is_waited_for = player.is_catching_up();
            let goal = if is_waited_for { player.playback.frame() } else { player.last_frame() };
            (
                if is_waited_for { "catching up" } else { "indexing" },
                (u64::from(frame) * 100 / u64::from(goal.max(1))).min(99),
            )
        });
        let is_behind = player.is_catching_up() || player.analysis.is_behind();
        let work = (player.disk.saving().map(|percent| ("saving", percent)).into_iter())
            .chain(player.running_tasks().map(|(work, percent)| (work.name(), percent)))
            .chain(indexing.or(is_behind.then_some(("catching up", 0))))
            .chain(player.analysis.fan_percent().map(|percent| ("other seeds", percent)));
        let verdict = player.verdict.map(|verdict| match verdict {
            Verdict::MapChanged => ("map changed".into(), ColourRole::Alert),
            Verdict::Differs { frame, .. } => {
                (format!("differs from frame {frame}"), ColourRole::Alert)
            }
            Verdict::InputsEdited | Verdict::Same { .. } => ("edited by hand".into(), faint),
        });
        let company = match (&player.sharing, player.sharing.host_frame()) {
            (Sharing::Host { visitors: 0, .. }, _) => {
                Some((format!("0 watching; {} invites", Files::Link), faint))
            }
            (Sharing::Host { visitors, .. }, _) => {
                Some((format!("{visitors} watching"), ColourRole::Success))
            }
            (_, Some(Some(frame))) => Some((format!("host at {frame}"), lit)),
            (_, Some(None)) => Some(("host elsewhere".into(), lit)),
            (sharing, None) => {
                sharing.is_following().then(|| ("following".into(), ColourRole::Success))
            }
        };
        let when = |holds: bool, text: &str, colour| holds.then(|| (text.to_owned(), colour));
        let seed = format!("seed {}", player.timeline().replay().seed);
        let states = [
            verdict,
            company,
            when(player.is_practising(), &format!("practice, {seed}"), lit),
            when(replay.rules == Rules::Revised, "Revised rules", lit),
            when(player.settings.hides_future, "future hidden", lit),
            when(player.document.is_unsaved(), "unsaved", lit),
            when(link_is_slow && player.playback.is_playing(), "slow link", faint),
            when(
                !player.access().may_write() && !player.sharing.is_following(),
                "read-only",
                faint,
            ),
            when(
                !camera.follows && self.contexts().contains(&keys::Context::Look),
                &format!("{} follows", Look::Camera),
                faint,
            ),
            Some((format!("zoom {}", camera.view.zoom), faint)),
        ];
        let has_takes = player.document.takes().len() > 1 || replay.take != MAIN_TAKE;
        let take = has_takes.then(|| format!("take {}", clipped(&replay.take, 24)));
        Header {
            badge: self.mode.badge(),
            title: if replay.title.is_empty() {
                player.document.provenance.name()
            } else {
                &replay.title
            },
            details: [clipped(&replay.map.name(), 40)]
                .into_iter()
                .chain((!player.is_practising()).then_some(seed))
                .chain(take)
                .collect(),
            notes: work.take(2).map(progress).chain(states.into_iter().flatten()).collect(),
        }
    }
}
