//! Flow control against a simulated link that buffers without limit, as sshd does.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::link::{Link, Reply};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// A viewer that has a new screen every 20 ms, and the wire to its terminal.
struct Wire {
    link: Link<u32>,
    now: Instant,
    bytes_per_second: f64,
    round_trip: Duration,
    /// What the terminal does with a cursor query.
    answers: bool,
    free_at: Instant,
    replies: VecDeque<(Instant, Reply)>,
    frame: u32,
    /// When each screen reaches the screen.
    shown: Vec<(Instant, u32)>,
    bytes: usize,
}

impl Wire {
    fn new(kilobits: f64, round_trip: Duration) -> Self {
        let now = Instant::now();
        Self {
            link: Link::new(now),
            now,
            bytes_per_second: kilobits * 125.0,
            round_trip,
            answers: true,
            free_at: now,
            replies: VecDeque::new(),
            frame: 0,
            shown: Vec::new(),
            bytes: 0,
        }
    }

    /// Every `page_every`th screen is a whole new screen. Returns the longest queue on the wire.
    fn play(&mut self, seconds: u32, page_every: u32) -> Duration {
        let mut worst = Duration::ZERO;
        let mut owes_page = self.frame == 0;
        let mut stale = false;
        for millisecond in 0..seconds * 1000 {
            self.now += ms(1);
            while let Some((at, reply)) = self.replies.pop_front_if(|(at, _)| *at <= self.now) {
                self.link.reply(reply, at);
            }
            if millisecond % 20 == 0 {
                self.frame += 1;
                stale = true;
                owes_page = owes_page || self.frame.is_multiple_of(page_every);
            }
            if stale && self.link.ready_at(self.now) <= self.now {
                let screen = "x".repeat(if std::mem::take(&mut owes_page) { 9000 } else { 250 });
                self.transmit(&screen);
                stale = false;
                worst = worst.max(self.free_at - self.now);
            }
        }
        worst
    }

    fn transmit(&mut self, screen: &str) {
        let bytes = self.link.send(screen, Some(self.frame), self.now);
        for part in bytes.split_inclusive(['n', 'c']) {
            self.free_at = self.free_at.max(self.now)
                + Duration::from_secs_f64(part.len() as f64 / self.bytes_per_second);
            if self.answers {
                self.replies.push_back((
                    self.free_at + self.round_trip,
                    if part.ends_with('n') { Reply::Cursor } else { Reply::Identity },
                ));
            }
        }
        self.shown.push((self.free_at + self.round_trip / 2, self.frame));
        self.bytes += bytes.len();
    }

    fn screens_in(&mut self, seconds: u32, page_every: u32) -> usize {
        let before = self.shown.len();
        self.play(seconds, page_every);
        self.shown.len() - before
    }
}

#[test]
fn a_slow_link_never_has_much_more_than_one_screen_queued_however_long_it_plays() {
    let mut wire = Wire::new(256.0, ms(200));
    let worst = wire.play(600, 5);
    assert!(worst < ms(450), "{worst:?}");
    assert!(wire.bytes as f64 > 0.85 * 600.0 * wire.bytes_per_second, "the link is kept busy");
}

#[test]
fn a_fast_link_with_a_long_round_trip_gets_every_screen() {
    let mut wire = Wire::new(50_000.0, ms(600));
    wire.play(2, 150);
    assert_eq!(wire.screens_in(60, 150), 3000);
}

#[test]
fn the_screen_seen_is_the_one_on_screen_when_the_key_left() {
    let mut wire = Wire::new(256.0, ms(200));
    for _ in 0..20 {
        wire.play(1, 7);
        let pressed_at = wire.now - ms(100);
        assert_eq!(
            wire.link.seen(),
            wire.shown.iter().rfind(|(at, _)| *at <= pressed_at).map(|&(_, frame)| frame)
        );
    }
}

#[test]
fn a_terminal_that_never_answers_gets_a_fixed_rate() {
    let mut wire = Wire { answers: false, ..Wire::new(50_000.0, ms(1)) };
    wire.play(100, 2);
    assert!((23_000..25_000).contains(&(wire.bytes / 100)), "{}", wire.bytes);
    assert_eq!(wire.link.seen(), wire.shown.last().map(|&(_, frame)| frame));
}

#[test]
fn it_adapts_when_the_link_slows_down_or_the_route_gets_longer() {
    let mut wire = Wire::new(50_000.0, ms(20));
    wire.play(5, 5);
    wire.bytes_per_second = 32_000.0;
    assert!(wire.play(5, 5) < ms(1500));
    assert!(wire.play(30, 5) < ms(500));

    wire.bytes_per_second = 6e6;
    wire.round_trip = ms(500);
    wire.play(40, 150);
    assert!(wire.screens_in(10, 150) > 480);
}

#[test]
fn lost_replies_cost_a_pause_and_then_the_count_is_right_again() {
    let mut wire = Wire::new(50_000.0, ms(20));
    wire.play(1, 150);
    wire.answers = false;
    assert!(wire.screens_in(10, 150) < 25, "almost nothing is sent into silence");
    wire.answers = true;
    wire.play(12, 150);
    assert!(wire.screens_in(1, 150) >= 49 && wire.frame - wire.link.seen().unwrap() <= 2);
}

#[test]
fn a_link_is_called_slow_only_when_screen_after_screen_waits_for_it() {
    let mut now = Instant::now();
    let mut link = Link::new(now);
    let mut is_slow_after = |held_for_ticks: u32| {
        for _ in 0..held_for_ticks {
            link.held(now);
            now += Duration::from_millis(20);
        }
        link.send("screen", Some(0), now);
        now += Duration::from_millis(20);
        link.is_dropping(now)
    };
    let stalls = [150, 3, 0, 0, 0, 10, 0, 10, 0].map(&mut is_slow_after);
    assert_eq!(stalls, [false; 9]);
    assert!([5; 6].map(&mut is_slow_after)[5]);
    assert!(![0; 101].map(&mut is_slow_after)[100]);
}
