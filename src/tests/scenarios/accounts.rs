//! Registering, logging in and out, and guessing.

use crate::engine::JobResult;
use crate::store::Store;
use crate::tests::harness::{Script, Tavern, find, has};

const PASSWORD: &str = "plum-wine";

impl Tavern {
    pub fn register(&mut self, script: &mut Script, name: &str) {
        let ok = self.ok(script, &format!("register {name} {PASSWORD}")).remove(0);
        script.token = ok["token"].as_str().unwrap().to_owned();
    }

    pub fn account(&mut self, name: &str) -> Script {
        let mut script = self.guest();
        self.register(&mut script, name);
        script
    }

    pub fn login(&mut self, name: &str) -> Script {
        let guest = self.guest();
        let ok = self.ok(&guest, &format!("login {name} {PASSWORD}")).remove(0);
        Script { token: ok["token"].as_str().unwrap().to_owned(), ..guest }
    }

    pub fn token_works(&mut self, script: &Script) -> bool {
        let guest = self.guest();
        self.send(&guest, &format!("resume {}", script.token))[0]["type"] == "ok"
    }
}

#[test]
fn a_guest_who_registers_keeps_the_seat_and_login_returns_to_it() {
    let mut tavern = Tavern::new();
    let ([ann, bob], room) = tavern.seated("dice");
    tavern.ok(&ann, "start");
    let mut mover = [&ann, &bob][tavern.turn(&ann)].clone();
    let prompt = find(&tavern.ok(&mover, &format!("resume {}", mover.token)), "prompt").clone();
    tavern.register(&mut mover, "Robin");

    let elsewhere = tavern.guest();
    let heard = tavern.ok(&elsewhere, &format!("login ROBIN {PASSWORD}"));
    assert_eq!((&heard[0]["name"], &heard[0]["room"]), (&"Robin".into(), &room.into()));
    assert_eq!(*find(&heard, "prompt"), prompt);
    assert_eq!(find(&tavern.heard(&mover), "bye")["reason"], "replaced");
}

#[test]
fn a_registered_name_is_reserved_for_good() {
    let mut tavern = Tavern::new();
    let alice = tavern.account("alice");
    tavern.refused(&alice, "name other", "not_allowed");
    tavern.refused(&alice, "register other plum-wine", "not_allowed");
    tavern.hang_up(alice.conn);
    tavern.wait(1e6);
    let guest = tavern.guest();
    tavern.refused(&guest, "name A1ice", "name_taken");
    tavern.refused(&guest, "register alice other-wine", "name_taken");
    tavern.refused(&guest, "register bob short", "bad_argument");
    tavern.refused(&guest, "register bob two words", "bad_argument");
    tavern.refused(&guest, "login alice Plum-wine", "wrong_password");
    tavern.refused(&guest, "login nobody plum-wine", "wrong_password");
    tavern.ok(&guest, "登录 alice ｐｌｕｍ－ｗｉｎｅ");
}

#[test]
fn what_changes_while_a_password_is_hashed_is_checked_again() {
    let mut tavern = Tavern::new();
    let race = |tavern: &mut Tavern, line: &str, meanwhile: &dyn Fn(&mut Tavern)| {
        let slow = tavern.guest();
        let job = tavern.begin(slow.conn, line);
        meanwhile(tavern);
        tavern.do_job(job);
        tavern.heard(&slow).remove(0)["code"].clone()
    };
    assert_eq!(
        race(&mut tavern, "register ann other-wine", &|it| drop(it.account("ann"))),
        "name_taken"
    );
    let change = |tavern: &mut Tavern| {
        let ann = tavern.login("ann");
        tavern.ok(&ann, "password plum-wine rice-wine");
    };
    assert_eq!(race(&mut tavern, "login ann plum-wine", &change), "wrong_password");
}

#[test]
fn a_new_password_and_logging_out_end_the_right_tokens() {
    let mut tavern = Tavern::new();
    let (first, second, third) = (tavern.account("ann"), tavern.login("ann"), tavern.login("ann"));
    let guest = tavern.ok(&third, "logout").remove(0);
    assert!(guest["name"].as_str().unwrap().starts_with("guest"));
    tavern.refused(&third, "logout", "not_allowed");
    assert!(!tavern.token_works(&third) && tavern.token_works(&second));

    let fourth = tavern.login("ann");
    tavern.ok(&fourth, "logout all");
    assert!([first, second, fourth].iter().all(|script| !tavern.token_works(script)));

    let (thief, owner) = (tavern.login("ann"), tavern.login("ann"));
    tavern.refused(&owner, "password wrong-wine rice-wine", "wrong_password");
    let token =
        tavern.ok(&owner, "password plum-wine rice-wine")[0]["token"].as_str().unwrap().into();
    assert!(!tavern.token_works(&thief) && !tavern.token_works(&owner));
    assert!(tavern.token_works(&Script { token, ..owner }));
    let guest = tavern.guest();
    tavern.refused(&guest, "login ann plum-wine", "wrong_password");
    tavern.ok(&guest, "login ann rice-wine");
}

#[test]
fn only_the_latest_tokens_last() {
    let mut tavern = Tavern::new();
    let first = tavern.account("ann");
    let later: Vec<_> = (0..crate::limits::TOKENS).map(|_| tavern.login("ann")).collect();
    assert!(!tavern.token_works(&first) && tavern.token_works(&later[0]));
}

#[test]
fn guessing_is_slowed_without_locking_the_owner_out() {
    let mut tavern = Tavern::new();
    tavern.account("ann");
    let guess = |tavern: &mut Tavern| {
        let guest = tavern.guest();
        tavern.send(&guest, "login ann wrong-wine")[0]["code"] == "wrong_password"
    };
    assert_eq!((0..30).filter(|_| guess(&mut tavern)).count(), 5);
    tavern.wait(30.0);
    assert_eq!((0..30).filter(|_| guess(&mut tavern)).count(), 1);
    tavern.origin.address = [192, 0, 2, 2].into();
    tavern.login("ann");

    tavern.wait(1000.0);
    let from_everywhere = (10..100).filter(|&host| {
        tavern.origin.address = [192, 0, 2, host].into();
        guess(&mut tavern)
    });
    assert_eq!(from_everywhere.count(), 20);
}

#[test]
fn preferences_come_back_and_the_warning_is_given_once() {
    let mut tavern = Tavern::durable(1);
    let first = tavern.person();
    tavern.types(first, "繁體");
    assert!(tavern.types(first, "register ann plum-wine").contains("沒有加密"));

    let mut tavern = tavern.crash();
    let second = tavern.connect(crate::wire::Dialect::Main);
    let screen = tavern.types(second, "login ann plum-wine");
    assert!(screen.contains("歡迎回來") && !screen.contains("沒有加密"), "{screen}");
    assert!(!tavern.types(second, "solo dice").contains('\x1b'));

    tavern.origin.encrypted = true;
    let safe = tavern.person();
    assert!(!tavern.types(safe, "register bob plum-wine").contains("overheard"));
}

#[test]
fn neither_tokens_nor_passwords_are_stored() {
    let mut tavern = Tavern::durable(1);
    let ann = tavern.account("ann");
    assert!(has(&tavern.ok(&ann, "solo dice password=open-sesame"), "room"));
    let snapshot = tavern.store.snapshot().unwrap();
    let (player, table) = (&snapshot.players[0].state, &snapshot.tables[0].state);
    assert!(player.contains("$argon2id$") && !table.contains("sesame"));
    assert!([player, table].iter().all(|it| !it.contains(&ann.token) && !it.contains(PASSWORD)));
}

#[test]
fn registering_ends_a_token_that_was_ever_sent_in_clear() {
    for (issued_encrypted, used_in_clear, lasts) in
        [(false, false, false), (true, true, false), (true, false, true)]
    {
        let mut tavern = Tavern::new();
        tavern.origin.encrypted = issued_encrypted;
        let mut guest = tavern.guest();
        tavern.origin.encrypted = !used_in_clear;
        tavern.resume(&mut guest);
        tavern.origin.encrypted = true;
        tavern.resume(&mut guest);
        let mut account = guest.clone();
        tavern.register(&mut account, "ann");
        assert_eq!((tavern.token_works(&guest), tavern.token_works(&account)), (lasts, true));
    }
}

#[test]
fn a_login_that_was_never_checked_is_no_guess() {
    let mut tavern = Tavern::new();
    tavern.account("ann");
    let guest = tavern.guest();
    for _ in 0..100 {
        let job = tavern.begin(guest.conn, "login ann plum-wine");
        tavern.node.finish_job(job.owner, JobResult::Busy, tavern.now);
        assert_eq!(tavern.heard(&guest)[0]["code"], "rate_limited");
    }
    tavern.login("ann");
}
