//! Hard bots off the loop, hints and quick matches.

use crate::engine::JobResult;
use crate::tests::harness::{Script, Tavern, find, has};

impl Tavern {
    /// Ann has just moved against a hard bot, which has begun to think.
    fn thinking() -> (Tavern, Script) {
        let mut tavern = Tavern::durable(1);
        let ann = tavern.script("ann");
        for line in ["rich", "bot hard", "start", "roll", "y"] {
            tavern.ok(&ann, line);
        }
        assert_eq!(tavern.bot_jobs.len(), 1);
        (tavern, ann)
    }
}

#[test]
fn a_hard_bot_moves_when_its_thought_comes_back_and_only_once() {
    let (mut tavern, ann) = Tavern::thinking();
    let job = tavern.bot_jobs.remove(0);
    let owner = job.owner;
    tavern.do_job(job);
    assert_eq!(find(&tavern.heard(&ann), "rolled")["seat"], 1);
    tavern.node.finish_job(owner, JobResult::Busy, tavern.now);
    assert!(tavern.heard(&ann).is_empty());
}

#[test]
fn under_overload_normal_moves_in_its_place() {
    let (mut tavern, ann) = Tavern::thinking();
    let owner = tavern.bot_jobs.remove(0).owner;
    tavern.node.finish_job(owner, JobResult::Busy, tavern.now);
    assert!(has(&tavern.heard(&ann), "rolled"));

    let (mut tavern, ann) = Tavern::thinking();
    tavern.wait(1.0);
    assert!(has(&tavern.heard(&ann), "rolled"));
}

#[test]
fn a_thought_lost_in_a_crash_is_begun_again() {
    let (tavern, mut ann) = Tavern::thinking();
    let mut tavern = tavern.crash();
    tavern.resume(&mut ann);
    tavern.wait(1.0);
    assert_eq!(tavern.bot_jobs.len(), 1);
}

#[test]
fn a_hint_is_a_legal_move_for_the_open_prompt_only() {
    let mut tavern = Tavern::new();
    let (scripts, _) = tavern.seated::<2>("cards");
    tavern.ok(&scripts[0], "start");
    let turn = tavern.turn(&scripts[0]);
    let (mover, other) = (&scripts[turn], &scripts[1 - turn]);
    tavern.refused(other, "hint", "not_your_turn");
    let hint = tavern.ok(mover, "hint");
    assert!(hint.len() == 1 && hint == tavern.ok(mover, "提示") && tavern.heard(other).is_empty());
    tavern.ok(mover, hint[0]["move"].as_str().unwrap());

    let job = tavern.begin(other.conn, "hint");
    tavern.wait(60.0);
    tavern.do_job(job);
    assert_eq!(find(&tavern.heard(other), "error")["code"], "stale_prompt");
}

#[test]
fn a_quick_match_gathers_those_who_ask_and_bots_fill_it() {
    let mut tavern = Tavern::new();
    let [ann, bob, cy, di] = ["ann", "bob", "cy", "di"].map(|name| tavern.script(name));
    let room = tavern.ok(&ann, "play rich")[0]["room"].clone();
    assert_ne!(tavern.ok(&cy, "play dice")[0]["room"], room);
    tavern.wait(6.0);
    let heard = tavern.ok(&bob, "匹配 大富翁");
    assert_eq!((&heard[0]["room"], &find(&heard, "starting")["seconds"]), (&room, &4.into()));
    tavern.refused(&bob, "play rich", "not_allowed");
    tavern.ok(&cy, "play rich");
    tavern.ok(&ann, "leave");
    tavern.wait(4.0);

    let table = tavern.look(&bob);
    let bots: Vec<_> =
        table["seats"].as_array().unwrap().iter().map(|it| it["bot"] == true).collect();
    assert_eq!((bots, &table["view"]["rounds"]), (vec![false, false, true, true], &60.into()));
    assert_ne!(tavern.ok(&di, "play rich")[0]["room"], room);
}

#[test]
fn a_full_quick_match_starts_at_once_and_accounts_are_rated_there() {
    let mut tavern = Tavern::new();
    let [ann, bob] = ["ann", "bob"].map(|name| tavern.account(name));
    tavern.ok(&ann, "play duel");
    assert_eq!(find(&tavern.ok(&bob, "play duel"), "room")["rated"], true);
    tavern.refused(&ann, "hint", "not_allowed");
}

#[test]
fn nobody_is_matched_with_those_whom_a_restart_cut_off() {
    let mut tavern = Tavern::durable(1);
    let ann = tavern.guest();
    let room = tavern.ok(&ann, "play dice")[0]["room"].clone();
    let mut tavern = tavern.crash();
    let bob = tavern.guest();
    assert_ne!(tavern.ok(&bob, "play dice")[0]["room"], room);
}
