use std::sync::{Arc, mpsc};
use std::task::Wake;
use std::time::{Duration, Instant};

use super::*;

const LONG: Duration = Duration::from_secs(60);

struct Bell(mpsc::Sender<()>);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        let _ = self.0.send(());
    }
}

#[test]
fn a_job_that_ends_wakes_its_viewer() {
    let (bell, rung) = mpsc::channel();
    let workers = Workers::default();
    workers.wake_with(Arc::new(Bell(bell)).into());
    let mut job = Some(workers.start(Pace::Screen, |_| 7));
    rung.recv_timeout(LONG).unwrap();
    assert_eq!(Job::finish(&mut job), Some(7));
}

#[test]
fn a_visitors_slow_jobs_wait_for_each_other_and_for_nobody_elses() {
    let pool = Pool::for_visitors();
    let busy = Workers::on(pool.clone());
    let (release, released) = mpsc::channel::<()>();
    let _first = busy.start(Pace::Slow, move |_| released.recv());
    let mut second = Some(busy.start(Pace::Slow, |_| ()));
    let mut other = Some(Workers::on(pool).start(Pace::Slow, |_| ()));
    assert!(Job::finish_within(&mut other, LONG).is_some());
    assert!(Job::finish(&mut second).is_none());
    drop(release);
    assert!(Job::finish_within(&mut second, LONG).is_some());
}

#[test]
fn a_visitors_long_job_sleeps_until_its_turn_or_until_it_is_called_off() {
    let rota = Arc::new(rota::Rota::new(1));
    rota.book(Instant::now(), 10 * LONG);
    let workers = Workers::on(Pool::new(Some(rota)));
    let (tell, told) = mpsc::channel();
    let job = workers.start(Pace::Screen, move |progress| {
        std::thread::sleep(progress::TURN);
        tell.send(progress.is_cancelled()).unwrap();
        progress.wait_for_turn();
        tell.send(progress.is_cancelled()).unwrap();
    });
    assert_eq!(told.recv_timeout(LONG), Ok(false));
    assert!(told.recv_timeout(10 * progress::TURN).is_err(), "it went on out of turn");
    drop(job);
    assert_eq!(told.recv_timeout(LONG), Ok(true));
}

#[cfg(target_os = "linux")]
#[test]
fn a_visitors_job_has_one_core_and_gives_way() {
    let niceness = || rustix::process::getpriority_process(None).unwrap();
    let before = niceness();
    let workers = Workers::on(Pool::for_visitors());
    let job = workers.start(Pace::Slow, move |_| (rayon::current_num_threads(), niceness()));
    assert_eq!(Job::finish_within(&mut Some(job), LONG), Some((1, 19.min(before + 10))));
    assert_eq!(niceness(), before);
}
