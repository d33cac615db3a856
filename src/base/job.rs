//! Long work, done in portions, so that its caller can show progress, keep a deadline, or drop it.
//!
//! Such work is written as an ordinary `async fn` that tells a [`Pacer`] how much it has done. After each portion
//! the pacer suspends it, and a [`Task`] resumes it when its owner has time. Nothing ever waits, so there is no runtime.

use crate::base::error::Result;
use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// The work of about half a millisecond. One unit is about one generation of one tile of Life.
pub const PORTION: u64 = 8_000;

/// What a job is doing, and how far it has come, from 0 to 1, where that is known.
#[derive(Clone, Debug, Default, serde::Serialize, tsify::Tsify)]
pub struct Progress {
    pub label: String,
    pub share: Option<f64>,
}

impl Progress {
    pub fn new(label: &str, done: u64, all: u64) -> Self {
        Self { label: label.to_owned(), share: Some(done as f64 / all.max(1) as f64) }
    }

    /// For work whose end is not in sight.
    pub fn open(label: impl Into<String>) -> Self {
        Self { label: label.into(), share: None }
    }
}

/// A job works on its own copy of the cells. To cancel it, drop it.
pub trait Job {
    type Output;

    /// Does a short portion, in no more than `memory_cap` bytes. Gives the result when it is whole.
    fn work(&mut self, memory_cap: usize) -> Result<Option<Self::Output>>;

    fn progress(&self) -> Progress;
}

/// What long work shares with its owner: the work done, the memory cap, and the progress.
#[derive(Default)]
pub struct Pacer {
    spent: Cell<u64>,
    memory_cap: Cell<usize>,
    /// None if nobody watches.
    progress: Option<RefCell<Progress>>,
}

impl Pacer {
    pub fn memory_cap(&self) -> usize {
        self.memory_cap.get()
    }

    pub fn report(&self, progress: impl FnOnce() -> Progress) {
        if let Some(shown) = &self.progress {
            shown.replace(progress());
        }
    }

    /// Counts work, and suspends the caller if that completes a portion.
    pub async fn spend(&self, work: u64) {
        let before = self.spent.replace(self.spent.get().saturating_add(work));
        let mut is_due = self.spent.get() / PORTION > before / PORTION;
        poll_fn(|_| if std::mem::take(&mut is_due) { Poll::Pending } else { Poll::Ready(()) }).await;
    }

    /// The result of `future`, unless it takes more than this much work.
    pub async fn within<T>(&self, work: u64, future: impl Future<Output = T>) -> Option<T> {
        let (mut future, limit) = (pin!(future), self.spent.get().saturating_add(work));
        poll_fn(|context| match future.as_mut().poll(context) {
            Poll::Pending if self.spent.get() > limit => Poll::Ready(None),
            poll => poll.map(Some),
        })
        .await
    }
}

fn resume<T>(future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match future.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => Some(output),
        Poll::Pending => None,
    }
}

/// Does all of some work at once.
pub fn at_once<T>(memory_cap: usize, work: impl AsyncFnOnce(&Pacer) -> T) -> T {
    let pacer = Pacer { memory_cap: memory_cap.into(), ..Pacer::default() };
    let mut future = pin!(work(&pacer));
    loop {
        if let Some(output) = resume(future.as_mut()) {
            return output;
        }
    }
}

/// An `async fn` as a job. It must be dropped once it has given its result or an error.
pub struct Task<T> {
    future: Pin<Box<dyn Future<Output = Result<T>>>>,
    pacer: Rc<Pacer>,
}

impl<T> Task<T> {
    /// `label` is its progress until it reports another.
    pub fn new(label: &str, work: impl AsyncFnOnce(&Pacer) -> Result<T> + 'static) -> Self {
        let pacer = Rc::new(Pacer { progress: Some(Progress::open(label).into()), ..Pacer::default() });
        let shared = pacer.clone();
        Self { future: Box::pin(async move { work(&shared).await }), pacer }
    }

    /// The work that it has done.
    pub fn spent(&self) -> u64 {
        self.pacer.spent.get()
    }
}

impl<T> Job for Task<T> {
    type Output = T;

    fn work(&mut self, memory_cap: usize) -> Result<Option<T>> {
        self.pacer.memory_cap.set(memory_cap);
        resume(self.future.as_mut()).transpose()
    }

    fn progress(&self) -> Progress {
        self.pacer.progress.as_ref().map(|progress| progress.borrow().clone()).unwrap_or_default()
    }
}
