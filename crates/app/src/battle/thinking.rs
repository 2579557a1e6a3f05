//! Having the computer think away from the window's thread.

use adelante_platform::IS_BROWSER;
use adelante_platform::tasks::{Job, Pool, Task, perform};
use adelante_play::{ComputerAnswer, Consultation, Lobby, PackedConsultation};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct ThinkingJob(PackedConsultation);

impl Job for ThinkingJob {
    const NAME: &str = "thinking";
    type Tools = Lobby;
    type Output = ComputerAnswer;

    fn run(self, lobby: Lobby) -> ComputerAnswer {
        self.0.think(&lobby)
    }
}

pub fn start_thinking(consultation: Consultation, lobby: &Lobby) -> Task<ComputerAnswer> {
    // A thread can read the battle where it is, which is much quicker than setting out a copy.
    if !IS_BROWSER {
        return Task::start(Pool::Interactive, || consultation.think());
    }
    let packed = consultation.pack();
    let unanswered = packed.unanswered();
    let thinking = perform(Pool::Interactive, ThinkingJob(packed), lobby.clone());
    Task::awaiting(Pool::Interactive, async { Some(thinking.await.unwrap_or(unanswered)) })
}
