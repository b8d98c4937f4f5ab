//! A bug in one game ends its own table and nothing else.

use crate::command::Command;
use crate::engine::ClientInput;
use crate::tests::harness::{Tavern, find, has};

#[test]
fn a_panic_anywhere_in_a_game_ends_only_its_table_and_its_log_is_set_aside() {
    for place in ["grammar", "rules", "state", "view"] {
        let mut tavern = Tavern::durable(1);
        tavern.follows_schema = false;
        // The bus itself serialises views, and it is the test's own.
        if place == "view" && tavern.bus.is_some() {
            continue;
        }
        let (mut others, _) = tavern.seated::<2>("dice");
        tavern.ok(&others[0], "start");
        let (eve, fay) = (tavern.script("eve"), tavern.script("fay"));
        let open = Command::Open { game: "faulty".parse().unwrap(), settings: Vec::new() };
        tavern.node.submit(eve.conn, ClientInput::Command(Box::new(open)), tavern.now);
        for (script, line) in [(&fay, "join"), (&eve, "start"), (&eve, "%fine")] {
            tavern.ok(script, line);
        }

        let heard = tavern.send(&eve, &format!("%{place}"));
        let was_accepted = matches!(place, "state" | "view");
        assert_eq!(heard[0]["code"] == "server_fault", !was_accepted, "{place}: {heard:?}");
        for heard in [heard, tavern.heard(&fay)] {
            assert_eq!(find(&heard, "left")["reason"], "fault", "{place}");
        }
        assert!(has(&tavern.ok(&eve, "solo cards"), "started"));
        let log: String = tavern.sql("SELECT log FROM set_aside WHERE state LIKE '%faulty%'");
        assert!(log.contains("%fine") && log.contains(place) == was_accepted, "{place}: {log}");

        let mut tavern = tavern.crash();
        for script in &mut others {
            tavern.resume(script);
        }
        assert!(tavern.play_out(&others)["winner"].is_u64());
    }
}
